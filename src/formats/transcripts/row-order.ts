import { groupsOf, runsOf } from "../../lists.js";
import { hasEnd, hasStart, measuredEnd, measuredPause, measuredStart, sameTrack } from "../../speech/words.js";
import type { Entry } from "./entries.js";
import { byTrack, inStretches } from "./tracks.js";

// The order of a file's words is not always one in which sentences can be found.

/** In seconds. Recognisers let neighbouring words overlap by less than this. */
const SLACK = 0.05;
/** Without an end to go by, a word is out of place if it starts this many seconds before the row above. */
const FAR_BACK = 1;
/** The share of one speaker's words that may overlap the next, if their times are to be believed. */
const MOST_OVERLAPPING = 0.05;

const byStart = (a: Entry, b: Entry): number => measuredStart(a) - measuredStart(b);
const overlaps = (a: Entry, b: Entry): boolean => measuredPause(a, b) < -SLACK && measuredPause(b, a) < -SLACK;
const voiceOf = ({ channel, speaker }: Entry): string => `${channel}\n${speaker}`;

/** Whether a word was over before the row above it began. One of no length may only have lost its time. */
const isMisplaced = (above: Entry, word: Entry): boolean =>
  hasEnd(word)
    ? measuredEnd(word) > measuredStart(word) && measuredEnd(word) <= measuredStart(above) + SLACK
    : byStart(above, word) > FAR_BACK;

/** Times that start again, as in the parts of a long recording, would make one person say two things at once. */
function canBeSorted(voice: readonly Entry[]): boolean {
  const jumps = voice.filter((word, i) => i > 0 && isMisplaced(voice[i - 1], word)).length;
  if (!voice.every(hasEnd)) return jumps !== 1;
  const clashes = voice.toSorted(byStart).filter((word, i, all) => i > 0 && overlaps(all[i - 1], word)).length;
  return jumps === 0 || clashes <= MOST_OVERLAPPING * voice.length;
}

/** Rows of single words, which may have been sorted by speaker or by anything else, in the order in which they were said. */
export function inSpokenOrder(words: readonly Entry[]): Entry[] {
  const recordings = groupsOf(words, ({ recording }) => recording);
  const areDisordered = recordings.map(
    (own) =>
      own.every(hasStart) &&
      groupsOf(own, ({ channel }) => channel).some((track) =>
        track.some((word, i) => i > 0 && byStart(track[i - 1], word) > 0 && isMisplaced(track[i - 1], word)),
      ) &&
      groupsOf(own, voiceOf).every(canBeSorted),
  );
  if (!areDisordered.includes(true)) return [...words];
  return recordings.flatMap((own, k) => (areDisordered[k] ? byTrack(own.toSorted(byStart)) : own));
}

/** Whether two speakers' words alternate while both are speaking. */
function hasCrosstalk(track: readonly Entry[]): boolean {
  const turns = runsOf(track, (a, b) => a.speaker === b.speaker);
  return turns.some((turn, k) => {
    const [last, other] = [turn[turn.length - 1], turns[k + 1]?.[0]];
    const resumed = turns[k + 2]?.[0];
    if (!resumed || [last, other].some(({ speaker }) => speaker === undefined)) return false;
    return overlaps(last, other) && byStart(other, resumed) <= 0 && overlaps(turns[k + 1].at(-1) ?? other, resumed);
  });
}

/** Where people talk at once, each one's words are kept together, so that their sentences stay whole. */
export function withoutCrosstalk(words: readonly Entry[]): Entry[] {
  return runsOf(words, sameTrack).flatMap((track) =>
    hasCrosstalk(track) ? inStretches(track, ({ speaker }) => `${speaker}`) : track,
  );
}
