import type { SplitSettings } from "../text/splitter.js";

export interface Span {
  readonly start: number;
  readonly end: number;
}

/** How good a place to cut is. The higher, the better. */
export const Seam = {
  /** After a heading, a table's header or a line that introduces what follows. */
  bound: 0,
  inSentence: 1,
  codeLine: 1.25,
  codeParagraph: 1.5,
  /** A blank line before code that is not indented. */
  codeTopLevel: 1.75,
  sentence: 2,
  line: 3,
  paragraph: 4,
  heading: 5,
} as const;

export interface Piece extends Span {
  /** The seam before it. */
  readonly seam: number;
}

/** Text that `content` shows, and the source that it stands for. Text that is added has an empty span. */
export interface Run extends Span {
  readonly text: string;
}

export const added = (text: string, at: number): Run => ({ text, start: at, end: at });

/** What every piece of some passages needs around it: a fence, a table's header or a speaker's name. */
export interface Frame {
  /** The fullest first. */
  readonly openings: readonly string[];
  readonly closing: string;
}

export interface Heading {
  readonly title: string;
  readonly level: number;
}

/** A longer line is prose that is marked up as a heading, and no chunk repeats it. */
const MAX_TITLE = 500;

export function headingOf(text: string, level: number): Heading | undefined {
  const title = text.length > MAX_TITLE ? "" : text.replace(/\s+/g, " ").trim();
  return title === "" ? undefined : { title, level };
}

/** A stretch of a document that is cut only if it does not fit: a sentence, a heading, a row or a block of code. */
export interface Passage extends Piece {
  /** An item is a sentence in a list. What is silent has nothing to embed: an import, a rule, a page's menu. */
  readonly kind: "prose" | "item" | "heading" | "row" | "code" | "speech" | "silent";
  /** The section that it opens. A silent passage may hold the document's title. */
  readonly heading?: Heading;
  /** Whether it is a label for what follows, as a table's caption is. */
  readonly leads?: boolean;
  /** Where to cut it first. */
  readonly pieces?: readonly Piece[];
  /** For a row below a header, the header's rows. All rows of a table share the array. */
  readonly header?: readonly Passage[];
  readonly frame?: Frame;
  /** What `content` shows, if that is not the source, and what it shows before. */
  readonly runs?: readonly Run[];
  readonly gap?: string;
}

/** Finds the passages of a document in one format, in order. */
export type Outliner = (text: string, settings: SplitSettings) => Passage[];

/** The seam in the white space between two passages. */
export function seamIn(text: string, before: Span | undefined, start: number): number {
  const between = text.slice(before?.end ?? 0, start);
  if (/\n[ \t\r]*\n|\r[ \t]*\r/.test(between)) return Seam.paragraph;
  return /[\r\n]/.test(between) ? Seam.line : Seam.sentence;
}
