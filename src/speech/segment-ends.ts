import { hasEnd, hasStart, type Word } from "./words.js";

/**
 * Where only segments or captions were timed, 1 for the last word of each. Undefined where the words have their own
 * times, or none has any.
 */
export function segmentEnds(words: readonly Word[]): Uint8Array | undefined {
  const starts = words.filter(hasStart).length;
  if (starts === 0 || starts > words.length / 2) return undefined;
  return Uint8Array.from(words, (word, i) => Number(i + 1 === words.length || hasEnd(word) || hasStart(words[i + 1])));
}
