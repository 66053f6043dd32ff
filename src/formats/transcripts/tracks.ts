import { type Entry, isWord } from "./entries.js";

/** A channel's words stay together until it has been silent for this many seconds. */
const CHANNEL_PAUSE = 1;

/** Keeps crosstalk from cutting up sentences: a word joins its channel's last stretch, unless a pause parts them. */
export function byTrack(words: readonly Entry[]): Entry[] {
  const stretches: Entry[][] = [];
  const latest = new Map<string, { stretch: Entry[]; end?: number }>();
  let key = "";
  for (const word of words) {
    // A mark has no channel of its own in some formats.
    if (word.start !== undefined || word.channel !== undefined || word.recording !== undefined || isWord(word.word))
      key = `${word.recording}\n${word.channel}`;
    const last = latest.get(key);
    const stretch =
      last && !((word.start ?? Number.NaN) - (last.end ?? Number.NaN) > CHANNEL_PAUSE) ? last.stretch : [];
    if (stretch.push(word) === 1) stretches.push(stretch);
    latest.set(key, { stretch, end: word.end ?? word.start ?? last?.end });
  }
  return stretches.flat();
}
