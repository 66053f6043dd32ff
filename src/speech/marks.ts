// Reads the punctuation that a recogniser wrote.

import { endsInClauseMark, endsInTerminal } from "../language/marks.js";
import { countHanAndKana } from "../language/scripts.js";
import { resolveSettings } from "../text/options.js";
import { Scanner } from "../text/scanner.js";
import { shippedCascade } from "../text/shipped.js";
import { givenText, type SpelledWord, spaceBetween } from "./spelling.js";
import type { Word } from "./words.js";

/** Few written sentences run for so many words without any mark, or without a terminal. */
const BARE_RUN = 30;
const ENDLESS_RUN = 70;
/** The share of an ordinary word that a Han character or a kana counts for. */
const SYLLABLE_SIZE = 0.7;
/** The log-odds of an end at a terminal on the last word. */
const CERTAIN = 10;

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

/** 1 for each word in a stretch that the recogniser left unpunctuated. `written` is what `readMarks` gave. */
export function findBareWords(words: readonly Word[], written: Float32Array): Uint8Array {
  const bare = new Uint8Array(words.length);
  const isEnd = (i: number): boolean => written[i] > 0;
  const isMarked = (i: number): boolean => isEnd(i) || endsInClauseMark(givenText(words[i]));
  if (!words.some((_, i) => isMarked(i))) return bare.fill(1);
  const sizes = words.map(({ word }) => SYLLABLE_SIZE * countHanAndKana(word) || 1);
  const flagRuns = (stops: (i: number) => boolean, longest: number): void => {
    for (let i = 0, from = 0, size = 0; i < words.length; i++) {
      size += sizes[i];
      if (!stops(i) && i < words.length - 1) continue;
      if (size >= longest) bare.fill(1, from, stops(i) ? i : i + 1);
      [from, size] = [i + 1, 0];
    }
  };
  flagRuns(isMarked, BARE_RUN);
  flagRuns(isEnd, ENDLESS_RUN);
  return bare;
}
