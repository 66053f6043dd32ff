import { classAt, isWhite, isWordClass } from "../characters.js";
import { DIGIT, LOWER, OPEN_BRACKET, SPACE } from "../kernel/classes.js";
import type { Blocks } from "./blocks.js";
import { type Cursor, NOT_FOUND, WAIT } from "./cursor.js";

/** How far to look for the end of emphasis. */
const MAX_EMPHASIS = 400;
/** A run of this many marks may close in two steps. */
const BOLD_ITALIC = 3;

const RUN = /\*{1,8}|_{1,8}|~{1,8}/y;
const CLOSERS: Readonly<Record<string, RegExp>> = {
  "*": /(?<=[^\s*\\]|\\\*)\*/g,
  _: /(?<=[^\s_\\]|\\_)_(?![\p{L}\p{N}])/gu,
  "~": /(?<=[^\s~\\])~/g,
};

/** Reads runs of `*`, `_` and `~`, by a simpler rule than CommonMark's that needs only a bounded look ahead. */
export class Emphasis {
  /** For each mark, the lengths of its open runs, the innermost last. */
  private open: Record<string, number[]> = {};

  /** `limit` gives the furthest offset that a span may reach. */
  constructor(
    private readonly cursor: Cursor,
    private readonly blocks: Blocks,
    private readonly limit: (from: number, reach: number) => number,
  ) {}

  reset(): void {
    this.open = {};
  }

  /** Returns where the run at `at` ends, NOT_FOUND if there is none, or WAIT. */
  read(at: number): number {
    const { cursor, blocks } = this;
    const { text, base } = cursor;
    const mark = text[at];
    const end = cursor.skip(RUN, at);
    if (end === at) return NOT_FOUND;
    if (cursor.lacks(end)) return WAIT;
    const length = end - at;
    const before = at > 0 ? classAt(text, at - 1) : SPACE;
    const after = end < text.length ? classAt(text, end) : SPACE;
    this.open[mark] ??= [];
    const open = this.open[mark];
    const inner = open.at(-1);
    const mayClose = inner !== undefined && !isWhite(before) && !(mark === "_" && isWordClass(after));
    const mayOpen =
      !isWhite(after) &&
      !(isWordClass(before) && (mark === "_" || (!isWordClass(after) && (length === 1 || mayClose))));
    const nests = before === OPEN_BRACKET || (length !== inner && length < BOLD_ITALIC && inner !== BOLD_ITALIC);
    const opens = mayOpen && (!mayClose || nests) && this.isClosed(at, end, before, after);
    if (opens === undefined) return WAIT;
    if (opens) {
      open.push(length);
      blocks.opener(base + at);
      return end;
    }
    let closed = 0;
    while (mayClose && closed < length && open.length > 0) {
      const own = open.pop() as number;
      if (own > length - closed) open.push(own - (length - closed));
      closed = Math.min(length, closed + own);
    }
    if (closed > 0) blocks.closer(base + at + closed);
    blocks.text(text.slice(at + closed, end), base + at + closed, base + end);
    return end;
  }

  /** Undefined while that depends on text still to come. */
  private isClosed(at: number, end: number, before: number, after: number): boolean | undefined {
    const { cursor } = this;
    const isSingle = end - at === 1;
    if (isSingle && cursor.text[at] === "~") return false;
    // A stream should not wait for the end of whole sentences in bold. It must for "**kwargs" and "2**8".
    if (!isSingle && !isWordClass(before) && after !== LOWER && after !== DIGIT && cursor.text[end] !== "/")
      return true;
    const close = cursor.settle(cursor.next(CLOSERS[cursor.text[at]], end), this.limit(at, MAX_EMPHASIS));
    return close === WAIT ? undefined : close !== NOT_FOUND;
  }
}
