import type { Position, Style } from "../../speech/caption.js";
import { parseSeconds } from "../lines.js";
import type { Entry } from "./entries.js";

/** A stretch of a cue's visible text, which may have its own times. */
export interface Span extends Pick<Entry, "word" | "start" | "end"> {
  /** The speaker, where the format has a field for one. */
  readonly voice?: string;
  /** The style tag that stands before it. */
  readonly tag?: string;
  readonly style?: Style;
}

/** What the readers of all caption formats make of their files. A line feed in its text breaks a line. */
export interface Cue {
  readonly start: number;
  readonly end?: number;
  readonly spans: readonly Span[];
  readonly position?: Position;
  /** It is the first after a header in mid-file, where parts of a stream were joined. */
  readonly opensPart?: boolean;
}

/** A cue that was shifted to before the start begins at 0. Some tools put a colon before the milliseconds. */
export const clockSeconds = (clock: string): number =>
  clock.startsWith("-") ? 0 : parseSeconds(clock.replace(/:(?=\d{3}$)/, "."));

/** Times within a text start the words after them. One with nothing but space after it ends the word before. */
export function withWordEnds(spans: readonly Span[]): Span[] {
  const ended = spans.map((span) => ({ ...span }));
  let pauseFrom: number | undefined;
  let isSpoken = false;
  for (const span of ended.toReversed()) {
    if (span.word.trim()) {
      span.end ??= pauseFrom;
      [pauseFrom, isSpoken] = [undefined, true];
    }
    if (span.start === undefined) continue;
    if (!isSpoken) pauseFrom = span.start;
    isSpoken = false;
  }
  return ended;
}
