import { runsOf } from "../lists.js";
import { plainText } from "../text/plain.js";
import type { Sentence } from "../text/sentence.js";
import { type Line, linesOf, trimmedSpan } from "./lines.js";
import { headingOf, type Outliner, type Passage, Seam, type Span, seamIn } from "./passage.js";
import { tableRowsIn } from "./plain-tables.js";

const UNDERLINE = /^([-=~^"'*+#_`─━═])\1{2,}$/;
/** A notice may have a column of these marks down each side. */
const BOXED = /^([*#]) (.*) \1$/;
const MAX_TITLE = 200;
/** An underline that is as long as its title, give or take this, was surely drawn for it. */
const LENGTH_TOLERANCE = 2;
/** A rule of up to this many marks may match a name above it by chance. */
const SHORT_RULE = 4;
const ENDS_AS_PROSE = /[.,;:!。]$/;
const OPENS_ITEM = /^(?:[-*+•]|\(?(?:\d{1,3}|[a-z])[.)])\s/;

function bareText(line: Line | undefined): string {
  const text = line?.text.trim() ?? "";
  return BOXED.exec(text)?.[2].trim() ?? text;
}

/** Whether a row of marks underlines a title. It may also be a rule below a signature, a fence, or a part of code. */
function underlines(line: Line, title: string, above: string): boolean {
  const marks = bareText(line);
  if (title.length > MAX_TITLE || !/[\p{L}\p{N}]/u.test(title) || marks === "```" || marks === '"""') return false;
  if (above === marks) return true;
  if (/^\s/.test(line.text) && !/[-=]/.test(marks[0])) return false;
  const isMeasured = Math.abs(title.length - marks.length) <= LENGTH_TOLERANCE;
  if (above !== "") return isMeasured && marks.length > SHORT_RULE;
  return isMeasured || (!ENDS_AS_PROSE.test(title) && marks[0] !== "_" && marks !== "~~~");
}

/** The underlined lines of a paragraph. Each new way to underline is a level deeper, and `styles` lists those met. */
function headingsIn(text: string, paragraph: readonly Line[], styles: string[]): Passage[] {
  const headings: Passage[] = [];
  for (let [at, free] = [1, 0]; at < paragraph.length; at++) {
    const underline = bareText(paragraph[at]);
    if (at === free || !UNDERLINE.test(underline)) continue;
    const [above, title] = [at - 2 < free ? "" : bareText(paragraph[at - 2]), bareText(paragraph[at - 1])];
    const hasOverline = above === underline;
    if (!underlines(paragraph[at], title, above)) continue;
    const style = `${hasOverline}${underline[0]}`;
    if (!styles.includes(style)) styles.push(style);
    const span = trimmedSpan(text, { start: paragraph[at - (hasOverline ? 2 : 1)].start, end: paragraph[at].end });
    headings.push({
      kind: "heading",
      ...span,
      seam: Seam.heading,
      heading: headingOf(title, styles.indexOf(style) + 1),
    });
    free = at + 1;
  }
  return headings;
}

/** The headings and tables of a text. */
function* structureOf(text: string): Generator<Passage> {
  const styles: string[] = [];
  const lines = linesOf(text, { start: 0, end: text.length });
  for (let paragraph: Line[] = [], step = lines.next(); ; step = lines.next()) {
    if (!step.done && step.value.text.trim() !== "") {
      paragraph.push(step.value);
      continue;
    }
    const rows = tableRowsIn(text, paragraph);
    const inRows = new Set(rows.flatMap(({ pieces = [] }) => pieces.map(({ start }) => start)));
    const isInTable = (line: Line): boolean => inRows.has(trimmedSpan(text, line).start);
    const rest = runsOf(paragraph, (a, b) => isInTable(a) === isInTable(b)).filter(([line]) => !isInTable(line));
    yield* [...rows, ...rest.flatMap((own) => headingsIn(text, own, styles))].sort((a, b) => a.start - b.start);
    if (step.done) return;
    paragraph = [];
  }
}

export const outlinePlain: Outliner = (text, settings) => {
  const passages: Passage[] = [];
  const addProse = (span: Span): void => {
    const { start, end } = trimmedSpan(text, span);
    if (start >= end) return;
    const before = passages.at(-1);
    const seam = before?.kind === "row" ? Seam.paragraph : seamIn(text, before, start);
    const isItem = seam === Seam.sentence ? before?.kind === "item" : OPENS_ITEM.test(text.slice(start, end));
    passages.push({ kind: isItem ? "item" : "prose", start, end, seam });
  };
  const structure = structureOf(text);
  let next = structure.next();
  // Where the model's sentences reach into a heading or a table, they are cut short.
  const sentences: Sentence[] = [];
  plainText.read(text, settings, sentences);
  for (const { start, end } of sentences) {
    const from = (): number => Math.max(start, passages.at(-1)?.end ?? 0);
    for (; !next.done && next.value.start < end; next = structure.next()) {
      addProse({ start: from(), end: next.value.start });
      passages.push(next.value);
    }
    addProse({ start: from(), end });
  }
  return passages;
};
