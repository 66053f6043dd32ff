import { parse } from "csv-parse/browser/esm/sync";
import { badInput } from "../../errors.js";
import { countWords } from "../../language/spacing.js";
import { runsOf } from "../../lists.js";
import { sameTrack } from "../../speech/words.js";
import { linesAbove, linesOf, parseSeconds } from "../lines.js";
import { type Entry, inLikelySeconds, type Reading } from "./entries.js";
import { checkTitle, mostlyFits } from "./fit.js";
import { attachClosers } from "./lone-marks.js";
import { joinPieces, wholeWords } from "./pieces.js";
import type { Head, TranscriptReader } from "./reader.js";
import { wordsOfSegments } from "./segments.js";
import { areTokens } from "./spacing-habits.js";
import { findHeader } from "./table-header.js";
import { byTrack } from "./tracks.js";

const MAX_TITLE_LINES = 30;
/** A word may be two Han characters, or a name in two parts. */
const WORDS_IN_A_ROW = 2;
const ROW_OR_WORD = /^[^\r\n]|\p{L} (?=\p{Ll})/gmu;
const TSV_QUOTE = /(?<=^|\t)"|"(?=\t|$)/gm;
const QUOTED_TSV_CELL = /(?<=^|\t)"[^\t]{1,2000}?"(?=\t|$)/gm;

/** A CSV or TSV of words or phrases, with a header. */
function readTable(text: string): Reading {
  const lines = linesAbove(text, MAX_TITLE_LINES + 1);
  const header = findHeader(lines, true) ?? findHeader(lines, false);
  if (!header)
    throw badInput('the table needs a header with a "word" column, and may have "start", "end" and "speaker"');
  const { columns, names, delimiter } = header;
  checkTitle(lines.slice(0, header.line), "the table's header");
  let rows: { record: string[]; line: number }[];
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
      on_record: (record: string[], info: { lines: number }) => ({ record, line: header.line + 1 + info.lines }),
      trim: delimiter !== "\t",
    };
    rows = parse(
      linesOf(text)
        .slice(header.line + 1)
        .join("\n"),
      options as object,
    ) as unknown as typeof rows;
  } catch (error) {
    throw badInput(`the table is broken or cut off: ${(error as Error).message.split("\n")[0].slice(0, 120)}`);
  }

  const spans = rows.flatMap(({ record, line }) => {
    const cell = (column: number): string | undefined => record[column]?.trim() || undefined;
    if (record.slice(names.length).some((extra) => extra.trim()))
      throw badInput(`line ${line}: more fields than the header has; quote any that hold "${delimiter}"`);
    const [word, speaker, recording, channel] = [columns.word, columns.speaker, columns.recording, columns.channel].map(
      cell,
    );
    if (
      record.length < names.findLastIndex(Boolean) + 1 &&
      record.some((own) => own.trim()) &&
      line === rows.at(-1)?.line &&
      !/[\r\n]$/.test(text)
    ) {
      throw badInput(`line ${line}: fewer fields than the header has; is the file cut off?`);
    }
    // A recogniser's token may be a space alone.
    const isEmpty = word === undefined && (record[columns.word] !== " " || cell(columns.start) === undefined);
    if (
      isEmpty ||
      (word === record[columns.word] &&
        !/^\d/.test(cell(columns.start) ?? "") &&
        findHeader([record.join(delimiter)], true))
    )
      return [];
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
    return [{ word: record[columns.word], start, end: last, speaker, recording, channel }];
  });

  rows.length = 0;
  const read = readerOfRows(spans);
  return { words: runsOf(byTrack(inLikelySeconds(spans)), sameTrack).flatMap(read) };
}

/** A row holds a token, a word or a phrase. */
function readerOfRows(rows: readonly Entry[]): (track: Entry[]) => Entry[] {
  if (areTokens(rows)) return joinPieces;
  const arePhrases = rows.filter(({ word }) => countWords(word) > WORDS_IN_A_ROW).length > rows.length / 2;
  return arePhrases ? (track) => attachClosers(wordsOfSegments(track)) : wholeWords;
}

/** Column names may stand in prose, so the lines below them must be rows. */
function isTable({ lines, fileName }: Head): boolean {
  const header = findHeader(lines.slice(0, MAX_TITLE_LINES), true);
  if (!header || /\.[ct]sv$/i.test(fileName)) return header !== undefined;
  const { delimiter, columns } = header;
  const leastFields = Math.max(columns.word, columns.start, columns.speaker) + 1;
  let isQuoted = false;
  const fitting = lines.map((line, i) => {
    if (i <= header.line) return i === header.line;
    const goesOn = isQuoted;
    if (delimiter !== "\t" || goesOn || line.includes('\t"')) isQuoted = goesOn !== (line.split('"').length % 2 === 0);
    // Prose has commas too, but a space after each and no times between them.
    const fields = line.split(delimiter);
    const isRow =
      fields.some((field) => !Number.isNaN(parseSeconds(field.replaceAll('"', "")))) ||
      columns.start < 0 ||
      !line.includes(" ");
    return goesOn || isQuoted || (fields.length >= leastFields && isRow);
  });
  const hasRows = fitting.lastIndexOf(true) > header.line || lines.filter((line) => line.trim()).length === 1;
  return hasRows && mostlyFits(lines, (_, i) => fitting[i]);
}

export const csvReader: TranscriptReader = {
  name: "csv",
  endings: [".csv"],
  sharesEndings: true,
  detect: (head) => (isTable(head) ? "line" : undefined),
  wordSign: ROW_OR_WORD,
  read: readTable,
};

/** The header tells the delimiter, so this is only another name. */
export const tsvReader: TranscriptReader = {
  name: "tsv",
  endings: [".tsv"],
  sharesEndings: true,
  wordSign: ROW_OR_WORD,
  read: readTable,
};
