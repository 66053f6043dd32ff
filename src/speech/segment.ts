import type { AudioAnalysis } from "../audio/analysis.js";
import { badInput, checkSwitch, checkThreshold } from "../errors.js";
import { primaryLanguage } from "../language/tags.js";
import { runsOf } from "../lists.js";
import { checkAudio } from "./audio-evidence.js";
import { isSpoken } from "./caption.js";
import { type SpeechModel, scorerOf } from "./model.js";
import { type LetterCase, letterCaseOf, type Restoration, restore } from "./restore.js";
import { type ScoredWord, type ScoringContext, scoreTrack } from "./score-words.js";
import { givenText, joinSpelled } from "./spelling.js";
import { coreOf } from "./units.js";
import { checkWords, hasStart, sameTrack, type Word } from "./words.js";

export interface SpeechOptions {
  readonly model: SpeechModel;
  /** The language of the recogniser's punctuation, if it is not the model's. */
  readonly language?: string;
  /** The command's name for `language`. If both are given, `language` holds. */
  readonly lang?: string;
  /** The least probability, from 0 to 1, at which to cut. */
  readonly threshold?: number;
  /** Whether `text` gets the marks and capitals that the recogniser left out. Default true. */
  readonly restore?: boolean;
  /** Whether restoring includes capitals. Default true. */
  readonly capitals?: boolean;
  /** Whether the recogniser's marks and capitals are only evidence, which the model may overrule. Default false. */
  readonly repunctuate?: boolean;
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
  /** One entry for each of `words`, from which writers break lines. Only a sentence that a caller built lacks it. */
  readonly written?: readonly WrittenWord[];
}

/** How one of a sentence's words is written, and what the model made of the gap after it. */
export interface WrittenWord {
  /** The word as it stands in the sentence's `text`, with any restored mark and capitals. */
  readonly text: string;
  /** That a sentence ends after the word. */
  readonly probability: number;
  /** That a comma follows it, if no sentence ends there. */
  readonly commaProbability: number;
  /** Whether the model wrote this stretch's marks, because the recogniser wrote none or was overruled. */
  readonly bare: boolean;
}

export interface Decoding extends ScoringContext, Restoration {
  readonly thresholdAt: (scored: ScoredWord) => number;
  readonly endsSentence: (scored: ScoredWord) => boolean;
  readonly restore: boolean;
}

/** For gaps in a stretch that the recogniser punctuated. */
const MARK_THRESHOLD = 0.5;

export function resolveDecoding(options: SpeechOptions): Decoding {
  const scorer = scorerOf(options?.model);
  checkThreshold(options.threshold);
  const language = primaryLanguage(options.language ?? options.lang ?? scorer.data.language) || undefined;
  const { thresholds, untimedThreshold = thresholds.f1 } = scorer.data;
  const thresholdAt = ({ word, bare }: ScoredWord): number =>
    options.threshold ?? (!bare ? MARK_THRESHOLD : hasStart(word) ? thresholds.f1 : untimedThreshold);
  const endsSentence = (scored: ScoredWord): boolean =>
    (scored.word.writtenAs !== "" || scored.boundary === 1) && scored.boundary >= thresholdAt(scored);
  return {
    ...{ scorer, language, audio: options.audio, thresholdAt, endsSentence },
    restore: options.restore ?? true,
    capitals: checkSwitch("capitals", options.capitals, true),
    repunctuate: checkSwitch("repunctuate", options.repunctuate, false),
  };
}

const textOf = (words: readonly Word[], texts: readonly string[]): string =>
  joinSpelled(words.map((word, i) => ({ word, text: texts[i] })));

const UNSCORED = { probability: 0, commaProbability: 0, bare: false };

/**
 * A sentence's `written`, as far as it still fits. If a caller built the sentence or edited its text, each word is
 * spelled as in that text, provided that the two have equally many words. Failing that, `words` is the truth.
 */
export function writtenWords({ text, words, written }: SpeechSentence): readonly WrittenWord[] {
  const known = written?.length === words.length ? written : undefined;
  if (
    known &&
    textOf(
      words,
      known.map((word) => word.text),
    ) === text
  )
    return known;
  const tokens = text.trim().split(/ +/);
  return words.map(givenText).map((word, i) => {
    const own = known?.[i];
    if (tokens.length === words.length) return { ...(own ?? UNSCORED), text: tokens[i] };
    const isUnchanged = own && coreOf(own.text).toLowerCase() === coreOf(word).toLowerCase();
    return isUnchanged ? own : { ...(own ?? UNSCORED), text: word };
  });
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
  const texts = decoding.restore && isSpoken(words[0]) ? restore(scored, decoding, letterCase) : words.map(givenText);
  const isTimed = ({ start, end }: Word): boolean => (start ?? end) != null;
  const [first, last] = [words.find(isTimed), words.findLast(isTimed)];
  const start = first?.start ?? first?.end ?? undefined;
  return {
    text: textOf(words, texts),
    start,
    end: start === undefined ? undefined : Math.max(start, last?.end ?? last?.start ?? start),
    speaker: commonestSpeaker(scored),
    probability: scored[scored.length - 1].boundary,
    words,
    written: scored.map(({ boundary, comma, bare }, i) => ({
      text: texts[i],
      probability: boundary,
      commaProbability: comma,
      bare,
    })),
  };
}

/** The words of each recording and channel, once they are checked. */
export function tracksOf<Own extends Word>(words: readonly Own[], audio: AudioAnalysis | undefined): Own[][] {
  checkWords(words);
  if (audio) {
    if (words.some(({ recording }) => recording !== words[0].recording))
      throw badInput("the transcript holds several recordings, and the audio can be only one of them");
    checkAudio(words, audio);
  }
  return runsOf(words, sameTrack);
}

export function cutTrack<Own extends Word>(
  track: readonly Own[],
  scores: Iterable<ScoredWord<Own>>,
  decoding: Decoding,
): SpeechSentence<Own>[] {
  const letterCase = letterCaseOf(track);
  const sentences: SpeechSentence<Own>[] = [];
  let sentence: ScoredWord<Own>[] = [];
  for (const scored of scores) {
    sentence.push(scored);
    if (!decoding.endsSentence(scored)) continue;
    sentences.push(toSentence(sentence, decoding, letterCase));
    sentence = [];
  }
  if (sentence.length > 0) sentences.push(toSentence(sentence, decoding, letterCase));
  return sentences;
}

/** Finds the sentences in a recogniser's words, with whatever evidence they carry. */
export function segmentSpeech<Own extends Word>(words: readonly Own[], options: SpeechOptions): SpeechSentence<Own>[] {
  const decoding = resolveDecoding(options);
  return tracksOf(words, options.audio).flatMap((track) => cutTrack(track, scoreTrack(track, decoding), decoding));
}
