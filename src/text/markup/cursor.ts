import { isHighSurrogate } from "../characters.js";

/** Returned by a look ahead that needs text which has not come yet. */
export const WAIT = -2;
export const NOT_FOUND = -1;

/** A position in a text that is still arriving. Offsets are into `text`; add `base` for the whole stream. */
export class Cursor {
  text = "";
  at = 0;
  final = false;
  private held = "";
  private readonly found = new Map<RegExp, { from: number; index: number }>();

  constructor(public base: number) {}

  append(piece: string, final: boolean): void {
    // One character is kept behind the cursor, for rules that look back.
    const dropped = Math.max(0, this.at - 1);
    const text = this.text === "" && this.held === "" ? piece : [this.text.slice(dropped), this.held, piece].join("");
    this.held = !final && isHighSurrogate(text.charCodeAt(text.length - 1)) ? text.slice(-1) : "";
    this.text = this.held ? text.slice(0, -1) : text;
    this.base += dropped;
    this.at -= dropped;
    this.final = final;
    this.found.clear();
  }

  /** Whether the character at `index` is still to come. */
  lacks(index: number): boolean {
    return index >= this.text.length && !this.final;
  }

  /** Where the next line starts, for the line end at `at`. */
  pastLineEnd(at: number): number {
    return at + (this.text[at] === "\r" && this.text[at + 1] === "\n" ? 2 : 1);
  }

  /** Where a sticky pattern that always matches ends. */
  skip(pattern: RegExp, from: number): number {
    pattern.lastIndex = from;
    return pattern.test(this.text) ? pattern.lastIndex : from;
  }

  /** The next match of a global pattern, or Infinity. Answers are kept, so that no stretch is searched twice. */
  next(pattern: RegExp, from: number): number {
    const known = this.found.get(pattern);
    if (known && known.from <= from && from <= known.index) return known.index;
    pattern.lastIndex = from;
    const index = pattern.exec(this.text)?.index ?? Number.POSITIVE_INFINITY;
    this.found.set(pattern, { from, index });
    return index;
  }

  /** Judges a search that stopped at `index` and may not reach `limit`. A match needs one more character after it. */
  settle(index: number, limit: number): number {
    if (index < limit) return this.lacks(index + 1) ? WAIT : index;
    return this.lacks(limit) ? WAIT : NOT_FOUND;
  }
}
