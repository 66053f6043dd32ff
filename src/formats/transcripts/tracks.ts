import { coreOf } from "../../speech/units.js";
import { runsOf, sameTrack } from "../../speech/words.js";
import type { Entry, Reading } from "./entries.js";
import { attachMarks, isWord } from "./entries.js";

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

/** Whether a later result says all that an interim one did, whose last word may have been unfinished. */
function extendedBy({ words, interim }: Reading, later: Reading | undefined): boolean {
  const agrees = ({ word, start }: Entry, i: number): boolean =>
    later?.words[i] !== undefined &&
    later.words[i].start === start &&
    (i === words.length - 1 || coreOf(later.words[i].word).toLowerCase() === coreOf(word).toLowerCase());
  return interim === true && words.every(agrees);
}

/** Results follow on in one recording until their times start again. */
export function joinResults(readings: readonly Reading[]): Entry[] {
  const spoken = readings.filter(({ words }) => words.length > 0).filter((own, i, all) => !extendedBy(own, all[i + 1]));
  const recordings = runsOf(spoken, (a, b) => {
    const [last, next] = [a.words.findLast(({ start }) => start !== undefined)?.start ?? 0, b.words[0].start];
    return (
      !b.separate &&
      !(
        next !== undefined &&
        next < last - 1 &&
        a.words[0].speaker === b.words[0].speaker &&
        sameTrack(a.words[0], b.words[0])
      )
    );
  });
  return recordings.flatMap((results, k) => {
    const words = byTrack(results.flatMap((result) => result.words));
    return runsOf(words, (a, b) => (b.start === undefined && !isWord(b.word)) || sameTrack(a, b))
      .flatMap(attachMarks)
      .map((word) => (recordings.length > 1 ? { ...word, recording: `${k + 1}` } : word));
  });
}
