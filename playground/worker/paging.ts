import type { Direction, Page, Row, ShownRow } from "../protocol.js";
import { directionOf } from "./direction.js";
import type { Listing } from "./listing.js";

/** What a browser draws without a noticeable wait. */
const PAGE = { rows: 100, characters: 20_000, gapsInRow: 1500 };

function pageStarts(lengths: readonly number[]): number[] {
  const starts = [0];
  let characters = 0;
  lengths.forEach((length, row) => {
    const rows = row - starts[starts.length - 1];
    if (rows === PAGE.rows || (rows > 0 && characters + length > PAGE.characters)) {
      starts.push(row);
      characters = 0;
    }
    characters += length;
  });
  return starts;
}

function shown(row: Row, ofDocument: Direction): ShownRow {
  const length = Math.min(row.text.length, PAGE.characters, row.gaps?.[PAGE.gapsInRow]?.offset ?? PAGE.characters);
  return {
    ...row,
    text: row.text.slice(0, length),
    gaps: row.gaps?.filter(({ offset }) => offset <= length),
    omitted: row.text.length - length,
    direction: directionOf(row.text, ofDocument),
  };
}

/** A page past the end gives the last one. */
export function pageOf({ lengths, slice, direction, write: _, ...about }: Listing, wanted: number): Page {
  const starts = pageStarts(lengths);
  const number = Math.min(wanted, starts.length - 1);
  const { rows, reply } = slice(starts[number], starts[number + 1] ?? lengths.length);
  return {
    ...{ ...about, number, reply, rowCount: lengths.length, pageCount: starts.length, firstRow: starts[number] },
    rows: rows.map((row) => shown(row, direction)),
  };
}
