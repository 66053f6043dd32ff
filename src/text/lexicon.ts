import { HASH_START, hashStep, mix } from "../learn/math.js";
import { infoOf } from "./characters.js";
import { FOLDED_SHIFT } from "./kernel/classes.js";

// The ids under which the scanner looks words up.

export const statisticsId = (word: number): number => mix(word);
export const abbreviationId = (word: number, language: number): number => mix(mix(word) + language + 1);

/** The scanner's hash of an abbreviation, written with or without its last dot. */
export function abbreviationHash(abbreviation: string): number {
  const word = abbreviation.trim().replace(/\.$/, "");
  let hash = HASH_START;
  for (let at = 0; at < word.length; at++) hash = hashStep(hash, infoOf(word.charCodeAt(at)) >>> FOLDED_SHIFT);
  return hash;
}

export const EMPTY_LEXICON: Int32Array = new Int32Array(2);
