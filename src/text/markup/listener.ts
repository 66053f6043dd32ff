import type { Sentence } from "../sentence.js";
import type { Verbatim } from "./verbatim.js";

/** What a reader knows of a sentence's block, beyond the sentence's own fields. */
export interface BlockDetails {
  /** Markdown: the level of a heading, from 1. */
  readonly level?: number;
  /** Markdown: the code, formula, front matter or import that the sentence is. */
  readonly verbatim?: Verbatim;
  /** Markdown: the kind of note that the line opens, such as "warning". */
  readonly admonition?: string;
}

/** Hears the structure that a reader meets, in the order of the source. Hidden parts of a page are not reported. */
export interface MarkupListener {
  startTag(name: string, attributes: ReadonlyMap<string, string>): void;
  endTag(name: string): void;
  text(visible: string, start: number, end: number): void;
  sentence(sentence: Sentence, opensBlock: boolean, details: BlockDetails | undefined): void;
}
