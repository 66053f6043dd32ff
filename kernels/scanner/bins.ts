import { LineFit, RunCase } from "../../src/text/kernel/atom-values";

// The values that the atoms of runs, lines and lists take. Saved models depend on every number here.

/** What began a run. */
export enum Opener {
  paragraph,
  line,
  terminal,
  label,
}

/** How the line before ended. */
export enum LineEnd {
  none,
  wrapped,
  terminal,
  colon,
  bare,
}

export function runCaseOf(capitals: i32, spaces: i32): RunCase {
  // At least three words in four, or two in five.
  if (capitals * 4 >= spaces * 3) return RunCase.titleCase;
  if (capitals * 5 >= spaces * 2) return RunCase.manyCapitals;
  return capitals > 0 ? RunCase.fewCapitals : RunCase.noCapitals;
}

/** `room` is what would be left of the widest line after the next word, and `excess` how far this line passes it. */
export function lineFitOf(room: i32, excess: i32): LineFit {
  if (room > 15) return LineFit.muchRoom;
  if (room > 3) return LineFit.someRoom;
  return excess > 12 ? LineFit.wider : LineFit.full;
}

// Each comparison below adds 1 past a bin's edge, with no branch.

/** Counts up to 4 have a bin each, from 0. */
export function wordCountBin(n: i32): i32 {
  return min(n, 4) - 1 + <i32>(n >= 6) + <i32>(n >= 9) + <i32>(n >= 13) + <i32>(n >= 18) + <i32>(n >= 28);
}

/** The first four bins are 8 characters wide. */
export function lengthBin(n: i32): i32 {
  return min(n >> 3, 4) + <i32>(n >= 42) + <i32>(n >= 54) + <i32>(n >= 66) + <i32>(n >= 82) + <i32>(n >= 130);
}

/** For a quotation or bracket: none is open, or a tag is. `openSpanBin` gives the values between. */
export const CLOSED = 0;
export const IN_TAG = 5;

export function openSpanBin(n: i32): i32 {
  return 1 + <i32>(n >= 12) + <i32>(n >= 30) + <i32>(n >= 80);
}

/** How a line is indented against the line before it. */
export enum Indent {
  none,
  same,
  deeper,
  shallower,
}
export const INDENTS = 4;

/** Positions stop here, so that an endless text cannot overflow them. */
export const LONG_AGO = -100_000;
