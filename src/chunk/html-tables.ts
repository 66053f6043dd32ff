import {
  type Element,
  elementOf,
  holding,
  isCell,
  isHeadingElement,
  nearest,
  type Page,
  type PageSentence,
} from "./page.js";
import { added, type Passage, type Run, Seam } from "./passage.js";
import { replaceIn, textOf, trimmed } from "./runs.js";

/** A cell covers no more columns than this. */
const MAX_COLUMNS = 64;
/** A cell that covers several rows is repeated in each, if it has no more characters than this. */
const MAX_REPEATED = 100;

/** A fragment of a page may have rows and no table around them. */
const isTable = ({ name, parent, children }: Element): boolean =>
  name === "table" || (parent?.name !== "table" && children.some((child) => child.name === "tr"));
const spanOf = (written: string | undefined): number => Math.max(1, Number.parseInt(written ?? "", 10) || 1);

const rowsOf = (table: Element): Element[] =>
  table.children.flatMap((child) => (child.name === "tr" ? child : child.children.filter(({ name }) => name === "tr")));

/** The rows at a table's top that name its columns. Empty cells, as in a corner, say nothing either way. */
function headerRowsOf(table: Element, hasText: ReadonlySet<Element>): Element[] {
  const rows = rowsOf(table).filter((row) => hasText.has(row));
  const isHeader = ({ parent, children }: Element): boolean =>
    parent?.name === "thead" || children.every((cell) => cell.name === "th" || !hasText.has(cell));
  const body = rows.findIndex((row) => !isHeader(row));
  return rows.slice(0, body < 0 ? 1 : body);
}

interface Table {
  readonly headerRows: ReadonlySet<Element>;
  readonly header: Passage[];
  /** By column, the cells that reach down from earlier rows, and the first row that they do not cover. */
  readonly carried: Map<number, { text: string; until: number }>;
  hasRows?: boolean;
}

/** Writes the rows of HTML tables as Markdown does. A table that only lays out a page is left to be read as prose. */
export class HtmlTables {
  private readonly rows = new Map<Element | undefined, { table: Table; number: number }>();
  private readonly cellAround: Map<Element | undefined, Element>;

  constructor(page: Page) {
    const withText = new Set(
      page.sentences.flatMap(({ runs }) => runs.filter(({ text }) => text.trim()).map(({ element }) => element)),
    );
    const hasText = holding(page, (element) => withText.has(element));
    const hasBlocks = holding(page, ({ children }) =>
      children.some((child) => child.name === "table" || child.name === "pre" || isHeadingElement(child)),
    );
    const hasTitle = holding(page, ({ name }) => name === "h1" || name === "h2");
    const inData = nearest(page, (element) => {
      if (!isTable(element) || /^(?:presentation|none)$/.test(element.attributes.role ?? "")) return false;
      const hasColumns = rowsOf(element).some(({ children }) => children.filter(isCell).length > 1);
      const hasHeader = headerRowsOf(element, hasText).some((row) => row.children.some(({ name }) => name === "th"));
      return hasBlocks.has(element) ? hasHeader && hasColumns && !hasTitle.has(element) : hasHeader || hasColumns;
    });
    // A table in a cell of data is part of that cell.
    for (const element of new Set(inData.values())) {
      if (inData.has(element.parent)) continue;
      const table = { headerRows: new Set(headerRowsOf(element, hasText)), header: [], carried: new Map() };
      for (const [number, row] of rowsOf(element).entries()) this.rows.set(row, { table, number });
    }
    this.cellAround = nearest(page, (element) => isCell(element) && this.rows.has(element.parent));
  }

  /** The row of data that holds a sentence. */
  rowOf(sentence: PageSentence): Element | undefined {
    return this.cellAround.get(elementOf(sentence))?.parent;
  }

  /** Rows must be asked for in order. `shownOf` gives the text to show of a sentence. */
  passageOf(row: Element, sentences: readonly PageSentence[], shownOf: (own: PageSentence) => readonly Run[]): Passage {
    const { table, number } = this.rows.get(row) as { table: Table; number: number };
    const [{ start }, { end }] = [sentences[0], sentences[sentences.length - 1]];
    const texts = new Map<Element | undefined, Run[]>(row.children.map((cell) => [cell, []]));
    for (const sentence of sentences) {
      const cell = texts.get(this.cellAround.get(elementOf(sentence))) as Run[];
      const own = sentence.opensBlock ? [added(" ", sentence.start), ...trimmed(shownOf(sentence))] : shownOf(sentence);
      for (const run of own)
        for (const part of replaceIn(run, /\s{2,}|[\r\n]|\|/g, (found) => (found === "|" ? "\\|" : " ")))
          if (part.text.trim() !== "" || !cell.at(-1)?.text.endsWith(" ")) cell.push(part);
    }

    const runs = [added("|", start)];
    let column = 0;
    const write = (cell: readonly Run[]): void => {
      runs.push(added(cell.length > 0 ? " " : "", runs[runs.length - 1].end));
      for (const run of cell) runs.push(run);
      runs.push(added(" |", runs[runs.length - 1].end));
      column++;
    };
    const writeCarried = (): void => {
      for (let above = table.carried.get(column); above && above.until > number; above = table.carried.get(column))
        write(above.text === "" ? [] : [added(above.text, runs[runs.length - 1].end)]);
    };
    for (const cell of row.children.filter(isCell)) {
      writeCarried();
      let own = trimmed(texts.get(cell) ?? []);
      if (own.length === 0 && cell.alt)
        own = [added(cell.alt.replace(/[\s|]+/g, " ").trim(), runs[runs.length - 1].end)];
      const { colspan, rowspan } = cell.attributes;
      for (let left = spanOf(colspan); left > 0; left = column < MAX_COLUMNS ? left - 1 : 0, own = []) {
        const text = textOf(own);
        if (column < MAX_COLUMNS)
          table.carried.set(column, { text: text.length > MAX_REPEATED ? "" : text, until: number + spanOf(rowspan) });
        write(own);
      }
    }
    writeCarried();

    const isHeader = table.headerRows.has(row);
    if (isHeader && table.header.length === table.headerRows.size - 1)
      runs.push(added(`\n|${" --- |".repeat(column)}`, end));
    const passage: Passage = {
      ...{ kind: "row", start, end, runs },
      seam: table.hasRows ? Seam.line : Seam.paragraph,
      gap: table.hasRows ? "\n" : "\n\n",
      pieces: sentences.map((own) => ({ start: own.start, end: own.end, seam: Seam.sentence })),
      ...(isHeader ? { leads: true } : table.header.length > 0 && { header: table.header }),
    };
    if (isHeader) table.header.push(passage);
    table.hasRows = true;
    return passage;
  }
}
