import { logit, sigmoid } from "../learn/math.js";
import type { Scores } from "./model.js";
import { speakingTime } from "./units.js";
import { hasEnd, measuredStart, type Word } from "./words.js";

// YouTube times the first word of a caption's line exactly a second before the next, wherever it was really said. The
// pause round such a word may lie on either side of it. The weights here were chosen on the dev split of YouTube's
// captions in four languages.

/** In milliseconds. Where all times are rounded to a tenth of a second or more, such a step is common and means nothing. */
const STEP = 1000;
const ROUNDING = 100;
/** A word takes at most this many times its usual time, and the rest up to the next start is a pause. */
const SLOWEST = 1.4;
/** The log-odds that the pause lies before the word, if the words give no sign. */
const PAUSE_COMES_FIRST = -1.5;
/** How far the difference between the two readings' log-odds moves that. */
const TRUST = 0.5;
/** Such a pause is less often a sentence's end than one that was measured, by these log-odds. */
const DISCOUNT = 0.4;

const startOf = (word?: Word): number => (word ? Math.round(1000 * measuredStart(word)) : Number.NaN);

export function isDoubtful(words: readonly Word[], i: number): boolean {
  const [before, own, after] = [words[i - 1], words[i], words[i + 1]].map(startOf);
  if (after - own !== STEP || !(before <= own) || hasEnd(words[i])) return false;
  return [startOf(words[i - 2]), before, own].some((start) => start % ROUNDING > 0);
}

/** The word's start, were it said straight after the one before, or straight before the one after. */
function possibleStart(words: readonly Word[], i: number, side: "early" | "late"): number {
  const [before, own, after] = [words[i - 1], words[i], words[i + 1]].map(measuredStart);
  return side === "early"
    ? Math.min(own, before + SLOWEST * speakingTime(words[i - 1].word))
    : Math.max(own, after - SLOWEST * speakingTime(words[i].word));
}

/** Scores words once with each doubtful pause after its word and once with it before, and lets the likelier reading count more. */
export function scoreBothWays(words: readonly Word[], score: (words: readonly Word[]) => Scores): Scores {
  const doubtful = words.flatMap((_, i) => (isDoubtful(words, i) ? i : []));
  if (doubtful.length === 0) return score(words);
  const [early, late] = (["early", "late"] as const).map((side) => {
    const moved = [...words];
    for (const i of doubtful) moved[i] = { ...words[i], start: possibleStart(words, i, side) };
    return score(moved);
  });
  const logOdds = early.logOdds.slice();
  for (const i of doubtful) {
    const isLate = sigmoid(PAUSE_COMES_FIRST + TRUST * (late.logOdds[i - 1] - early.logOdds[i]));
    for (const at of [i - 1, i])
      logOdds[at] = logit(isLate * sigmoid(late.logOdds[at]) + (1 - isLate) * sigmoid(early.logOdds[at])) - DISCOUNT;
  }
  return { ...early, logOdds };
}
