import { HEAD_LENGTH } from "../../detection.js";
import { tooLarge } from "../../errors.js";
import { HAN_OR_KANA } from "../../language/scripts.js";

/** More than a week of speech without a break. All up to it fits in the memory that Node allows itself. */
export const MAX_WORDS = 2_000_000;

export function checkWordCount(count: number): void {
  if (count > MAX_WORDS)
    throw tooLarge(`a transcript may have at most ${MAX_WORDS.toLocaleString("en")} words; cut it into parts`);
}

/** A word after a space, a line's first word, or a character that counts as a word. Few marks of any format match. */
export const RUNNING_WORD = new RegExp(String.raw`(?:^|[^\s\d>] )(?=\p{L})|[${HAN_OR_KANA}]`, "gmu");

/** Markup may show a line again for each word that it highlights, so only reading can tell how many there are. */
export const usualWordSign = (text: string): RegExp | undefined =>
  /[<{]/.test(text.slice(0, HEAD_LENGTH)) ? undefined : RUNNING_WORD;

/** Refuses a text before it is read, if `sign` matches more often than it may have words. */
export function checkWordSigns(text: string, sign: RegExp): void {
  if (text.length <= MAX_WORDS) return;
  let count = 0;
  for (const _ of text.matchAll(sign)) checkWordCount(++count);
}
