import { startsSyllabic } from "../language/scripts.js";
import { expectedDuration, SYLLABLE_SECONDS } from "./units.js";
import type { Word } from "./words.js";

/** A word alone lasts at most this many times its expected duration. */
const SLOWEST = 1.6;

export const secondsToSay = ({ word }: Word): number =>
  startsSyllabic(word) ? SYLLABLE_SECONDS * word.length : expectedDuration(word);
const rounded = (seconds: number): number => Math.round(seconds * 1000) / 1000;

/** Fills in one recording's missing times for display, and marks them. Without any time, nothing changes. */
export function estimateTimes<Own extends Word>(words: readonly Own[]): Own[] {
  if (words.every(({ start, end }) => start != null && end != null)) return [...words];
  // Edge 2i is word i's start, and edge 2i + 1 its end.
  const edges = words.flatMap(({ start, end }) => [start ?? Number.NaN, end ?? Number.NaN]);
  if (edges.every(Number.isNaN)) return [...words];
  for (let from = 0; from < edges.length; from++) {
    if (!Number.isNaN(edges[from])) continue;
    let to = from;
    while (Number.isNaN(edges[to])) to++;
    const elapsed = [0];
    for (let edge = from; edge <= to; edge++)
      elapsed.push(elapsed[elapsed.length - 1] + (edge % 2 === 1 ? secondsToSay(words[edge >> 1]) : 0));
    const total = elapsed[elapsed.length - 1];
    const first = edges[from - 1] ?? Math.max(0, edges[to] - total);
    const room = Math.max(0, (edges[to] ?? first + total) - first);
    // A caption's words fill its span; words before a later start need not reach it.
    const pace = to % 2 === 1 ? room / total : Math.min(SLOWEST, room / total);
    for (let edge = from; edge < to; edge++) edges[edge] = rounded(first + pace * elapsed[edge - from + 1]);
    from = to;
  }
  return words.map((word, i) => {
    if (word.start != null && word.end != null) return word;
    const estimated =
      word.estimated || (word.start == null && word.end == null) ? "both" : word.start == null ? "start" : "end";
    return { ...word, start: edges[2 * i], end: edges[2 * i + 1], estimated };
  });
}
