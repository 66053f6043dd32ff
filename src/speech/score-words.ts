import type { AudioAnalysis } from "../audio/analysis.js";
import { endsInMark } from "../language/marks.js";
import { continuesSyllable } from "../language/scripts.js";
import { sigmoid } from "../learn/math.js";
import { SIDE_TASKS } from "../learn/rows.js";
import { gatherAudioEvidence } from "./audio-evidence.js";
import { isSpoken, partedByCaption, showsAuthor } from "./caption.js";
import { scoreBothWays } from "./doubtful-times.js";
import { SIDE } from "./labels.js";
import { weighMarks, weighTerminals } from "./mark-model.js";
import { findBareWords, readMarks } from "./marks.js";
import { byWord, type Scores, type SpeechScorer } from "./model.js";
import type { Recall } from "./recall.js";
import { segmentEnds } from "./segment-ends.js";
import { givenText } from "./spelling.js";
import { measuredPause, type Word } from "./words.js";

/**
 * What settles the gap after a word. It is the model alone; the model with the recogniser's sentence mark; the lack of
 * one in a punctuated stretch; a change of speaker; a subtitle's layout; the end of the recording; or that the next
 * word is part of this one.
 */
export type SpeechCause = "model" | "mark" | "noMark" | "speaker" | "caption" | "end" | "sameWord";

/** A word with what the models make of it and of the gap after it. The numbers are probabilities. */
export interface ScoredWord<Own extends Word = Word> {
  readonly word: Own;
  readonly speaker?: string | number;
  readonly boundary: number;
  readonly cause: SpeechCause;
  /** The speech model's log-odds of an end, before marks and rules had their say. */
  readonly spokenLogOdds: number;
  readonly comma: number;
  readonly question: number;
  readonly capital: number;
  readonly allCapitals: number;
  /** The model writes this stretch's marks: the recogniser wrote none, or is overruled. */
  readonly bare: boolean;
  /** Set where the recogniser is overruled: which of its own doings stay, however the sentences fall. */
  readonly keeps?: { readonly capital: boolean; readonly dot: boolean; readonly comma: boolean };
}

export interface ScoringContext {
  readonly scorer: SpeechScorer;
  readonly language?: string;
  readonly audio?: AudioAnalysis;
  readonly repunctuate?: boolean;
  /** More words are still to come. */
  readonly open?: boolean;
  readonly recall?: Recall;
}

/**
 * The probability of an end is multiplied by this at a gap that the recogniser left unmarked in a punctuated stretch.
 * No such gap is then cut, and the likelier ones still rank higher as places to break a subtitle.
 */
const PASSED_OVER = 0.01;

/** A label slipped if the pause and the probability are below these, and a likely end is within this many words. */
const SLIP = { pause: 0.05, probability: 0.2, words: 3 };

/** Speaker labels often change a word or two beside the true end: in mid-phrase, with no pause. */
function labelSlipped(words: readonly Word[], probabilities: ArrayLike<number>, i: number): boolean {
  const pause = measuredPause(words[i], words[i + 1]);
  if (!(Math.abs(pause) < SLIP.pause && probabilities[i] < SLIP.probability)) return false;
  for (let near = Math.max(0, i - SLIP.words); near <= Math.min(words.length - 2, i + SLIP.words); near++)
    if (probabilities[near] >= 0.5) return true;
  return false;
}

const hasMarkOrCapital = (word: Word): boolean => /\p{Lu}/u.test(givenText(word)) || endsInMark(givenText(word));

