import type { Cursor } from "../text/markup/cursor.js";
import { LINE_END } from "../text/markup/markdown-lines.js";

/** How far a voice looks for markup to close. With the word after it, no sentence waits for more than about 120. */
const REACH = 100;

/** The text that may be searched from an offset: the rest of its line, up to the reach. */
export interface Ahead {
  readonly text: string;
  /** Whether more of it may come. */
  readonly isOpen: boolean;
  /** Whether the line ends with it. */
  readonly endsLine: boolean;
}

export function ahead(cursor: Cursor, at: number, reach = REACH): Ahead {
  const lineEnd = Math.min(cursor.next(LINE_END, at), cursor.text.length);
  const end = Math.min(lineEnd, at + reach);
  const isOpen = cursor.lacks(end);
  return { text: cursor.text.slice(at, end), isOpen, endsLine: !isOpen && end === lineEnd };
}

/** A part that is left out, and that ends at a mark which may be far away. */
export interface FarEnd {
  /** In lower case. */
  readonly closer: string;
  /** If the mark never comes, the part ends with its line or its paragraph. */
  readonly endsWith?: "line" | "paragraph";
}
