// What the start of a line means in Markdown.
import type { Cursor } from "./cursor.js";

/** The characters at the start of a line that could be block syntax. With one more, they settle what the line is. */
export const HEAD = /[\ufeff \t>#*+\-_=|:`~$\d.)\\[\]^]{0,2000}/y;
export const CONTAINERS = /^(?:[\ufeff \t]*(?:>|(?:[-*+]|\d{1,9}[.)])(?=[ \t])))*[\ufeff \t]*/;
export const HEADING = /^#{1,6}[ \t]+/;
export const FENCE = /^(?:`{3,}|~{3,})/;
/** What closes a block of math, by what opens it. */
export const MATH_FENCES: Readonly<Record<string, string>> = { $$: "$$", "\\[": "\\]" };
export const INDENT = /^(?: {4}|\t)/;
export const RULE = /^[\ufeff \t>]*([-*_])(?:[ \t]*\1){2,}[ \t]*$/;
export const LINE_END = /[\r\n]/g;
export const REST_OF_LINE = /[^\r\n]*/y;

export const isDelimiterRow = (line: string): boolean =>
  /^[ \t>|:-]+$/.test(line) && line.includes("|") && line.includes("-");

export interface LineHead {
  /** The characters at the line's start that could be block syntax, and where they end. */
  readonly head: string;
  readonly headEnd: number;
  /** Whether they are all of the line. If so, `bare` is the line without its margin and the marks of quotes. */
  readonly isWhole: boolean;
  readonly bare?: string;
}

/** Undefined while the character that settles it is still to come. */
export function lineHeadAt(cursor: Cursor, at: number): LineHead | undefined {
  const { text } = cursor;
  const headEnd = cursor.skip(HEAD, at);
  if (cursor.lacks(headEnd)) return undefined;
  const head = text.slice(at, headEnd);
  const isWhole = headEnd === text.length || text[headEnd] === "\n" || text[headEnd] === "\r";
  return { head, headEnd, isWhole, bare: isWhole ? head.replace(/^[\ufeff \t>]*/, "").trimEnd() : undefined };
}
