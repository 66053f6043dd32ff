import { FULL_WIDTH_FORMS, HAN_OR_KANA, HAN_SCRIPT, PHRASAL_SCRIPTS } from "./scripts.js";

const UNSPACED = `[${HAN_OR_KANA}${FULL_WIDTH_FORMS}]`;
const ENDS_UNSPACED = new RegExp(`${UNSPACED}[”’]?$`, "u");
const STARTS_UNSPACED = new RegExp(`^[“‘]?${UNSPACED}`, "u");

/** In the scripts that put spaces between phrases, a longer token than this is a phrase. */
const PHRASAL_WORD = new RegExp(`^[${PHRASAL_SCRIPTS}]{1,8}$`);

/** Whether no space follows a word, whatever comes next. */
export const endsUnspaced = (word: string): boolean => ENDS_UNSPACED.test(word.slice(-3));

/** A guess at what stands between two words: nothing in a script without spaces, otherwise a space. */
export function separator(left: string, right: string): string {
  if (PHRASAL_WORD.test(left) && PHRASAL_WORD.test(right)) return "";
  return endsUnspaced(left) || STARTS_UNSPACED.test(right) ? "" : " ";
}

const ROUGH_WORD = new RegExp(`${HAN_SCRIPT}|[^\\s${HAN_SCRIPT}]+`, "gu");

/** Counts what stands between spaces, and each Han character. */
export function countWords(text: string): number {
  let count = 0;
  for (const _ of text.matchAll(ROUGH_WORD)) count++;
  return count;
}
