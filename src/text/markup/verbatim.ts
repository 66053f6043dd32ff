import type { BlockKind } from "../sentence.js";

const CODE_INDENT = 4;
const STARTS_BLOCK = /^(?:[-*+]|\d{1,9}[.)]|#{1,6})[ \t]/;

/** Where a block stands: within how many quotes, and how far in from their marks. */
export interface Margin {
  readonly quotes: number;
  readonly indent: number;
  readonly inList?: boolean;
}

const NO_MARGIN: Margin = { quotes: 0, indent: 0 };
export const INDENTED_CODE: Margin = { quotes: 0, indent: CODE_INDENT };

/** The margin of a fence that follows these marks of quotes and list items. */
export const marginAfter = (containers: string, inList: boolean): Margin => ({
  quotes: containers.split(">").length - 1,
  indent: containers.replace(/^.*> ?/, "").replaceAll("\t", "    ").length,
  inList,
});

const indentOf = (line: string): number => /^[ \t]*/.exec(line)?.[0].replaceAll("\t", "    ").length ?? 0;

/** A line after some quote marks, or undefined if it has too few. */
function withinQuotes(line: string, quotes: number): string | undefined {
  let rest = line;
  for (let depth = 0; depth < quotes; depth++) {
    const mark = /^[ \t]*> ?/.exec(rest)?.[0];
    if (mark === undefined) return undefined;
    rest = rest.slice(mark.length);
  }
  return rest;
}

/** A block of Markdown that is one sentence whatever it holds. Offsets are into the whole stream. */
export class Verbatim {
  contentStart = -1;
  contentEnd = -1;
  /** Where its opening fence starts. */
  fenceStart = -1;
  /** Whether its first line was indented as its list item asks. Language models often leave that out. */
  private keepsMargin?: boolean;
  private afterBlankLine = false;
  /** Whether the code shows an indented fence of its own that is still open. */
  private showsFence = false;

  /** `fence` is what closes it; indented code and definitions have nothing. */
  constructor(
    readonly kind: BlockKind,
    readonly fence?: string,
    private readonly margin = NO_MARGIN,
  ) {}

  /** What a line does to a fenced block. `head` is its start, and `isWhole` if that is all of it. */
  readLine(head: string, isWhole: boolean): "closes" | "continues" | "liesOutside" {
    const { fence = "", margin } = this;
    const line = withinQuotes(head, margin.quotes);
    if (line === undefined) return "liesOutside";
    const marks = line.trim();
    const { afterBlankLine } = this;
    this.afterBlankLine = isWhole && marks === "";
    if (this.afterBlankLine) return "continues";
    const indent = indentOf(line);
    const isFence = marks.startsWith(fence);
    const isBare = isFence && isWhole && marks.slice(fence.length).replaceAll(fence[0], "") === "";
    if (isBare && (indent < margin.indent + CODE_INDENT || !this.showsFence)) return "closes";
    if (isFence) this.showsFence = !isBare;
    this.keepsMargin ??= indent > 0;
    // A line of a here-document or a long string may stray out of the margin too.
    const leavesItem = indent === 0 && (afterBlankLine || STARTS_BLOCK.test(line));
    return margin.inList && margin.indent > 0 && this.keepsMargin && leavesItem ? "liesOutside" : "continues";
  }

  /** One of its lines without the margin. */
  withoutMargin(line: string): string {
    const { quotes, indent } = this.margin;
    const unquoted = withinQuotes(line, quotes) ?? line;
    if (indent === 0) return unquoted;
    return unquoted.slice(unquoted[0] === "\t" ? 1 : Math.min(indent, unquoted.search(/[^ ]|$/)));
  }

  /** Its content without the margin. */
  plain(content: string): string {
    const { quotes, indent } = this.margin;
    if (quotes === 0 && indent === 0) return content.trim();
    return content.replace(/[^\r\n]+/g, (line) => this.withoutMargin(line)).trim();
  }
}
