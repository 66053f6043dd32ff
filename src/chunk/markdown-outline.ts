import { runsOf } from "../lists.js";
import { markdown } from "../text/markup/markdown.js";
import { isDelimiterRow, MATH_FENCES } from "../text/markup/markdown-lines.js";
import type { Verbatim } from "../text/markup/verbatim.js";
import { HtmlTables } from "./html-tables.js";
import { codeLines, linesOf, trimmedSpan } from "./lines.js";
import { type Element, elementOf, isHeadingElement, nearest, type Page, type PageSentence, readPage } from "./page.js";
import { type Frame, headingOf, type Outliner, type Passage, type Piece, type Run, Seam, seamIn } from "./passage.js";
import { fenceAround, sourceRun, squeezedRow, squeezedRule, textOf, trimmed } from "./runs.js";

const FRONT_MATTER_TITLE = /^title[ \t]*[:=][ \t]*(?:"(.*)"|'(.*)'|([^\s>|].*))/m;
/** The attributes of an MDX component, and the text of an image, may be all that a reader is shown. */
const HAS_TEXT_IN_TAG = /<[A-Z][^<>]*=|\balt=["'][^"']/;
const MDX_COMMENT = /^\{\s*\/\*(?:(?!\*\/).)*\*\/\s*\}$/s;
/** The anchor and classes that may follow a heading's text. */
const HEADING_ID = /\\?\{(?::|\/\*)? ?[#.][^{}]{1,200}\}\s*$/;
/** A line between two rules that no YAML or TOML would have. */
const PROSE_LINE = /^\p{L}[^\s:=，。]*[ ，。][^:=\n]*$/mu;
/** "[Ann]: Hello" has the form of a link's definition, and leads nowhere. */
const LABELLED_WORDS = /^\[[^\]]+\]:\s*[^\s#/.:<]+[.]?$/;

class MarkdownOutline {
  private readonly passages: Passage[] = [];
  private readonly tables: HtmlTables;
  private readonly htmlHeadings: Map<Element | undefined, Element>;
  /** The header of the pipe table that is being read. */
  private header?: Passage[];

  constructor(
    private readonly text: string,
    private readonly page: Page,
  ) {
    this.tables = new HtmlTables(page);
    this.htmlHeadings = nearest(page, isHeadingElement);
  }

  read(): Passage[] {
    const lines = runsOf(this.page.sentences, (a, b) => this.share(a, b));
    for (const sentences of lines) {
      const isWhole = sentences.length === 1 || this.isRowOrHeading(sentences[sentences.length - 1]);
      if (isWhole) this.add(sentences);
      else for (const sentence of sentences) this.add([sentence]);
    }
    return this.passages;
  }

  private isRowOrHeading(sentence: PageSentence): boolean {
    return this.tables.rowOf(sentence) !== undefined || sentence.block === "tableCell" || sentence.block === "heading";
  }

  /** Whether two sentences are in one row of a table, or else on one line of one block. */
  private share(a: PageSentence, b: PageSentence): boolean {
    const row = this.tables.rowOf(a);
    if (row || this.tables.rowOf(b)) return row === this.tables.rowOf(b);
    return (!b.opensBlock || b.block === "tableCell") && seamIn(this.text, a, b.start) === Seam.sentence;
  }

  private add(sentences: readonly PageSentence[]): void {
    const { text, passages } = this;
    const [first, last] = [sentences[0], sentences[sentences.length - 1]];
    const before = passages.at(-1);
    const kind = last.block === "listItem" ? "item" : "prose";
    const seam =
      first.opensBlock && before?.kind !== (last.block === "tableCell" ? "row" : kind)
        ? Seam.paragraph
        : seamIn(text, before, first.start);
    const piece = { start: first.start, end: last.end, seam };
    const row = this.tables.rowOf(first);
    if (last.block !== "tableCell" || seam === Seam.paragraph) this.header = undefined;

    if (row) passages.push(this.tables.passageOf(row, sentences, ({ runs }) => runs));
    else if (last.verbatim) passages.push(this.verbatim(last.verbatim, piece));
    else if (last.block === "tableCell") this.addRow(sentences, piece);
    else if (last.admonition !== undefined) passages.push(admonition(last, piece));
    else if (last.block === "heading") passages.push(this.heading(sentences, piece));
    else {
      const isSilent = last.plain === "" ? !HAS_TEXT_IN_TAG.test(last.text) : MDX_COMMENT.test(last.text);
      passages.push({ kind: isSilent ? "silent" : kind, ...piece });
    }
  }

  private heading(sentences: readonly PageSentence[], piece: Piece): Passage {
    const last = sentences[sentences.length - 1];
    const level = last.level ?? Number(this.htmlHeadings.get(elementOf(last))?.name[1]);
    const title = textOf(sentences.flatMap(({ runs }) => runs));
    const heading = level > 0 ? headingOf(title.replace(HEADING_ID, ""), level) : undefined;
    return heading
      ? { kind: "heading", ...piece, seam: Seam.heading, heading }
      : { kind: "prose", ...piece, leads: true };
  }

  /** The reader gives a delimiter row to the last cell above it. */
  private addRow(cells: readonly PageSentence[], piece: Piece): void {
    const { text, passages, header } = this;
    const lastLine = [...linesOf(text, piece)].at(-1);
    const rule =
      lastLine && lastLine.start > piece.start && isDelimiterRow(lastLine.text)
        ? trimmedSpan(text, lastLine)
        : undefined;
    const span = trimmedSpan(text, { start: piece.start, end: rule?.start ?? piece.end });
    const pieces = cells.map(({ start, end }) => ({ start, end: Math.min(end, span.end), seam: Seam.sentence }));
    const runs = squeezedRow(sourceRun(text, span));
    if (!rule) {
      passages.push({ kind: "row", ...piece, pieces, runs, header });
      return;
    }
    runs.push({ text: "\n", start: span.end, end: rule.start }, squeezedRule(sourceRun(text, rule)));
    const lines = [span, rule].map((line) => ({ ...line, seam: Seam.line }));
    const row: Passage = { kind: "row", ...piece, pieces: lines, runs, header, leads: true };
    passages.push(row);
    // Only a table's first rule ends its header.
    this.header ??= [row];
  }

  private verbatim(verbatim: Verbatim, piece: Piece): Passage {
    const { text } = this;
    if (verbatim.kind !== "code") {
      const source = text.slice(piece.start, piece.end);
      if (verbatim.fence ? PROSE_LINE.test(source.replaceAll("\r", "")) : LABELLED_WORDS.test(source))
        return { kind: "prose", ...piece, pieces: codeLines(text, piece) };
      const title = verbatim.fence && FRONT_MATTER_TITLE.exec(source);
      return { kind: "silent", ...piece, heading: title ? headingOf(title[1] ?? title[2] ?? title[3], 1) : undefined };
    }
    const lines: Run[] = [];
    const { contentStart: start, contentEnd: end } = verbatim;
    for (const line of start < 0 ? [] : linesOf(text, { start, end })) {
      const shown = verbatim.withoutMargin(line.text);
      lines.push(
        { text: shown, start: line.end - shown.length, end: line.end },
        { text: "\n", start: line.end, end: line.end + 1 },
      );
    }
    const runs = trimmed(lines, true);
    const pieces = codeLines(text, piece);
    if (runs.length === 0) return { kind: "prose", ...piece, pieces, runs: this.wordsOnFence(verbatim, piece) };
    return { kind: "code", ...piece, runs, pieces, frame: this.frameOf(verbatim, runs, piece) };
  }

  /** A fence with no code shows nothing but what stands on its own line. */
  private wordsOnFence(verbatim: Verbatim, piece: Piece): Run[] {
    const { fenceStart, fence = "" } = verbatim;
    const [line] = linesOf(this.text, { start: fenceStart + fence.length, end: piece.end });
    return line && fenceStart >= 0 ? trimmed([line]) : [];
  }

  private frameOf(verbatim: Verbatim, code: readonly Run[], piece: Piece): Frame {
    const { fence } = verbatim;
    if (fence === undefined) return fenceAround(code);
    const mathOpening = Object.keys(MATH_FENCES).find((opening) => MATH_FENCES[opening] === fence);
    if (mathOpening) return { openings: [`${mathOpening}\n`], closing: `\n${fence}` };
    return fenceAround(code, fence, textOf(this.wordsOnFence(verbatim, piece)));
  }
}

/** The line that opens a note becomes a label, such as "Warning: Back up first". */
function admonition({ admonition: kind = "", plain: title = "" }: PageSentence, piece: Piece): Passage {
  const label = [kind.charAt(0).toUpperCase() + kind.slice(1), title].filter(Boolean).join(": ");
  if (label === "") return { kind: "silent", ...piece, seam: Seam.bound };
  const runs = [{ text: title === "" ? `${label}:` : label, start: piece.start, end: piece.end }];
  return { kind: "prose", ...piece, seam: Seam.paragraph, leads: true, runs };
}

export const outlineMarkdown: Outliner = (text, settings) =>
  new MarkdownOutline(text, readPage(markdown, text, settings)).read();
