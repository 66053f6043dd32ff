import { CLEAR_GAP, MOST_LATE, type Rules, readingTime } from "./rules.js";
import { type Cue, endOf, type Line, startOf, textOfLine } from "./token.js";

/** In milliseconds. A cue is not given its least duration if that would leave a later one less than this. */
const FLASH = 500;
/** A cue that is shorter than this might fall between two frames. */
const GLIMPSE = 50;
/** The most that a cue waits, in milliseconds, so that the one before can be read. */
const MOST_BORROWED = 250;
/** How many later cues are minded when time is shared out. */
const HORIZON = 24;

/** What a cue asks of the clock. */
interface Claim {
  readonly lines: readonly Line[];
  /** When its first word starts, and its last one ends. */
  readonly due: number;
  readonly spokenUntil: number;
  readonly reading: number;
  /** The latest start that keeps it, and all after it, within a second of their first words. */
  latest: number;
}

export const charactersIn = (lines: readonly Line[], { widthOf }: Rules): number =>
  lines.reduce((sum, line) => sum + widthOf(textOfLine(line)), 0);

const leastOf = ({ minDuration }: Rules): number => Math.min(GLIMPSE, minDuration);

function claimsOf(cues: readonly (readonly Line[])[], rules: Rules): Claim[] {
  const { tick, gap } = rules;
  const claims = cues.map((lines) => {
    const [start, end] = [startOf(lines.flat()), endOf(lines.flat())];
    return {
      lines,
      due: tick * Math.round(start / tick),
      spokenUntil: tick * Math.round(end / tick),
      // A line break takes as long to read as a space.
      reading: readingTime(charactersIn(lines, rules) + lines.length - 1, rules),
      // One tick is kept in hand, since the word's time was rounded.
      latest: tick * Math.floor((start + MOST_LATE - 1) / tick),
    };
  });
  for (let i = claims.length - 2; i >= 0; i--)
    claims[i].latest = Math.min(claims[i].latest, claims[i + 1].latest - gap - leastOf(rules));
  return claims;
}

/** The most time from `start` to the next cue's that leaves the later cues enough: an even share, or else `FLASH`. */
function affordable(claims: readonly Claim[], i: number, start: number, { gap, minDuration }: Rules): number {
  const least = Math.min(FLASH, minDuration) + gap;
  let [even, spare] = [Number.POSITIVE_INFINITY, Number.POSITIVE_INFINITY];
  claims.slice(i + 1, i + 1 + HORIZON).forEach(({ latest }, between) => {
    even = Math.min(even, (latest - start) / (between + 1));
    spare = Math.min(spare, latest - start - between * least);
  });
  return Math.max(even, spare);
}

/** When the cue after the i-th would start, if no later one had to be minded. */
function wishedHandover(claims: readonly Claim[], i: number, start: number, rules: Rules, mayBorrow: boolean): number {
  const { gap, minDuration, maxDuration } = rules;
  const [own, next, following] = [claims[i], claims[i + 1], claims.at(i + 2)];
  // Where two speak at once, their cues share that time.
  const shared = (Math.max(start, next.due) + Math.min(own.spokenUntil, next.spokenUntil)) / 2;
  const handover = Math.max(next.due, Math.min(shared, start + maxDuration));
  if (rules.isPrompt) return Math.max(handover, start + gap + leastOf(rules));
  const read = start + Math.min(own.reading, maxDuration) + gap;
  const canSpare = !following || following.due - gap - read >= Math.max(next.reading, minDuration);
  const borrows = mayBorrow && canSpare && read - handover <= MOST_BORROWED;
  return Math.max(handover, start + minDuration + gap, borrows ? read : 0);
}

/** A cue stays for its words and its reading time. It then leaves the least gap before the next, or a clear one. */
function endOfCue({ spokenUntil, reading }: Claim, start: number, nextStart: number, rules: Rules): number {
  const { gap, minDuration, maxDuration, tick } = rules;
  const wanted = Math.min(start + maxDuration, Math.max(spokenUntil, start + Math.max(minDuration, reading)));
  if (nextStart - wanted >= CLEAR_GAP) return wanted;
  return nextStart - gap <= start + maxDuration ? nextStart - gap : Math.max(start + tick, nextStart - CLEAR_GAP);
}

/**
 * Gives cues their times. None overlaps the next or starts more than a second after its first word, and the least
 * duration yields to both. `keepsStarts` is for a person's subtitles, which are not moved for the sake of reading speed.
 */
export function schedule(
  cues: readonly (readonly Line[])[],
  rules: Rules,
  keepsStarts: boolean,
  firstStart?: number,
): Cue[] {
  const { tick, gap } = rules;
  const claims = claimsOf(cues, rules);
  let start = firstStart ?? Math.max(0, Math.min(claims[0]?.due, claims[0]?.latest));
  return claims.map((claim, i) => {
    const own = start;
    const next = claims.at(i + 1);
    if (next) {
      const wished = wishedHandover(claims, i, own, rules, !keepsStarts);
      const granted = Math.max(next.due, Math.min(wished, own + affordable(claims, i, own, rules)));
      start = Math.max(own + gap + leastOf(rules), tick * Math.floor(Math.min(granted, next.latest) / tick));
    }
    const end = endOfCue(claim, own, next ? start : Number.POSITIVE_INFINITY, rules);
    return { start: own, end, lines: claim.lines, position: claim.lines[0][0].caption?.position };
  });
}

/** Cues are timed once this many wait. The last few then wait on, since later cues bear on their times. */
const WAITING_CUES = 2000;
const HELD_CUES = 200;

/** `schedule` for cues that come in parts. */
export function* scheduleInTurn(
  parts: Iterable<(readonly Line[])[]>,
  rules: Rules,
  keepsStarts: boolean,
): Generator<Cue> {
  let waiting: (readonly Line[])[] = [];
  let firstStart: number | undefined;
  for (const part of parts) {
    if (waiting.length >= WAITING_CUES) {
      const cues = schedule(waiting, rules, keepsStarts, firstStart);
      firstStart = cues[cues.length - HELD_CUES].start;
      waiting = waiting.slice(-HELD_CUES);
      yield* cues.slice(0, -HELD_CUES);
    }
    for (const lines of part) waiting.push(lines);
  }
  yield* schedule(waiting, rules, keepsStarts, firstStart);
}
