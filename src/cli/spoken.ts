import { parse } from "node:path";
import { gather } from "../decoding.js";
import { badInput, locate } from "../errors.js";
import { bySentence, explainSpeech, isWorthShowing } from "../explain/speech.js";
import { readText } from "../files.js";
import { printableJson } from "../formats/controls.js";
import { readSpeakerTurns } from "../formats/transcripts/nist.js";
import { MAX_TRANSCRIPT_LENGTH, readTranscript, type Transcript } from "../formats/transcripts/read.js";
import type { SubtitleFault } from "../formats/writers/cues/faults.js";
import { spokenLine } from "../formats/writers/lines.js";
import { type WriteOptions, writeTranscript } from "../formats/writers/write.js";
import { inPieces } from "../lists.js";
import { chunkSpeech } from "../speech/chunk.js";
import { segmentSpeech } from "../speech/segment.js";
import { speakersByTurn } from "../speech/turns.js";
import type { Word } from "../speech/words.js";
import { describeDecision } from "./explanation.js";
import { listOf, summaryOf } from "./fault-report.js";
import { packOptionsOf, type SplitFlags } from "./flags.js";
import type { OptionResolver } from "./option-resolver.js";
import { outputNamed } from "./outputs.js";
import { warn } from "./terminal.js";

async function withTurns(words: readonly Word[], path: string): Promise<Word[]> {
  try {
    const speakers = speakersByTurn(
      words,
      readSpeakerTurns(await gather(readText(path), MAX_TRANSCRIPT_LENGTH, "an RTTM file")),
    );
    if (words.some(({ start }) => start === undefined)) throw badInput("speaker turns need a transcript with times");
    return words.map((word, i) => ({ ...word, speaker: speakers[i] }));
  } catch (error) {
    throw locate(path, error);
  }
}

/** From this length on, a transcript's words take a hundred megabytes or more. */
const LONG_TRANSCRIPT = 2 ** 22;

async function gatherTranscript(pieces: AsyncIterable<string>, fileName: string, format?: string): Promise<Transcript> {
  const text = await gather(pieces, MAX_TRANSCRIPT_LENGTH, "a transcript");
  // On a large machine, V8 would let its heap grow to four times what is in use before it collects.
  if (text.length > LONG_TRANSCRIPT) (await import("node:v8")).setFlagsFromString("--heap-growing-percent=10");
  return readTranscript(text, { format, fileName });
}

/** The output for a transcript. `input` is its path, or "-". */
export async function* convertSpoken(
  pieces: AsyncIterable<string>,
  input: string,
  resolver: OptionResolver,
  flags: SplitFlags,
): AsyncGenerator<string> {
  const transcript = await gatherTranscript(pieces, input, flags.from);
  const name = input === "-" ? "stdin" : parse(input).name;
  const recordings = [...new Set(transcript.words.map(({ recording }) => recording))].filter(
    (own) => own !== undefined,
  );
  const listed = recordings.slice(0, 10).join(", ") || "none";
  if (flags.recording !== undefined && !recordings.includes(flags.recording))
    throw badInput(`no recording is named "${flags.recording}"; the file names ${listed}`);
  let words = transcript.words.filter(
    ({ recording }) => flags.recording === undefined || recording === flags.recording,
  );
  if (flags.speakers !== undefined) words = await withTurns(words, flags.speakers);
  if (words.length === 0) warn(`${name}: the transcript has no words`);

  const options = await resolver.speechOptions(words, flags.lang ?? transcript.language, flags.audio);
  const explanation = flags.explain ? explainSpeech(words, options) : undefined;
  const sentences = explanation?.sentences ?? segmentSpeech(words, options);
  const packing = packOptionsOf(flags);
  if (packing) return yield* inPieces(chunkSpeech(sentences, packing), (own) => spokenLine(own, flags.to));
  const decisions = bySentence(explanation?.decisions ?? []);
  if (flags.to === "jsonl")
    return yield* inPieces(sentences, (sentence, k) => `${printableJson({ ...sentence, decisions: decisions[k] })}\n`);
  if (flags.to === "lines") {
    const reasons = (k: number): string[] =>
      (decisions[k] ?? [])
        .filter(isWorthShowing)
        .map((own) => describeDecision(`after ${printableJson(own.word)}`, own));
    return yield* inPieces(sentences, (sentence, k) => spokenLine(sentence, "lines") + reasons(k).join(""));
  }
  if (recordings.length > 1 && flags.recording === undefined && outputNamed(flags.to).hasOneClock) {
    warn(`${name}: its ${recordings.length} recordings are laid end to end; choose one with --recording (${listed})`);
  }
  const faults: SubtitleFault[] = [];
  const written = writeTranscript(sentences, {
    ...flags,
    format: flags.to as WriteOptions["format"],
    language: options.language,
    recording: name,
    onFault: (fault) => faults.push(fault),
  });
  if (flags.listFaults) for (const line of listOf(faults)) warn(`${name}: ${line}`);
  if (faults.length > 0) warn(`${name}: ${summaryOf(faults)}${flags.listFaults ? "" : "; --list-faults lists them"}`);
  yield written;
}
