import type { Direction, DownloadFormat, Page, Row } from "../protocol.js";

/** All the results of one job, from which pages and files are made. */
export interface Listing
  extends Pick<Page, "view" | "isTranscript" | "description" | "warnings" | "threshold" | "downloads"> {
  readonly direction: Direction;
  /** The length of each row's text. */
  readonly lengths: readonly number[];
  /** Reasons are worked out only for the rows that are asked for. */
  slice(from: number, to: number): { readonly rows: readonly Row[]; readonly reply?: string };
  write(format: DownloadFormat): string;
}

/** The parts of a listing that depend on the view. */
export type Rows = Pick<Listing, "lengths" | "slice" | "write">;

export const rowsOf = (rows: readonly Row[]): Pick<Rows, "lengths" | "slice"> => ({
  lengths: rows.map(({ text }) => text.length),
  slice: (from, to) => ({ rows: rows.slice(from, to) }),
});
