import type { Sign } from "../../detection.js";
import type { Reading } from "./entries.js";

/** The start of a file, as a reader's `detect` sees it. */
export interface Head {
  /** Without a byte-order mark or leading white space. Its last line may be cut. */
  readonly text: string;
  readonly lines: readonly string[];
  /** Empty if it is not known. */
  readonly fileName: string;
}

/** What a reader makes of a whole file. */
export interface FileReading extends Pick<Reading, "words" | "language"> {
  /** The format that was found, where a reader knows several. */
  readonly format?: string;
}

/** A row of the table in readers.ts. */
export interface TranscriptReader {
  /** What `--from` and the `format` option call it. */
  readonly name: string;
  /** Files of one name with these endings may be copies of one recording. */
  readonly endings: readonly string[];
  /** Whether its endings are also those of files that are no transcripts, and so prove nothing. */
  readonly sharesEndings?: boolean;
  /** A format without this is read only when it is named, or by its ending. */
  detect?(head: Head): Sign | undefined;
  /** Matches about once a word, so that a file past the limit is refused unread. Most formats need only `usualWordSign`. */
  readonly wordSign?: RegExp;
  read(text: string): FileReading;
}
