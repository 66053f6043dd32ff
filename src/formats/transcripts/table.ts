import { parse } from "csv-parse/browser/esm/sync";
import { badInput } from "../../errors.js";
import { linesOf, parseSeconds } from "../lines.js";
import { type Entry, inSeconds, phrase, type Reading, seemMilliseconds } from "./entries.js";
import type { TranscriptReader } from "./reader.js";
import { findHeader } from "./table-header.js";
import { byTrack } from "./tracks.js";

const MAX_TITLE_LINES = 30;
const TSV_QUOTE = /(?<=^|\t)"|"(?=\t|$)/gm;
const QUOTED_TSV_CELL = /(?<=^|\t)"[^\t]{1,2000}?"(?=\t|$)/gm;

/** A CSV or TSV of words or phrases, with a header. */
function readTable(text: string): Reading {
  const lines = linesOf(text);
  const header =
    findHeader(lines.slice(0, MAX_TITLE_LINES), true) ?? findHeader(lines.slice(0, MAX_TITLE_LINES), false);
  if (!header)
    throw badInput('the table needs a header with a "word" column, and may have "start", "end" and "speaker"');
  const { columns, names, delimiter } = header;
  let rows: { record: string[]; info: { lines: number } }[];
  try {
    // Tab-separated files are seldom quoted, and then a quotation mark is text.
    const quote =
      delimiter !== "\t" || text.match(TSV_QUOTE)?.length === 2 * (text.match(QUOTED_TSV_CELL)?.length ?? -1);
    const options = {
      delimiter,
      quote,
      // whisper.cpp escapes a quotation mark with a backslash.
      escape: /\\"[^,;\t\r\n]/.test(text) ? "\\" : '"',
      relax_quotes: true,
      relax_column_count: true,
      info: true,
      trim: delimiter !== "\t",
    };
    rows = parse(lines.slice(header.line + 1).join("\n"), options) as unknown as typeof rows;
  } catch (error) {
    throw badInput(`the table is broken or cut off: ${(error as Error).message.split("\n")[0].slice(0, 120)}`);
  }

  const spans = rows.flatMap(({ record, info }) => {
    const line = header.line + 1 + info.lines;
    const cell = (column: number): string | undefined => record[column]?.trim() || undefined;
    if (record.slice(names.length).some((extra) => extra.trim()))
      throw badInput(`line ${line}: more fields than the header has; quote any that hold "${delimiter}"`);
    const [word, speaker, recording, channel] = [columns.word, columns.speaker, columns.recording, columns.channel].map(
      cell,
    );
    if (
      record.length < names.findLastIndex(Boolean) + 1 &&
      record.some((own) => own.trim()) &&
      info.lines === rows.at(-1)?.info.lines &&
      !/[\r\n]$/.test(text)
    ) {
      throw badInput(`line ${line}: fewer fields than the header has; is the file cut off?`);
    }
    if (word === undefined || (word === record[columns.word] && findHeader([record.join(delimiter)], true))) return [];
    const [start, end, duration] = [columns.start, columns.end, columns.duration].map((column) => {
      const written = cell(column);
      if (written === undefined || /^(na|n\/a|nan|null|none|-)$/i.test(written)) return undefined;
      const time = parseSeconds(written) / (/ms(ec)?$|milli/.test(names[column]) ? 1000 : 1);
      if (Number.isNaN(time)) throw badInput(`line ${line}: "${written}" is not a time; write seconds, as in 1.25`);
      return time;
    });
    const last = end ?? (start === undefined || duration === undefined ? undefined : start + duration);
    if (start !== undefined && last !== undefined && last < start)
      throw badInput(`line ${line}: the word ends before it starts; check the order of the columns`);
    return [{ word, start, end: last, speaker, recording, channel }];
  });

  const words = (seemMilliseconds(spans) ? spans.map(inSeconds) : spans).flatMap(
    ({ word, start, end, ...labels }): Entry[] =>
      (/\s/.test(word) ? phrase(word, start, end) : [{ word, start, end }]).map((entry) => ({ ...entry, ...labels })),
  );
  return { words: byTrack(words) };
}

export const csvReader: TranscriptReader = {
  name: "csv",
  endings: [".csv"],
  detect: ({ text }) => (findHeader(linesOf(text).slice(0, MAX_TITLE_LINES), true) ? "line" : undefined),
  read: readTable,
};

/** The header tells the delimiter, so this is only another name. */
export const tsvReader: TranscriptReader = { name: "tsv", endings: [".tsv"], read: readTable };
