import { tooLarge } from "../errors.js";
import { type Cursor, WAIT } from "../text/markup/cursor.js";
import type { FarEnd } from "./reach.js";
import type { OmittedKind, Script } from "./script.js";

/** A part that is kept for a caller's function may have no more characters. */
const MAX_KEPT = 2 ** 24;
const MAYBE_END = /[\\$<\r\n-]/g;
const BLANK_LINE = /^(?:\r\n|\r(?!\n)|\n)[ \t]{0,40}[\r\n]/;
/** Enough for the longest closer, and for a blank line. */
const END_LENGTH = 48;

interface Omitted {
  /** A comment has none. */
  readonly kind?: OmittedKind;
  readonly isInline: boolean;
  readonly far?: FarEnd;
  /** Offsets into the reply: where it starts, and how far `source` has it. */
  readonly start: number;
  kept: number;
  source: string;
}

/** Follows the part of a reply that is being left out. Offsets are the cursor's. */
export class Omissions {
  private part?: Omitted;

  constructor(
    private readonly cursor: Cursor,
    private readonly script: Script,
  ) {}

  get kind(): OmittedKind | undefined {
    return this.part?.kind;
  }

  /** Set if the part ends at a mark, and not by the look of its lines. */
  get far(): FarEnd | undefined {
    return this.part?.far;
  }

  /** The part's opening runs from `from` to `to`. */
  start(kind: OmittedKind | undefined, from: number, to: number, isInline: boolean, far?: FarEnd): void {
    const { base } = this.cursor;
    this.part = { kind, isInline, far, start: base + from, kept: base + from, source: "" };
    if (kind) this.script.startOmitted(kind, base + from, base + to, isInline);
  }

  /** Keeps the part's source up to an offset, before the cursor forgets it. */
  keep(to: number): void {
    const { part, cursor } = this;
    if (!part?.kind || !this.script.needsSource(part.kind)) return;
    part.source += cursor.text.slice(part.kept - cursor.base, to);
    part.kept = cursor.base + to;
    if (part.source.length > MAX_KEPT)
      throw tooLarge(`the ${part.kind} at offset ${part.start} has over ${MAX_KEPT} characters`);
  }

  end(at: number): void {
    this.keep(at);
    const { part } = this;
    this.part = undefined;
    if (part?.kind) this.script.endOmitted(part.kind, part.source.trimEnd(), part.start, part.isInline);
  }

  /** Reads on towards the mark that ends the part. Returns how far it came, or WAIT. */
  seekEnd(at: number, { closer, endsWith }: FarEnd): number {
    const { cursor } = this;
    const next = Math.min(cursor.next(MAYBE_END, at), cursor.text.length);
    if (next > at) return next;
    const text = cursor.text.slice(at, at + END_LENGTH).toLowerCase();
    const isLineEnd = text[0] === "\r" || text[0] === "\n";
    if (text.startsWith(closer) || (isLineEnd && (endsWith === "line" || (endsWith && BLANK_LINE.test(text))))) {
      const end = isLineEnd ? at : at + closer.length;
      this.end(end);
      return end;
    }
    const mayEnd = isLineEnd ? endsWith && text.trim() === "" : closer.startsWith(text);
    return mayEnd && cursor.lacks(at + END_LENGTH) ? WAIT : at + 1;
  }
}
