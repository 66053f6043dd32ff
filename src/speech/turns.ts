import { rank } from "../learn/math.js";
import type { Word } from "./words.js";

/** How many earlier turns may still be going on. */
const OVERLAPPING_TURNS = 16;

/** For each word, the speaker whose turn overlaps it most, or else lies nearest. An untimed word follows the last. */
export function speakersByTurn<Speaker>(
  words: readonly Word[],
  unsorted: readonly { start: number; end: number; speaker: Speaker }[],
): (Speaker | undefined)[] {
  const turns = unsorted.toSorted((a, b) => a.start - b.start);
  const starts = turns.map(({ start }) => start);
  let speaker = turns[0]?.speaker;
  return words.map(({ start, end = start }) => {
    if (start == null || end == null) return speaker;
    const next = rank(starts, end);
    let best = Number.NEGATIVE_INFINITY;
    for (const turn of turns.slice(Math.max(0, next - OVERLAPPING_TURNS), next + 1)) {
      const overlap = Math.min(end, turn.end) - Math.max(start, turn.start);
      if (overlap > best) [best, speaker] = [overlap, turn.speaker];
    }
    return speaker;
  });
}
