import { secondsToSay } from "../../speech/estimate-times.js";
import { carries, keyOf, Spelling } from "./carried-letters.js";
import type { Entry } from "./entries.js";

// Captions often show words again: rows roll up, text grows, or a cue is cut in two. Speakers repeat themselves too.
// Words are taken for a repeat only if they carry into the next cue, and the times or the file's habit bear that out.

/** A cue or a segment, with its words line by line. */
export interface Passage {
  readonly start?: number;
  readonly end?: number;
  readonly lines: readonly Entry[][];
  /** Its words have their own times, from this one on. They were said then, whatever came before. */
  readonly firstTimed?: number;
  /** It opens a part of a stream, which shows again the cue that the last part ended in. */
  readonly opensPart?: boolean;
}

/** Cues touch if no more seconds than this lie between them, as frames and rounding leave. */
export const TOUCHING = 0.105;
/** A cue of no more seconds than this only holds the screen. */
export const HOLDING = 0.02;
/** Nobody speaks in less than this share of the usual time. */
const FASTEST = 0.35;
/** Words that slide out of a line's middle count from this many. */
const LEAST_SLIDING = 3;
/** A row with fewer letters than this may well be said twice. */
const LEAST_ROW = 8;
const MAX_CARRIED = 200;
/** The share of a file's neighbouring cues that make carrying its habit. */
const HABIT = 0.4;

/** How a passage stands to the one before it. */
interface Step {
  /** The number of its first words with which that one ended. */
  readonly carried: number;
  /** What was carried: all of both, rows that gained or lost a row, or words that gained more in the same row. */
  readonly kind: "same" | "rows" | "words";
  readonly times: "same" | "overlap" | "touch" | "apart";
  /** It shows all that the other did, with a new row below. */
  readonly addsRow: boolean;
  /** One of the two is too short for its words to have been said in it. */
  readonly isHurried: boolean;
}

function lineStarts({ lines }: Passage): Set<number> {
  let count = 0;
  return new Set([0, ...lines.map(({ length }) => (count += length))]);
}

function timesOf(before: Passage, after: Passage): Step["times"] {
  const gap = (after.start ?? Number.NaN) - (before.end ?? Number.NaN);
  // Times that start again are another recording's.
  if (!((after.start ?? Number.NaN) >= (before.start ?? Number.NaN) - TOUCHING)) return "apart";
  if (gap < -TOUCHING) return before.start === after.start ? "same" : "overlap";
  return gap <= TOUCHING ? "touch" : "apart";
}

function stepOf(before: Passage, after: Passage): Step {
  const [shown, next] = [before, after].map(({ lines }) => new Spelling(lines.flat()));
  const starts = lineStarts(before);
  const times = timesOf(before, after);
  const most = times === "same" ? next.words.length : (after.firstTimed ?? next.words.length);
  /** The number of the earlier words that do not carry on, if the rest have this many letters. */
  const leftBehind = (length: number): number | undefined => shown.counts.get(shown.letters.length - length);
  const [length, carried] = [...next.counts].findLast(([own, count]) => {
    const left = leftBehind(own);
    if (left === undefined || count > most || (left > 0 && count > MAX_CARRIED)) return false;
    return (starts.has(left) || count >= LEAST_SLIDING) && carries(shown, next, own);
  }) ?? [0, 0];
  const left = leftBehind(length) ?? 0;
  const isWhole = left === 0 && carried === next.words.length;
  const inRows = starts.has(left) && lineStarts(after).has(carried);
  const needed = FASTEST * next.words.slice(0, carried).reduce((sum, word) => sum + secondsToSay(word), 0);
  const shortest = Math.min(...[before, after].map(({ start = 0, end = 0 }) => end - start));
  return {
    carried,
    kind: isWhole ? "same" : inRows ? "rows" : "words",
    times,
    addsRow: inRows && left === 0 && !isWhole && length >= LEAST_ROW,
    isHurried: carried > 1 && shortest < needed,
  };
}

/** Whether a step is hard to explain by a speaker who said something twice. */
const isTelling = ({ carried, kind, times, isHurried }: Step): boolean =>
  carried > 0 && times !== "apart" && (kind !== "same" || times !== "touch" || isHurried);

export interface Sifted {
  /** Each passage's new words. */
  readonly fresh: Entry[][];
  /** Whether carrying words on is the file's habit. Its cues then end when the screen changes, not when speech does. */
  readonly rolls: boolean;
}

/** `areKnownToRoll` is for a file that shows by other signs that its rows roll up. */
export function withoutRepeats(passages: readonly Passage[], areKnownToRoll = false): Sifted {
  const steps = passages.map((own, i) => (i > 0 ? stepOf(passages[i - 1], own) : undefined));
  const filled = steps.flatMap((step, i) =>
    step && passages[i - 1].lines.length > 0 && passages[i].lines.length > 0 ? step : [],
  );
  const telling = filled.filter(isTelling);
  // A speaker may take up the last words, but hardly twice running.
  const isMoreThanChance = filled.some(
    (step, i) => isTelling(step) && (step.addsRow || step.isHurried || (i > 0 && isTelling(filled[i - 1]))),
  );
  const rolls = telling.length > 0 && (areKnownToRoll || (isMoreThanChance && telling.length >= HABIT * filled.length));
  // Some tools leave every cue up while the next is spoken, and then an overlap means nothing.
  const overlaps = filled.filter((step) => step.times === "overlap");
  const overlapTells = overlaps.filter((step) => step.carried > 0).length > overlaps.length / 2;

  const isRepeat = ({ carried, kind, times, isHurried }: Step, { opensPart }: Passage): boolean => {
    if (times === "apart") return rolls && kind === "rows";
    if (rolls || times === "same") return true;
    if (kind === "same" && (isHurried || opensPart === true)) return true;
    return times === "overlap" && overlapTells && carried > 1;
  };
  const kept: Entry[] = [];
  const fresh = passages.map((passage, i) => {
    const [words, step] = [passage.lines.flat(), steps[i]];
    const carried = step && isRepeat(step, passage) ? step.carried : 0;
    // A word may gain its mark or its capital when it is shown again.
    for (
      let k = 1;
      k <= Math.min(carried, kept.length) && keyOf(kept[kept.length - k]) === keyOf(words[carried - k]);
      k++
    )
      kept[kept.length - k].word = words[carried - k].word;
    const own = words.slice(carried);
    for (const word of own) kept.push(word);
    return own;
  });
  return { fresh, rolls };
}

/** Gives the new words of each passage its start, and its end if that is when they ended. */
export function timedWords(passages: readonly Passage[], { fresh, rolls }: Sifted): Entry[] {
  let last: Entry | undefined;
  let lastEnd: number | undefined;
  passages.forEach(({ start, end, lines }, i) => {
    const first = fresh[i][0];
    const isCarried = first !== lines[0]?.[0];
    const shownUntil = passages[i - 1]?.end ?? 0;
    if (first) first.start ??= isCarried && !rolls ? Math.max(start ?? 0, Math.min(shownUntil, end ?? 0)) : start;
    if (!first && (!isCarried || (end ?? 0) - (start ?? 0) <= HOLDING)) return;
    const isOwnEnd = last?.end === lastEnd;
    last = fresh[i].at(-1) ?? last;
    // A cue that is only shown again prolongs its words.
    if (last && !rolls && (last.end === undefined || (!first && isOwnEnd))) last.end = end;
    lastEnd = end;
  });
  if (rolls && last && last.end === undefined && lastEnd !== undefined)
    Object.assign(last, { end: Math.max(lastEnd, last.start ?? 0), estimated: "end" });
  return fresh.flat();
}
