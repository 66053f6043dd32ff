import type { Sign } from "../../detection.js";
import type { CorpusDocument } from "./document.js";

export interface CorpusReadingOptions {
  readonly language?: string;
  /** CoNLL-U: take tags from the XPOS column. */
  readonly fineTags?: boolean;
}

/** A row of the table in read.ts. */
export interface CorpusReader<Name extends string = string> {
  /** What `--from` and the `format` option call it. */
  readonly name: Name;
  /** `head` is the start of `text`, without leading white space. A format without this is read only when it is named. */
  detect?(head: string, text: string): Sign | undefined;
  read(text: string, options: CorpusReadingOptions): CorpusDocument[];
}
