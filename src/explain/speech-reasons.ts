// A network has no weight for each fact. So the words are scored again with less evidence, and each kind of evidence
// gets the change in log-odds that adding it makes.

import { endsInMark } from "../language/marks.js";
import { logit } from "../learn/math.js";
import { isSpoken } from "../speech/caption.js";
import { scoreBothWays } from "../speech/doubtful-times.js";
import type { ScoredWord, ScoringContext } from "../speech/score-words.js";
import { givenText } from "../speech/spelling.js";
import { hasEnd, hasStart, measuredPause, measuredStart, type Word } from "../speech/words.js";
import { heaviestFirst, quoted, type Reason } from "./verdict.js";

/** A smaller change in log-odds is rounding. */
const NEGLIGIBLE = 0.005;

const seconds = (time: number): string => `${time.toFixed(2)} s`;

function timingFact(word: Word, next: Word): string {
  const [pause, step] = [measuredPause(word, next), measuredStart(next) - measuredStart(word)];
  if (pause >= 0.005) return `A pause of ${seconds(pause)} follows`;
  if (!Number.isNaN(pause)) return "No pause follows";
  return Number.isNaN(step) ? "The timing of the words nearby" : `The next word starts ${seconds(step)} after this one`;
}

function marksFact({ word, cause }: ScoredWord): string {
  if (cause === "noMark") return "The recogniser punctuated this stretch, and put no sentence mark here";
  const given = givenText(word);
  return endsInMark(given)
    ? `The recogniser wrote a mark here, in ${quoted(given)}`
    : "The recogniser's marks, capitals and breaks nearby";
}

/** For each word of one recording and channel, the reasons for its probability; none where a rule left no choice. */
export function reasonsIn(track: readonly ScoredWord[], { scorer, audio }: ScoringContext): Reason[][] {
  const words = track.map(({ word }) => word).filter(isSpoken);
  if (words.length === 0) return track.map(() => []);
  const isTimed = words.some((word) => hasStart(word) || hasEnd(word));
  const untimed = words.map((word) => ({ ...word, start: undefined, end: undefined }));
  const byWords = isTimed || audio ? scorer.scoreWords(untimed).logOdds : undefined;
  const byTimes = audio && scoreBothWays(words, (own) => scorer.scoreWords(own)).logOdds;
  let at = -1;
  return track.map((scored) => {
    if (isSpoken(scored.word)) at++;
    const { word, cause, spokenLogOdds, boundary } = scored;
    const next = words[at + 1];
    if (!(cause === "model" || cause === "mark" || cause === "noMark")) return [];
    const wordsFact =
      scorer.data.language === "und"
        ? "The usual odds of an end, as this model knows no words"
        : `The words around ${quoted(word.word)} and ${quoted(next.word)}`;
    const steps: [text: string, logOdds: number][] = [
      [wordsFact, byWords?.[at] ?? spokenLogOdds],
      [timingFact(word, next), byTimes?.[at] ?? spokenLogOdds],
      ["Pitch, loudness and silence in the audio", spokenLogOdds],
      [marksFact(scored), logit(boundary)],
    ];
    const reasons = steps.map(([text, logOdds], k) => ({ text, weight: logOdds - (steps[k - 1]?.[1] ?? 0) }));
    return heaviestFirst(reasons.filter(({ weight }, k) => k === 0 || Math.abs(weight) >= NEGLIGIBLE));
  });
}
