import { runsOf } from "../../lists.js";
import { estimateTimes } from "../../speech/estimate-times.js";
import { sameTrack } from "../../speech/words.js";
import { type Entry, isWord, lettersOf, type Reading, textOf } from "./entries.js";
import { attachMarks } from "./lone-marks.js";
import { wordsIn, writtenOut } from "./pieces.js";
import { byTrack } from "./tracks.js";

// Puts a log's results together, with each word once however often it was sent.

const isTimed = ({ words }: Reading): boolean => words.some(({ start }) => start !== undefined);

/** Whether a later result says all that an interim one did, whose last word may have been unfinished. */
function extendedBy(own: Reading, later: Reading | undefined): boolean {
  const [first, again] = [own.words[0], later?.words[0]];
  if (!own.interim || !later || first.start === undefined || !sameTrack(first, later.words[0])) return false;
  // Formatting may change the words, but not when they began.
  if (!own.separate && !later.interim) return again?.start === first.start;
  return (
    again?.start === first.start && lettersOf(textOf(later.words)).startsWith(lettersOf(textOf(own.words.slice(0, -1))))
  );
}

/** An untimed text that is sent again with times gives way to that copy. */
function withoutPreviews(readings: readonly Reading[]): Reading[] {
  const kept: Reading[] = [];
  const waiting = new Map<string, number[]>();
  for (const own of readings) {
    const letters = own.interim || waiting.size > 0 ? lettersOf(textOf(own.words)) : "";
    const places = waiting.get(letters) ?? [];
    if (own.interim && !isTimed(own)) waiting.set(letters, places).get(letters)?.push(kept.length);
    kept[(isTimed(own) ? places.shift() : undefined) ?? kept.length] = own;
  }
  return kept;
}

const middleOf = ({ start = Number.NaN, end = start }: Entry): number => (start + end) / 2;
/** The share of words that must agree, as a recogniser may think better of a few. */
const LEAST_AGREEMENT = 0.75;

/** The same word at the same time. Two people may say one word at once, but hardly several. */
function isCarried(earlier: Entry, later: Entry | undefined, isAlone: boolean): boolean {
  if (!later || (isAlone && earlier.speaker !== undefined && earlier.speaker !== later.speaker)) return false;
  const [own, other] = [lettersOf(earlier.word), lettersOf(later.word)];
  return (own.includes(other) || other.includes(own)) && (later.start ?? Number.NaN) <= middleOf(earlier);
}

/** Counts marks and capitals, by which a recogniser's text is better than its list of words. */
const polishOf = (words: readonly Entry[]): number => textOf(words).match(/[\p{P}\p{Lu}]/gu)?.length ?? 0;

/** One channel's words so far. */
class Track {
  private readonly words: Entry[] = [];
  /** The same, with all their times. */
  private readonly timed: Entry[] = [];
  /** The list of its result that each word is in. */
  private readonly homes: Entry[][] = [];

  /** Takes out of earlier results the words that a new one carries on, and returns whether there were any. */
  add(words: Entry[]): boolean {
    const timed = estimateTimes(words);
    const from = this.firstCarried(timed);
    const replaced = this.words.splice(from);
    this.timed.length = from;
    for (const home of this.homes.splice(from)) home.pop();
    const again = words.slice(
      0,
      timed.findLastIndex((word) => middleOf(word) <= (replaced.at(-1)?.end ?? Number.NaN)) + 1,
    );
    if (
      again.length > 0 &&
      lettersOf(textOf(again)) === lettersOf(textOf(replaced)) &&
      polishOf(replaced) >= polishOf(again)
    ) {
      // The later times and speakers, with the earlier text.
      const rest = words.splice(0).slice(again.length);
      for (const word of [...wordsIn(writtenOut(replaced), again), ...rest]) words.push(word);
    }
    estimateTimes(words).forEach((word, i) => {
      this.words.push(words[i]);
      this.timed.push(word);
      this.homes.push(words);
    });
    return replaced.length > 0;
  }

  /** Where the words start that `later` has again. It must have all from there on. */
  private firstCarried(later: readonly Entry[]): number {
    const { timed } = this;
    const [start = Number.NaN, end = Number.NaN] = [later[0].start, later.at(-1)?.end];
    if (!(timed.length > 0 && middleOf(timed[timed.length - 1]) <= end)) return timed.length;
    let from = timed.length;
    while (from > 0 && middleOf(timed[from - 1]) >= start && timed.length - from < 2 * later.length) from--;
    let at = 0;
    const tail = timed.slice(from);
    const agreed = tail.filter((word) => {
      while ((later[at + 1]?.start ?? Number.NaN) <= middleOf(word) && later[at].start !== word.start) at++;
      const isSame = isCarried(word, later[at], tail.length === 1);
      if (isSame && later[at].end === word.end) at = Math.min(at + 1, later.length - 1);
      return isSame;
    });
    return agreed.length >= LEAST_AGREEMENT * tail.length ? from : timed.length;
  }
}

/** Times that go back by more seconds than this have started again. */
const RESTART = 1;

function startsAgain(before: Reading, after: Reading): boolean {
  const [last = 0, next] = [before.words.findLast(({ start }) => start !== undefined)?.start, after.words[0].start];
  const isSameVoice = before.words[0].speaker === after.words[0].speaker && sameTrack(before.words[0], after.words[0]);
  return next !== undefined && next < last - RESTART && isSameVoice;
}

/** Results follow on in one recording until their times start again. */
export function joinResults(readings: readonly Reading[]): Entry[] {
  const spoken = withoutPreviews(readings.filter(({ words }) => words.length > 0)).filter(
    (own, i, all) => !extendedBy(own, all[i + 1]),
  );
  const recordings: Entry[][][] = [];
  let tracks = new Map<string, Track>();
  const add = (words: Entry[]): boolean => {
    const key = `${words[0].recording}\n${words[0].channel}`;
    if (spoken.length === 1 || words.some((word) => isWord(word.word) && !sameTrack(word, words[0]))) return false;
    const track = tracks.get(key) ?? new Track();
    tracks.set(key, track);
    return track.add(words);
  };
  spoken.forEach((own, i) => {
    const words = [...own.words];
    const isCarrying = !own.separate && add(words);
    if (i === 0 || own.separate || (!isCarrying && startsAgain(spoken[i - 1], own))) {
      recordings.push([]);
      tracks = new Map();
      add(words);
    }
    recordings[recordings.length - 1].push(words);
  });
  return recordings.flatMap((results, k) =>
    runsOf(byTrack(results.flat()), (a, b) => (b.start === undefined && !isWord(b.word)) || sameTrack(a, b))
      .flatMap(attachMarks)
      .map((word) => (recordings.length > 1 ? { ...word, recording: `${k + 1}` } : word)),
  );
}