function scoreSpeech<Own extends Word>(
  words: readonly Own[],
  { scorer, language, audio, repunctuate, open, recall }: ScoringContext,
): ScoredWord<Own>[] {
  const heard = audio && gatherAudioEvidence(words, audio, open, scorer.data);
  const speech = heard
    ? byWord(scorer.score(heard.evidence), heard.evidence)
    : scoreBothWays(words, (own) => scorer.scoreWords(own, open, recall));
  const written = readMarks(words, language);
  const breaks = segmentEnds(words);
  const isWritten = words.some(hasMarkOrCapital);
  const overrules = repunctuate && isWritten;
  // What a subtitler left without marks is meant so.
  const isSettled = repunctuate || words.some(showsAuthor);
  const bare = isSettled
    ? new Uint8Array(words.length).fill(Number(repunctuate === true))
    : findBareWords(words, written);
  const marks = { words, speech, written, breaks };
  const weighed = isWritten || breaks ? weighMarks({ ...marks, trust: "fallible" }, recall) : speech;
  const keepsTerminals = !repunctuate && written.some((own) => !Number.isNaN(own));
  const atTerminals = keepsTerminals ? weighTerminals(marks, weighed, recall) : undefined;
  const probabilities = weighed.logOdds.map((own, i) => {
    if (atTerminals && !Number.isNaN(written[i])) return sigmoid(atTerminals[i]);
    return bare[i] ? sigmoid(own) : PASSED_OVER * sigmoid(speech.logOdds[i]);
  });
  const commaThreshold = scorer.data.markThresholds?.comma ?? 1;
  // A model that writes no commas has none to put in the place of the recogniser's.
  const writesCommas = commaThreshold < 1;
  return words.map((word, i) => {
    const next = words[i + 1];
    const changes = word.speaker != null && next?.speaker != null && word.speaker !== next.speaker;
    const isCertain = next ? changes && !(bare[i] === 1 && labelSlipped(words, probabilities, i)) : !open;
    const isInSyllable = next !== undefined && bare[i] === 1 && continuesSyllable(next.word);
    const chance = ({ side }: Scores, task: number): number => sigmoid(side[i * SIDE_TASKS + task]);
    const weighedBy = atTerminals && !Number.isNaN(written[i]) ? "mark" : bare[i] ? "model" : "noMark";
    return {
      word,
      cause: isCertain ? (next ? "speaker" : "end") : isInSyllable ? "sameWord" : weighedBy,
      spokenLogOdds: speech.logOdds[i],
      speaker: heard?.speakers?.[i] ?? word.speaker ?? undefined,
      boundary: isCertain ? 1 : isInSyllable ? 0 : probabilities[i],
      comma: isInSyllable ? 0 : chance(overrules ? weighed : speech, SIDE.comma),
      question: chance(speech, SIDE.question),
      capital: chance(speech, SIDE.capital),
      allCapitals: chance(speech, SIDE.allCapitals),
      bare: bare[i] === 1,
      keeps: overrules
        ? {
            capital: chance(weighed, SIDE.capital) >= 0.5,
            dot: written[i] < 0,
            comma: !writesCommas || chance(weighed, SIDE.comma) >= commaThreshold,
          }
        : undefined,
    };
  });
}

const ASIDE = {
  cause: "caption",
  spokenLogOdds: 0,
  boundary: 0,
  comma: 0,
  question: 0,
  capital: 0,
  allCapitals: 0,
  bare: false,
} as const;

/** Scores the words of one recording and channel. The models read the speech alone, without sounds, signs and songs. */
export function scoreWords<Own extends Word>(words: readonly Own[], context: ScoringContext): ScoredWord<Own>[] {
  const speech = words.filter(isSpoken);
  const scores = (speech.length > 0 ? scoreSpeech(speech, context) : []).values();
  return words.map((word, i) => {
    const own = (isSpoken(word) && scores.next().value) || { ...ASIDE, word, speaker: word.speaker ?? undefined };
    if (i + 1 === words.length) return context.open ? own : { ...own, boundary: 1, cause: "end" };
    return partedByCaption(word, words[i + 1]) ? { ...own, boundary: 1, cause: "caption" } : own;
  });
}

/** A longer track is scored in blocks of this many words, each with some of its neighbours' as context. */
const BLOCK_WORDS = 30_000;
const CONTEXT_WORDS = 500;

/** `scoreWords` for a whole track, in memory that does not grow with it. Audio is measured against all its words at once. */
export function* scoreTrack<Own extends Word>(
  words: readonly Own[],
  context: ScoringContext,
): Generator<ScoredWord<Own>> {
  const block = context.audio ? words.length : BLOCK_WORDS;
  for (let from = 0; from < words.length; from += block) {
    const [first, end] = [Math.max(0, from - CONTEXT_WORDS), from + block + CONTEXT_WORDS];
    const scored = scoreWords(words.slice(first, end), { ...context, open: end < words.length });
    yield* scored.slice(from - first, from - first + block);
  }
}
