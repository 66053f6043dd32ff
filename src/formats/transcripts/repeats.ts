import { endsInTerminal } from "../../language/marks.js";
import { secondsToSay } from "../../speech/estimate-times.js";
import { type Entry, lettersOf } from "./entries.js";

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
const FASTEST = 0.6;
/** Words that slide out of a line's middle count from this many. */
const LEAST_SLIDING = 3;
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
  /** One of the two is too short for its words to have been said in it. */
  readonly isHurried: boolean;
}

const isSame = (earlier: Entry, later: Entry): boolean =>
  earlier.speaker === (later.speaker ?? earlier.speaker) &&
  earlier.channel === later.channel &&
  (lettersOf(earlier.word) || earlier.word) === (lettersOf(later.word) || later.word) &&
  (!endsInTerminal(earlier.word) || endsInTerminal(later.word));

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
  const [shown, next] = [before.lines.flat(), after.lines.flat()];
  const starts = lineStarts(before);
  const carries = (count: number): boolean =>
    (starts.has(shown.length - count) || count >= LEAST_SLIDING) &&
    (count === shown.length || count <= MAX_CARRIED) &&
    next.slice(0, count).every((word, i) => isSame(shown[shown.length - count + i], word));
  const times = timesOf(before, after);
  let carried = Math.min(shown.length, times === "same" ? next.length : (after.firstTimed ?? next.length));
  while (carried > 0 && !carries(carried)) carried--;
  const isWhole = carried === shown.length && carried === next.length;
  const inRows = starts.has(shown.length - carried) && lineStarts(after).has(carried);
  const needed = FASTEST * next.slice(0, carried).reduce((sum, word) => sum + secondsToSay(word), 0);
  const shortest = Math.min(...[before, after].map(({ start = 0, end = 0 }) => end - start));
  return {
    carried,
    kind: isWhole ? "same" : inRows ? "rows" : "words",
    times,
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
  const filled = steps.filter((_, i) => i > 0 && passages[i - 1].lines.length > 0 && passages[i].lines.length > 0);
  const telling = filled.filter((step) => step && isTelling(step));
  const isMoreThanChance = telling.length > 1 || telling.some((step) => step?.kind === "rows" && step.carried > 1);
  const rolls = telling.length > 0 && (areKnownToRoll || (isMoreThanChance && telling.length >= HABIT * filled.length));
  // Some tools leave every cue up while the next is spoken, and then an overlap means nothing.
  const overlaps = filled.filter((step) => step?.times === "overlap");
  const overlapTells = overlaps.filter((step) => step?.carried).length > overlaps.length / 2;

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
    for (let k = 0; k < carried; k++) kept[kept.length - carried + k].word = words[k].word;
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
