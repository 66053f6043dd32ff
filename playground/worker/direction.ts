// A browser takes a text's direction from its first letter, which fails where Arabic starts with a Latin name.

import type { Direction } from "../protocol.js";

const RIGHT_TO_LEFT = /[\p{sc=Arabic}\p{sc=Hebrew}\p{sc=Syriac}\p{sc=Thaana}\p{sc=Nko}\p{sc=Adlam}]/u;
/** So much of a text's start tells its direction. */
const SAMPLE_LENGTH = 20_000;

/** That of most of the words. In a document that runs from right to left, one such word is enough. */
export function directionOf(text: string, ofDocument: Direction = "ltr"): Direction {
  const words = text.slice(0, SAMPLE_LENGTH).match(/\p{L}[\p{L}\p{M}]*/gu) ?? [];
  if (words.length === 0) return ofDocument;
  const count = words.filter((word) => RIGHT_TO_LEFT.test(word)).length;
  return count >= (ofDocument === "rtl" ? 1 : words.length / 2) ? "rtl" : "ltr";
}
