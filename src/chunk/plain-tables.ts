import { runsOf } from "../lists.js";
import { type Line, trimmedSpan } from "./lines.js";
import { added, type Passage, Seam } from "./passage.js";
import { sourceRun, squeezedRow, squeezedRule } from "./runs.js";

const RULE_MARKS = /^[\s+|:=-]+$/;
const COLUMN_EDGE = /[-=]{2}:?(?: *[+|] *| +):?[-=]{2}|^\s*[+|][ :]*[-=]{3}/;

/** Whether a line rules off columns, as `+---+---+`, `--- | ---` and `=== ===` do. */
const isRule = ({ text }: Line): boolean => RULE_MARKS.test(text) && COLUMN_EDGE.test(text.replace(/ {2,}/g, " "));

/** `lines` are a table from its first line to its last, and the rules among them stay with the row above. */
function rowsOf(text: string, lines: readonly Line[]): Passage[] {
  const bands = runsOf(lines, (a, b) => !isRule(a) || isRule(b) || a === lines[0]);
  // Where every row has a rule under it, a row may have several lines.
  const isRuled = bands.length > 2 && isRule(lines[0]) && isRule(lines[lines.length - 1]);
  const [headerLines, ...rows] = isRuled ? bands : [bands[0], ...runsOf(bands.slice(1).flat(), (_, b) => isRule(b))];
  const hasBars = lines.some((line) => line.text.includes("|"));
  const passageOf = (own: readonly Line[], isHeader: boolean): Passage => {
    const shown = own.filter((line, i) => !isRule(line) || (isHeader && i > 0 && rows.length > 0));
    const runs = shown.flatMap((line, i) => {
      const run = sourceRun(text, trimmedSpan(text, line));
      const squeezed = !hasBars ? [run] : isRule(line) ? [squeezedRule(run)] : squeezedRow(run);
      return i === 0 ? squeezed : [added("\n", run.start), ...squeezed];
    });
    return {
      ...{ kind: "row", runs, ...trimmedSpan(text, { start: own[0].start, end: own[own.length - 1].end }) },
      seam: isHeader ? Seam.paragraph : Seam.line,
      gap: isHeader ? "\n\n" : "\n",
      pieces: own.map((line) => ({ ...trimmedSpan(text, line), seam: isRule(line) ? Seam.bound : Seam.sentence })),
    };
  };
  const header = [{ ...passageOf(headerLines, true), leads: rows.length > 0 }];
  return [...header, ...rows.map((row) => ({ ...passageOf(row, false), header }))];
}

/** The rows of the tables that are drawn in a paragraph of plain text. */
export function tableRowsIn(text: string, paragraph: readonly Line[]): Passage[] {
  const tables: Passage[][] = [];
  for (let [at, free] = [0, 0]; at < paragraph.length; at++) {
    const rule = paragraph[at];
    if (!isRule(rule)) continue;
    const isTop =
      at === free ||
      rule.text.trimStart()[0] === "+" ||
      (at + 2 < paragraph.length && isRule(paragraph[at + 2]) && !rule.text.includes("|"));
    const columnEdge = /[+|]/.test(rule.text) ? /\|/ : / {2}\S|\t/;
    let end = at + 1;
    while (end < paragraph.length && (columnEdge.test(paragraph[end].text) || isRule(paragraph[end]))) end++;
    const lines = paragraph.slice(isTop ? at : at - 1, end);
    if (end > at + 1 && !lines.every(isRule)) tables.push(rowsOf(text, lines));
    [at, free] = [end - 1, end];
  }
  return tables.flat();
}
