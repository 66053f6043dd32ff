import type { Sign } from "../../detection.js";
import type { Reading } from "./entries.js";

/** The start of a file, as a reader's `detect` sees it. */
export interface Head {
  /** Without a byte-order mark or leading white space. Its last line may be cut. */
  readonly text: string;
  /** Its first few lines that are not blank, where a header stands below any title. */
  readonly top: string;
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
  /** A format without this is read only when it is named. */
  detect?(head: Head): Sign | undefined;
  read(text: string): FileReading;
}
