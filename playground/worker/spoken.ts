import { at, EndmarkError } from "../../src/errors.js";
import { bySentence, isWorthShowing, type SpeechDecision, speechExplainer } from "../../src/explain/speech.js";
import { readTranscript } from "../../src/formats/transcripts/read.js";
import { spokenLine } from "../../src/formats/writers/lines.js";
import { writeTranscript } from "../../src/formats/writers/write.js";
import { groupsOf } from "../../src/lists.js";
import { checkAudio } from "../../src/speech/audio-evidence.js";
import { chooseSpeechModel } from "../../src/speech/choose-model.js";
import { chunkSpeech } from "../../src/speech/chunk.js";
import type { SpeechSentence } from "../../src/speech/segment.js";
import { nameOfSpeaker, type SpelledWord, spaceBetween } from "../../src/speech/spelling.js";
import { Failure, type Gap, type Job, type Row } from "../protocol.js";
import { clockTime, counted, languageName } from "../words.js";
import { directionOf } from "./direction.js";
import { type Listing, type Rows, rowsOf } from "./listing.js";
import { inPageWords } from "./page-words.js";
import type { Source } from "./read.js";
import { rememberLast } from "./remember.js";
import { startStep } from "./steps.js";

/** More than a day of speech. Each word's reasons are kept, so the limit is lower than the command's. */
const MAX_WORDS = 250_000;
/** So many words tell a transcript's direction. */
const SAMPLE_WORDS = 2000;

/** The slow part, which no threshold or view changes. */
const score = rememberLast(
  (_: Source, { source, audio, from, encoding, language }: Job) => [source.id, audio?.id, from, encoding, language],
  async ({ text }, { source, audio, from, language }) => {
    const { words, format, language: own } = readTranscript(text, { format: from, fileName: source.name });
    if (words.length > MAX_WORDS)
      throw new Failure(`the playground takes up to ${counted(MAX_WORDS, "word")}; use the endmark command for more`);
    if (audio) at(audio.name, () => checkAudio(words, audio.content));
    startStep("Loading the speech model");
    const choice = await chooseSpeechModel(words, language ?? own).catch((error) => {
      throw error instanceof EndmarkError
        ? error
        : new Failure("the speech model could not be downloaded; check that the playground is still running", true);
    });
    startStep(`Weighing ${counted(words.length, "word")}`);
    return { ...choice, words, format, explainAt: speechExplainer(words, { ...choice, audio: audio?.content }) };
  },
);

const noteOf = (...parts: (string | false)[]): string => parts.filter(Boolean).join(" · ");

/** `firstWord` counts the words before the sentence. */
function sentenceRow(sentence: SpeechSentence, decisions: readonly SpeechDecision[], firstWord: number): Row {
  let offset = 0;
  let last: SpelledWord | undefined;
  const gaps = decisions.map((decision, i): Gap => {
    const { word: text, pause, votes, ...gap } = decision;
    const word = sentence.words[i];
    if (text !== "") {
      offset += (last ? spaceBetween(last, { word, text }).length : 0) + text.length;
      last = { word, text };
    }
    const moment = { word: text || word.word, seconds: (word.end ?? 0) - (word.start ?? word.end ?? 0), pause, votes };
    return { ...gap, id: firstWord + i, offset, hasButton: isWorthShowing(decision), moment };
  });
  const { text, start, speaker } = sentence;
  return {
    text,
    gaps,
    note: noteOf(start !== undefined && clockTime(start), speaker != null && nameOfSpeaker(speaker)),
  };
}

function sentenceRows(sentences: SpeechSentence[], decisions: SpeechDecision[], language?: string): Rows {
  const grouped = bySentence(decisions);
  return {
    lengths: sentences.map(({ text }) => text.length),
    slice(from, to) {
      let passed = grouped.slice(0, from).reduce((count, { length }) => count + length, 0);
      const rows = grouped.slice(from, to).map((own, k) => {
        passed += own.length;
        return sentenceRow(sentences[from + k], own, passed - own.length);
      });
      return { rows };
    },
    write: (format) =>
      format === "srt" || format === "vtt"
        ? writeTranscript(sentences, { format, language })
        : sentences.map((own) => spokenLine(own, format)).join(""),
  };
}

function chunkRows(sentences: SpeechSentence[], { maxLength, selfContained }: Job): Rows {
  const chunks = chunkSpeech(sentences, { maxLength, selfContained });
  const rows = chunks.map(({ text, content = text, start, end, speakers }) => ({
    text: content,
    note: noteOf(
      counted(content.length, "character"),
      start !== undefined && `${clockTime(start)} to ${clockTime(end ?? start)}`,
      speakers.map(nameOfSpeaker).join(", "),
    ),
  }));
  return { ...rowsOf(rows), write: (format) => chunks.map((own) => spokenLine(own, format)).join("") };
}

export async function listSpoken(source: Source, job: Job): Promise<Listing> {
  const { words, format, model, language, warning, explainAt } = await score(source, job);
  startStep("Finding sentences");
  const { sentences, decisions } = explainAt(job.threshold);
  const isChunked = job.view === "chunks";
  const hasSubtitles = !isChunked && words.length > 0 && sentences.every(({ start }) => start !== undefined);
  const [commonest] = groupsOf(decisions, ({ threshold }) => threshold).sort((a, b) => b.length - a.length);
  const modelName = model.language === "und" ? "timing-only" : languageName(model.language);
  const sample = words.slice(0, SAMPLE_WORDS).map(({ word }) => word);
  return {
    ...(isChunked ? chunkRows(sentences, job) : sentenceRows(sentences, decisions, language)),
    view: isChunked ? "chunks" : "sentences",
    isTranscript: true,
    description: noteOf(
      format === "spoken" ? "unpunctuated speech" : `transcript (${format})`,
      `${modelName} speech model`,
    ),
    warnings: warning ? [inPageWords(warning)] : [],
    threshold: commonest?.[0].threshold ?? job.threshold ?? 0.5,
    downloads: hasSubtitles ? ["lines", "jsonl", "srt", "vtt"] : ["lines", "jsonl"],
    direction: directionOf(sample.join(" ")),
  };
}
