import { HAN_OR_KANA } from "./scripts.js";

const WORD = new RegExp(`[${HAN_OR_KANA}]|(?:(?![${HAN_OR_KANA}])[\\p{L}\\p{M}]){1,40}`, "gu");
const RUN_LENGTH = 3;

/** The words of a text, in lower case. A Han character or a kana is a word. */
export const lettersOf = (text: string): string[] => text.normalize("NFC").toLowerCase().match(WORD) ?? [];

/** What a language is known by: a whole word, its letters, and its runs of three. "_" is the word's edge. */
export function featuresOf(word: string): string[] {
  const letters = [...word];
  const edged = ["_", ...letters, "_"];
  const runs = letters.length === 1 ? [] : letters.map((_, at) => edged.slice(at, at + RUN_LENGTH).join(""));
  return [`_${word}_`, ...runs, ...letters];
}
