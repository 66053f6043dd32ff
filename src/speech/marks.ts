import { endsInClauseMark, endsInTerminal } from "../language/marks.js";
import { clampTo, sigmoid } from "../learn/math.js";
import { resolveSettings } from "../text/options.js";
import { Scanner } from "../text/scanner.js";
import { shippedCascade } from "../text/shipped.js";
import { givenText, type SpelledWord, spaceBetween } from "./spelling.js";
import type { Word } from "./words.js";

// Weighs a recogniser's own punctuation against the speech model.

/** Few written sentences run so long without any mark, or without a terminal. */
const BARE_RUN = 30;
const ENDLESS_RUN = 70;
/** How much the speech model counts at a mark, and the log-odds that it typically gives a true one. */
const SPEECH_WEIGHT = 0.35;
const TYPICAL_END = -1;
/** The furthest from `TYPICAL_END` that the speech model's log-odds count. */
const MAX_SPEECH_SWING = 4;
/** The log-odds of an end at a terminal on the last word. */
const CERTAIN = 10;
/**
 * Where a recogniser punctuated and left a gap unmarked, the speech model's log-odds are capped and lowered by these.
 * No such gap is then cut, and the likelier ones still rank higher as places to break a subtitle.
 */
const UNMARKED_CAP = 2;
const UNMARKED_PENALTY = 6;

/** The text model's log-odds after each word that ends in a terminal; NaN after the others. */
export function readMarks(words: readonly Word[], language: string | undefined): Float32Array {
  const logOdds = new Float32Array(words.length).fill(Number.NaN);
  const marked = words.map((word) => endsInTerminal(givenText(word)));
  if (!marked.includes(true)) return logOdds;
  const wordAt = new Map<number, number>();
  let text = "";
  let last: SpelledWord | undefined;
  words.forEach((word, i) => {
    const own = { word, text: givenText(word).replace(/\s+/g, " ") };
    if (own.text === "") return;
    text += (last ? spaceBetween(last, own) : "") + own.text;
    last = own;
    if (marked[i]) wordAt.set(text.length, i);
  });
  const settings = resolveSettings({ language }, shippedCascade);
  new Scanner(settings, {
    paragraphEnd() {},
    gap(gap) {
      const word = wordAt.get(gap.end);
      if (word !== undefined && settings.cascade.score(gap)) logOdds[word] = settings.cascade.logOdds;
      return true;
    },
  }).push(text, true);
  if (marked.at(-1)) logOdds[words.length - 1] = CERTAIN;
  return logOdds;
}

export interface WeighedMarks {
  readonly probabilities: Float32Array;
  /** 1 where the recogniser left a word's stretch unpunctuated, so that the speech model alone decides. */
  readonly bare: Uint8Array;
}

/** `speech` is the speech model's log-odds after each word, and `sizes` each word's length in ordinary words. */
export function weighMarks(
  words: readonly Word[],
  speech: Float32Array,
  sizes: readonly number[],
  language: string | undefined,
): WeighedMarks {
  const written = readMarks(words, language);
  const combined = written.map((own, i) => own + SPEECH_WEIGHT * clampTo(MAX_SPEECH_SWING, speech[i] - TYPICAL_END));
  const bare = new Uint8Array(words.length);
  const isEnd = (i: number): boolean => combined[i] > 0;
  const isMarked = (i: number): boolean => isEnd(i) || endsInClauseMark(givenText(words[i]));
  const flagRuns = (stops: (i: number) => boolean, longest: number): void => {
    for (let i = 0, from = 0, size = 0; i < words.length; i++) {
      size += sizes[i];
      if (!stops(i) && i < words.length - 1) continue;
      if (size >= longest) bare.fill(1, from, stops(i) ? i : i + 1);
      [from, size] = [i + 1, 0];
    }
  };
  flagRuns(isMarked, words.some((_, i) => isMarked(i)) ? BARE_RUN : 0);
  flagRuns(isEnd, ENDLESS_RUN);
  const probabilities = combined.map((own, i) =>
    sigmoid(!Number.isNaN(own) ? own : bare[i] ? speech[i] : Math.min(speech[i], UNMARKED_CAP) - UNMARKED_PENALTY),
  );
  return { probabilities, bare };
}
