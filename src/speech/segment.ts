import type { AudioAnalysis } from "../audio/analysis.js";
import { badInput, checkThreshold } from "../errors.js";
import { joinWords } from "../language/spacing.js";
import { primaryLanguage } from "../language/tags.js";
import { checkAudio } from "./audio-evidence.js";
import { type SpeechModel, scorerOf } from "./model.js";
import { type LetterCase, letterCaseOf, restore } from "./restore.js";
import { type ScoredWord, type ScoringContext, scoreWords } from "./score-words.js";
import { checkWords, measuredStart, runsOf, sameTrack, type Word } from "./words.js";

export interface SpeechOptions {
  readonly model: SpeechModel;
  /** The language of the recogniser's punctuation, if it is not the model's. */
  readonly language?: string;
  /** The least probability, from 0 to 1, at which to cut. */
  readonly threshold?: number;
  /** Whether `text` gets the marks and capitals that the recogniser left out. Default true. */
  readonly restore?: boolean;
  /** From `endmark/audio`. */
  readonly audio?: AudioAnalysis;
}

export interface SpeechSentence<Own extends Word = Word> {
  readonly text: string;
  /** In seconds; absent when no word has a time. */
  readonly start?: number;
  readonly end?: number;
  readonly speaker?: string | number;
  /** That a sentence ends here; 1 at a change of speaker and at the recording's end. */
  readonly probability: number;
  /** The caller's own objects, unchanged. */
  readonly words: Own[];
}

/** A word as a writer needs it. */
export interface WrittenWord extends ScoredWord {
  readonly written: string;
}

export interface Decoding extends ScoringContext {
  readonly endsSentence: (scored: ScoredWord) => boolean;
  readonly restore: boolean;
}

/** For gaps in a stretch that the recogniser punctuated. */
const MARK_THRESHOLD = 0.5;

export function resolveDecoding(options: SpeechOptions): Decoding {
  const scorer = scorerOf(options?.model);
  checkThreshold(options.threshold);
  const language = primaryLanguage(options.language ?? scorer.data.language) || undefined;
  const { thresholds, untimedThreshold = thresholds.f1 } = scorer.data;
  const endsSentence = ({ word, boundary, bare }: ScoredWord): boolean =>
    boundary >=
    (options.threshold ??
      (!bare ? MARK_THRESHOLD : Number.isNaN(measuredStart(word)) ? untimedThreshold : thresholds.f1));
  return { scorer, language, audio: options.audio, endsSentence, restore: options.restore ?? true };
}

const details = new WeakMap<SpeechSentence, readonly WrittenWord[]>();

/** What lies behind a sentence. One that a caller built or copied has only its words. */
export function writtenWords(sentence: SpeechSentence): readonly WrittenWord[] {
  const unscored = {
    speaker: sentence.speaker,
    boundary: 0,
    comma: 0,
    question: 0,
    capital: 0,
    allCapitals: 0,
    bare: false,
  };
  const tokens = sentence.text.split(" ");
  return (
    details.get(sentence) ??
    sentence.words.map((word, i) => ({
      ...unscored,
      word,
      written: tokens.length === sentence.words.length ? tokens[i] : word.word.trim(),
    }))
  );
}

function commonestSpeaker(scored: readonly ScoredWord[]): Word["speaker"] {
  const counts = new Map<Word["speaker"], number>();
  for (const { speaker } of scored) if (speaker !== undefined) counts.set(speaker, (counts.get(speaker) ?? 0) + 1);
  return [...counts].sort((a, b) => b[1] - a[1])[0]?.[0];
}

export function toSentence<Own extends Word>(
  scored: readonly ScoredWord<Own>[],
  decoding: Decoding,
  letterCase: LetterCase,
): SpeechSentence<Own> {
  const words = scored.map(({ word }) => word);
  const written = decoding.restore
    ? restore(scored, decoding.scorer, decoding.language, letterCase)
    : words.map(({ word }) => word.trim());
  const times = words.flatMap(({ start, end }) => [start, end]).filter((time) => time != null);
  const sentence = {
    text: joinWords(written.filter(Boolean)),
    start: times[0],
    end: times.length === 0 ? undefined : Math.max(times[0], times[times.length - 1]),
    speaker: commonestSpeaker(scored),
    probability: scored[scored.length - 1].boundary,
    words,
  };
  details.set(
    sentence,
    scored.map((word, i) => ({ ...word, written: written[i] })),
  );
  return sentence;
}

/** Finds the sentences in a recogniser's words, with whatever evidence they carry. */
export function segmentSpeech<Own extends Word>(words: readonly Own[], options: SpeechOptions): SpeechSentence<Own>[] {
  const decoding = resolveDecoding(options);
  checkWords(words);
  if (options.audio) {
    if (words.some(({ recording }) => recording !== words[0].recording))
      throw badInput("the transcript holds several recordings, and the audio can be only one of them");
    checkAudio(words, options.audio);
  }
  return runsOf(words, sameTrack).flatMap((track) => {
    const letterCase = letterCaseOf(track);
    const sentences = runsOf(scoreWords(track, decoding), (scored) => !decoding.endsSentence(scored));
    return sentences.map((scored) => toSentence(scored, decoding, letterCase));
  });
}
