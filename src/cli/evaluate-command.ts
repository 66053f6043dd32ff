import { gather } from "../decoding.js";
import { badInput, badOption, locate } from "../errors.js";
import { carryLabels } from "../evaluate/align.js";
import { type Outcome, speechOutcome, textOutcome } from "../evaluate/outcome.js";
import { betterOf, compare, describeComparison, describeEvaluation, summarise } from "../evaluate/report.js";
import { readText } from "../files.js";
import type { CorpusDocument } from "../formats/corpora/document.js";
import { labelTranscript } from "../formats/corpora/punctuated.js";
import type { CorpusFormat } from "../formats/corpora/read.js";
import { MAX_TRANSCRIPT_LENGTH, readTranscript, type Transcript } from "../formats/transcripts/read.js";
import { detectTranscript } from "../formats/transcripts/readers.js";
import { withoutSpeakers } from "../speech/labels.js";
import { readCorpusFiles } from "../train/read-corpus-files.js";
import { loadRecordings } from "../train/recordings.js";
import { type Kind, kindOf, sentenceCount } from "../train/split-data.js";
import { OptionResolver } from "./option-resolver.js";
import { print, warn, warnOnce } from "./terminal.js";

export interface EvaluateFlags {
  readonly model?: string;
  readonly compare?: string;
  readonly reference?: string;
  readonly kind?: Kind;
  readonly lang?: string;
  readonly from?: CorpusFormat;
  readonly encoding?: string;
  readonly threshold?: number;
  readonly errors: number;
  readonly useAudio?: boolean;
  readonly useSpeakers?: boolean;
  readonly json?: boolean;
}

const SHIPPED = "shipped";

async function readWords(path: string, encoding: string | undefined): Promise<Transcript> {
  try {
    const text = await gather(readText(path, encoding), MAX_TRANSCRIPT_LENGTH, "a transcript");
    return readTranscript(text, { format: detectTranscript(text, path) ? undefined : "spoken", fileName: path });
  } catch (error) {
    throw locate(path, error);
  }
}

async function readDocuments(
  files: readonly string[],
  { reference, lang, from, encoding }: EvaluateFlags,
): Promise<CorpusDocument[]> {
  if (reference === undefined)
    return readCorpusFiles(files, { language: lang, format: from, encoding, onNotice: warn });
  if (files.length > 1) throw badOption("--reference belongs to one transcript; name only one");
  const [recognised, punctuated] = [await readWords(files[0], encoding), await readWords(reference, encoding)];
  const language = lang ?? recognised.language;
  return [
    { id: files[0], language, words: carryLabels(recognised.words, labelTranscript(punctuated.words, language)) },
  ];
}

export async function runEvaluate(files: readonly string[], flags: EvaluateFlags): Promise<number> {
  const names = [flags.model ?? SHIPPED, ...(flags.compare === undefined ? [] : [flags.compare])];
  const resolvers = await Promise.all(
    names.map((name) =>
      OptionResolver.open({ ...flags, model: name === SHIPPED ? undefined : name }, (message) =>
        warnOnce(names.length > 1 ? `${name}: ${message}` : message),
      ),
    ),
  );
  const documents = await readDocuments(files, flags);
  if (documents.every((document) => sentenceCount(document) < 2))
    throw badInput(
      `${flags.reference ?? files[0]}: no sentence ends inside any document, so there is nothing to score against`,
    );
  const kind =
    flags.kind ??
    (kindOf(documents) === "speech" ? "speech" : (resolvers.find(({ model }) => model)?.model?.kind ?? "text"));
  if (kind === "text" && kindOf(documents) === "speech") throw badOption("--kind text cannot score transcripts");
  const recordings = kind === "speech" ? await loadRecordings(documents, flags.useAudio ?? false) : [];

  const outcomes: Outcome[][] = [];
  for (const resolver of resolvers) {
    const own: Outcome[] = [];
    for (const [k, document] of documents.entries()) {
      if (kind === "text")
        own.push(textOutcome(document, await resolver.textOptions("", document.format, document.language)));
      else {
        const words = flags.useSpeakers ? recordings[k].words : withoutSpeakers(recordings[k].words);
        own.push(
          speechOutcome(
            document.id ?? "",
            { ...recordings[k], words },
            await resolver.speechOptions(words, document.language),
          ),
        );
      }
    }
    outcomes.push(own);
  }
  const evaluations = outcomes.map((own, k) => summarise(names[k], own, flags.errors));
  const comparison = outcomes.length > 1 ? compare(outcomes[0], outcomes[1]) : undefined;
  await print(
    flags.json
      ? [
          `${JSON.stringify({ evaluations, comparison: comparison && { ...comparison, better: betterOf(names, comparison) } })}\n`,
        ]
      : [...evaluations.map(describeEvaluation), comparison ? describeComparison(names, comparison) : ""],
  );
  return 0;
}
