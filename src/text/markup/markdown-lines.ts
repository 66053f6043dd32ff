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
  if (isWhole && head === "") return { head, headEnd, isWhole, bare: "" };
  return { head, headEnd, isWhole, bare: isWhole ? head.replace(/^[\ufeff \t>]*/, "").trimEnd() : undefined };
}

/** What the head of a line with text opens. */
export interface Opening {
  /** The marks of quotes and list items, and the head after them. */
  readonly containers: string;
  readonly rest: string;
  /** The first item's bullet or number. */
  readonly marker?: string;
  readonly quoteDepth: number;
  readonly heading?: string;
  readonly fence?: string;
}

const NO_OPENING: Opening = { containers: "", rest: "", quoteDepth: 0 };

export function openingOf(head: string, isWhole: boolean): Opening {
  if (head === "") return NO_OPENING;
  const containers = CONTAINERS.exec(head)?.[0] ?? "";
  const rest = head.slice(containers.length);
  return {
    containers,
    rest,
    marker: /[-*+]|\d+/.exec(containers)?.[0],
    quoteDepth: containers.includes(">") ? containers.split(">").length - 1 : 0,
    heading: HEADING.exec(rest)?.[0],
    fence: FENCE.exec(rest)?.[0] ?? (isWhole ? MATH_FENCES[rest.trimEnd()] : undefined),
  };
}
