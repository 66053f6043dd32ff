import { type Entry, isWord } from "./entries.js";

/** A channel's or a speaker's words stay together until it has been silent for this many seconds. */
const LONGEST_PAUSE = 1;

/** A word joins the last stretch of its key, unless a pause parts them. One without a key has that of the word before. */
export function inStretches(words: readonly Entry[], keyOf: (word: Entry) => string | undefined): Entry[] {
  const stretches: Entry[][] = [];
  const latest = new Map<string, { stretch: Entry[]; end?: number }>();
  let key = "";
  for (const word of words) {
    key = keyOf(word) ?? key;
    const last = latest.get(key);
    const stretch =
      last && !((word.start ?? Number.NaN) - (last.end ?? Number.NaN) > LONGEST_PAUSE) ? last.stretch : [];
    if (stretch.push(word) === 1) stretches.push(stretch);
    latest.set(key, { stretch, end: word.end ?? word.start ?? last?.end });
  }
  return stretches.flat();
}

/** Keeps crosstalk between channels from cutting up sentences. A mark has no channel of its own in some formats. */
export const byTrack = (words: readonly Entry[]): Entry[] =>
  inStretches(words, ({ word, start, channel, recording }) =>
    (start ?? channel ?? recording) !== undefined || isWord(word) ? `${recording}\n${channel}` : undefined,
  );
