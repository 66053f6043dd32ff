import type { AudioAnalysis } from "../audio/analysis.js";
import { sigmoid } from "../learn/math.js";
import { SIDE_TASKS } from "../learn/rows.js";
import { gatherAudioEvidence } from "./audio-evidence.js";
import { gatherEvidence } from "./features.js";
import { SIDE } from "./labels.js";
import { weighMarks } from "./marks.js";
import type { SpeechScorer } from "./model.js";
import { isOneSyllableCharacter } from "./units.js";
import { measuredPause, type Word } from "./words.js";

/** A word with what the models make of it and of the gap after it. All but `word` and `bare` are probabilities. */
export interface ScoredWord<Own extends Word = Word> {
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

export interface ScoringContext {
  readonly scorer: SpeechScorer;
  readonly language?: string;
  readonly audio?: AudioAnalysis;
  /** More words are still to come. */
  readonly open?: boolean;
}

/** The share of an ordinary word that a Han character, or another written syllable, counts for. */
const SYLLABLE_SIZE = 0.7;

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

/** Scores the words of one recording and channel. */
export function scoreWords<Own extends Word>(
  words: readonly Own[],
  { scorer, language, audio, open }: ScoringContext,
): ScoredWord<Own>[] {
  const { evidence, speakers } = audio
    ? gatherAudioEvidence(words, audio, open)
    : { evidence: gatherEvidence(words, open), speakers: undefined };
  const { logOdds, side } = scorer.score(evidence);
  const { lastUnits, tokens } = evidence;
  const sizes = lastUnits.map((last, i) =>
    isOneSyllableCharacter(tokens[last]) ? SYLLABLE_SIZE * (last - (lastUnits[i - 1] ?? -1)) : 1,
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
