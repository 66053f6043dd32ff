import type { AudioAnalysis } from "../audio/analysis.js";
import { badInput } from "../errors.js";
import { sigmoid } from "../learn/math.js";
import { SIDE_TASKS } from "../learn/rows.js";
import { gatherEvidence } from "./features.js";
import { SIDE } from "./labels.js";
import { listen } from "./listen.js";
import { weighMarks } from "./marks.js";
import type { SpeechScorer } from "./model.js";
import { measuredPause, type Word } from "./words.js";

/** A word with what the models make of it and of the gap after it. All but `word` and `bare` are probabilities. */
export interface JudgedWord<Own extends Word = Word> {
  readonly word: Own;
  readonly speaker?: string | number;
  readonly boundary: number;
  readonly comma: number;
  readonly question: number;
  readonly capital: number;
  readonly allCapitals: number;
  /** The recogniser left this stretch unpunctuated. */
  readonly bare: boolean;
}

export interface Circumstances {
  readonly scorer: SpeechScorer;
  readonly language?: string;
  readonly audio?: AudioAnalysis;
  /** More words are still to come. */
  readonly open?: boolean;
}

export function checkWords(words: readonly Word[], firstNumber = 1): void {
  if (!Array.isArray(words))
    throw badInput('words must be an array such as [{ "word": "hello", "start": 0.1, "end": 0.4 }]');
  words.forEach((entry: Word, i) => {
    const place = `word ${i + firstNumber}`;
    if (typeof entry?.word !== "string") throw badInput(`${place} has no "word" string`);
    const { start, end } = entry;
    if ((start != null && !Number.isFinite(start)) || (end != null && !Number.isFinite(end)))
      throw badInput(`${place}: start and end must be numbers, in seconds`);
    if (start != null && end != null && end < start - 1)
      throw badInput(`${place} ends at ${end}, before it starts at ${start}; is the end really a duration?`);
  });
}

/** Two Han characters make about one word. */
const HAN_SIZE = 0.7;

const SLIP = { pause: 0.05, probability: 0.2, words: 3 };

/** Speaker labels often change a word or two beside the true end: in mid-phrase, with no pause. */
function labelSlipped(words: readonly Word[], probabilities: ArrayLike<number>, i: number): boolean {
  const pause = measuredPause(words[i], words[i + 1]);
  if (!(Math.abs(pause) < SLIP.pause && probabilities[i] < SLIP.probability)) return false;
  for (let near = Math.max(0, i - SLIP.words); near <= Math.min(words.length - 2, i + SLIP.words); near++)
    if (probabilities[near] >= 0.5) return true;
  return false;
}

/** Judges the words of one recording and channel. */
export function judgeWords<Own extends Word>(
  words: readonly Own[],
  { scorer, language, audio, open }: Circumstances,
): JudgedWord<Own>[] {
  const { evidence, speakers } = audio
    ? listen(words, audio, open)
    : { evidence: gatherEvidence(words, open), speakers: undefined };
  const { logOdds, side } = scorer.score(evidence);
  const { lastUnits, tokens } = evidence;
  const sizes = lastUnits.map((last, i) =>
    tokens[last] > "\u3000" && tokens[last].length === 1 ? HAN_SIZE * (last - (lastUnits[i - 1] ?? -1)) : 1,
  );
  const { probabilities, bare } = weighMarks(
    words,
    Float32Array.from(lastUnits, (unit) => logOdds[unit]),
    sizes,
    language,
  );
  return words.map((word, i) => {
    const next = words[i + 1];
    const changes = word.speaker != null && next?.speaker != null && word.speaker !== next.speaker;
    const isCertain = next ? changes && !(bare[i] === 1 && labelSlipped(words, probabilities, i)) : !open;
    const at = lastUnits[i] * SIDE_TASKS;
    return {
      word,
      speaker: speakers?.[i] ?? word.speaker ?? undefined,
      boundary: isCertain ? 1 : probabilities[i],
      comma: sigmoid(side[at + SIDE.comma]),
      question: sigmoid(side[at + SIDE.question]),
      capital: sigmoid(side[at + SIDE.capital]),
      allCapitals: sigmoid(side[at + SIDE.allCapitals]),
      bare: bare[i] === 1,
    };
  });
}
