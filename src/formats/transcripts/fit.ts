import { badInput } from "../../errors.js";
import { endsInTerminal } from "../../language/marks.js";
import { countWords } from "../../language/spacing.js";
import { REMEDIES } from "../../remedies.js";

// A format must account for a whole file. What stands above a header or a first cue is dropped, so it must be a title.

const MAX_TITLE_LINES = 3;
const MAX_TITLE_LENGTH = 120;
const COMMENT = /^(?:#|;|\/\/|[-=*_]{3})/;
/** As in "Recorded: 3 May". */
const FIELD = /^[^:=\s]{1,30}(?: [^:=\s]{1,30}){0,2} ?[:=][\s,;]*\S/;
/** A title may be a question, or end in an abbreviation such as "Inc.". */
const ENDS_AS_TITLE = /(?:[?!？！]|\s\p{Lu}\p{Ll}{1,2}\.)$/u;
/** The words of a field, or of a title that ends in a mark. */
const MAX_SHORT_WORDS = 5;
/** A first line that was damaged still shows its times. */
const TIMED = /\[\s*(?:\d+:)+\d\d[.,]\d|\d\s*-->\s*\d/;
/** A spreadsheet pads a title with empty cells. */
const PADDING = /^[\s"]+|[\s,;"]{1,200}$/g;

/** The index of the first line that is no part of a title, or -1. */
function firstOfText(lines: readonly string[]): number {
  let count = 0;
  return lines.findIndex((padded) => {
    const line = padded.replace(PADDING, "");
    if (line === "") return false;
    if (line.length > MAX_TITLE_LENGTH || TIMED.test(line)) return !COMMENT.test(line);
    if (COMMENT.test(line)) return false;
    const isShort = countWords(line) <= MAX_SHORT_WORDS;
    if (endsInTerminal(line) && !(count === 0 && isShort && ENDS_AS_TITLE.test(line))) return true;
    return !(isShort && FIELD.test(line)) && ++count > MAX_TITLE_LINES;
  });
}

export const isTitle = (lines: readonly string[]): boolean => firstOfText(lines) < 0;

/** `lines` are the file's first, and `below` names what follows them. */
export function checkTitle(lines: readonly string[], below: string): void {
  const index = firstOfText(lines);
  if (index >= 0)
    throw badInput(
      `line ${index + 1}: this text stands above ${below} and would be lost; remove it, or ${REMEDIES.readAsText} if the file is prose`,
    );
}

/** The share of a file that must fit a format. */
const MOST = 2 / 3;

const weight = (lines: readonly string[]): number => lines.reduce((sum, line) => sum + line.trim().length, 0);

/** Whether most of a file's text is in lines that fit. A title above the first of them does not count against it. */
export function mostlyFits(lines: readonly string[], fits: (line: string, index: number) => boolean): boolean {
  const fitting = lines.map(fits);
  const first = fitting.indexOf(true);
  if (first < 0) return false;
  const counted = isTitle(lines.slice(0, first)) ? lines.slice(first) : lines;
  return weight(lines.filter((_, i) => fitting[i])) >= MOST * weight(counted);
}
