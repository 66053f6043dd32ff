import type { Language } from "../../language/languages.js";
import { endsInMark } from "../../language/marks.js";
import { normalForm } from "../../speech/units.js";
import type { TimedWord } from "./timeline.js";

/** Larger than any sum of other costs, so such a break is taken only when no other fits. */
export const FORBIDDEN = 1000;

// A break costs the negative logarithm of its chance, which is the model's probabilities plus these.
const MARK_CHANCE = 0.7;
const PHRASE_OPENER_CHANCE = 0.04;
const LEAST_CHANCE = 0.002;
/** A pause adds its share of this many milliseconds, up to a limit. */
const PAUSE_SCALE = 2500;
const MAX_PAUSE_CHANCE = 0.3;

/** The cost of ending a line or cue after each word of a sentence. It is 0 after the last. */
export function breakCosts(sentence: readonly TimedWord[], { clinging, phraseOpeners }: Language): number[] {
  return sentence.map(({ text, probability, commaProbability, end, bare }, i) => {
    const next = sentence[i + 1];
    if (!next) return 0;
    // A dot inside a sentence belongs to an abbreviation.
    const endsClause = endsInMark(text) && !text.endsWith(".");
    if (clinging.has(normalForm(text)) && !(endsClause && !bare)) return FORBIDDEN;
    const chance =
      probability +
      (endsClause ? MARK_CHANCE : commaProbability) +
      Math.min(MAX_PAUSE_CHANCE, Math.max(0, next.start - end) / PAUSE_SCALE) +
      (phraseOpeners.has(normalForm(next.text)) ? PHRASE_OPENER_CHANCE : 0);
    return 1 - Math.log(Math.min(1, chance + LEAST_CHANCE));
  });
}
