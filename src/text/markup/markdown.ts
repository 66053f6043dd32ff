import type { BlockKind, Reader, SentenceSink } from "../sentence.js";
import type { SplitSettings } from "../splitter.js";
import type { WrittenFormat } from "../written-format.js";
import { streamedBy } from "../written-format.js";
import { Blocks } from "./blocks.js";
import { Cursor, NOT_FOUND, WAIT } from "./cursor.js";
import {
  admonitionOf,
  directiveEnd,
  leavesStatementOpen,
  MAX_DIRECTIVE,
  roleInStatement,
  startsStatement,
} from "./directives.js";
import { opensFrontMatter } from "./front-matter.js";
import { definitionEnd } from "./link-targets.js";
import { InlineReader, MAX_SPAN } from "./markdown-inline.js";
import { HEAD, INDENT, isDelimiterRow, LINE_END, lineHeadAt, openingOf, REST_OF_LINE, RULE } from "./markdown-lines.js";
import { rawElementEnd } from "./raw-elements.js";
import { INDENTED_CODE, marginAfter, Verbatim } from "./verbatim.js";

const PLAIN = /[^\\`*_~[\]<&|!#$\r\n]*/y;
const BLANKS = /[ \t]*/y;
const CLOSING_HASHES = /#{1,80}[ \t]{0,20}/y;
const MAX_HEADER_ROW = 400;
const EMPTY_ITEM = /^(?:[-*+]|\d{1,9}[.)])$/;

/**
 * Reads Markdown as it arrives, looking a bounded distance ahead. Parsers that follow CommonMark to the letter must
 * see a whole document first, since a late definition can turn early brackets into a link.
 */
class MarkdownReader implements Reader {
  private readonly cursor: Cursor;
  private readonly blocks: Blocks;
  private readonly inline: InlineReader;
  private mode: "lineStart" | "blockStart" | "inline" | "skip" = "lineStart";
  private verbatim?: Verbatim;
  private lineEnd: number;
  private quoteDepth = 0;
  private inList = false;
  /** Within an admonition or a footnote, as within a list, an indented line is text. */
  private inNote = false;
  /** So it is from a line that starts with a tag to the next blank line. */
  private inHtml = false;
  /** Whether a statement of MDX has more lines to come. */
  private inStatement = false;
  private inTable = false;
  private inHeading = false;
  /** Where the last table cell ended, while a delimiter row might still join it. */
  private cellEnd = -1;

  constructor(settings: SplitSettings, sentences: SentenceSink, offset: number) {
    this.cursor = new Cursor(offset);
    this.blocks = new Blocks(settings, sentences, true, offset);
    this.inline = new InlineReader(this.cursor, this.blocks);
    this.lineEnd = offset;
  }

  push(piece: string, final: boolean): void {
    const { cursor, blocks } = this;
    blocks.source.append(piece);
    cursor.append(piece, final);
    while (cursor.at < cursor.text.length) {
      const next = this.mode === "lineStart" ? this.startLine(cursor.at) : this.continueLine(cursor.at);
      if (next === WAIT) break;
      cursor.at = next;
    }
    if (!final) {
      if (!blocks.isEmpty) blocks.advance();
      return;
    }
    if (this.verbatim) this.verbatim.contentEnd = blocks.source.end;
    this.endParagraph(blocks.source.end);
  }

  private endBlock(end: number, kind?: BlockKind): void {
    const { blocks, verbatim } = this;
    if (verbatim) {
      const content =
        verbatim.kind === "code" && verbatim.contentStart >= 0
          ? blocks.source.slice(verbatim.contentStart, verbatim.contentEnd)
          : "";
      blocks.details = { verbatim };
      blocks.whole(0, end, verbatim.kind, verbatim.plain(content));
    } else blocks.endBlock(end, kind);
    blocks.details = undefined;
    this.inStatement = false;
    this.verbatim = undefined;
    this.cellEnd = -1;
    this.inHeading = false;
    this.inline.reset();
  }

  /** At a blank line, even markup with no text has to go into a sentence. */
  private endParagraph(end: number): void {
    this.endBlock(end);
    this.blocks.whole(0, end, "other", "");
    this.inTable = false;
    this.inHtml = false;
  }

  private startLine(at: number): number {
    const { cursor, blocks, verbatim } = this;
    const { text, base } = cursor;
    const line = lineHeadAt(cursor, at);
    if (!line) return WAIT;
    const { head, headEnd, isWhole, bare } = line;
    const skipLine = (): number => {
      this.mode = "skip";
      return headEnd;
    };

    const role = verbatim?.fence && verbatim.readLine(head, isWhole);
    if (verbatim && role) {
      if (verbatim.contentStart < 0) verbatim.contentStart = base + at;
      verbatim.contentEnd = base + at;
      if (role === "closes") this.endBlock(base + headEnd);
      if (role !== "liesOutside") return skipLine();
    }
    if (this.inStatement) {
      const ownRole = bare === "" ? "continues" : roleInStatement(text[at]);
      if (ownRole === "closes") this.inStatement = false;
      if (ownRole !== "liesOutside") return skipLine();
    }
    const isIndented = head !== "" && INDENT.test(head);
    if (!role && verbatim?.kind === "code" && (isIndented || (bare === "" && !head.includes(">")))) return skipLine();
    if (verbatim) this.endBlock(this.lineEnd);
    if (bare === "") {
      if (head.includes(">")) this.endBlock(base + headEnd);
      else this.endParagraph(this.lineEnd);
      return skipLine();
    }
    if (bare && this.readRuling(head, bare, headEnd)) return this.mode === "skip" ? headEnd : WAIT;
    const indentsText = this.inList || this.inNote || this.inHtml || this.inTable;
    if (isIndented && blocks.isEmpty && !indentsText && base + at > this.lineEnd && text[headEnd] !== "<") {
      this.verbatim = new Verbatim("code", undefined, INDENTED_CODE);
      this.verbatim.contentStart = base + at;
      return skipLine();
    }
    return this.openLine(at, head, isWhole);
  }

  /** Lines that are all markup: underlines, delimiter rows, rules, front matter and empty items. True when one is read, or awaited. */
  private readRuling(head: string, bare: string, end: number): boolean {
    const { cursor, blocks } = this;
    const { base } = cursor;
    if (this.inTable && isDelimiterRow(bare)) {
      if (this.cellEnd >= 0 || !blocks.isEmpty) this.cellEnd = base + end;
    } else if (!blocks.isEmpty && blocks.kind === "paragraph" && /^(?:=+|-+)$/.test(bare)) {
      blocks.details = { level: bare[0] === "=" ? 1 : 2 };
      this.endBlock(base + end, "heading");
    } else if ((bare === "---" || bare === "+++") && base + end === head.length) {
      const opens = opensFrontMatter(cursor, bare, end);
      if (opens === undefined) return true;
      if (opens) this.verbatim = new Verbatim("other", bare);
    } else if (RULE.test(head)) {
      this.endBlock(this.lineEnd);
      this.endParagraph(base + end);
    } else if (EMPTY_ITEM.test(bare) && (this.inList || (blocks.isEmpty && bare.length === 1))) {
      this.endBlock(this.lineEnd);
      this.inList = true;
    } else return false;
    this.mode = "skip";
    return true;
  }

  /** A line with text: it opens a block or continues one. */
  private openLine(at: number, head: string, isWhole: boolean): number {
    const { cursor, blocks } = this;
    const { text } = cursor;
    const { containers, rest, marker, quoteDepth, heading, fence: fenceMarks } = openingOf(head, isWhole);
    // A wrapped line may start with "1974." and be no list.
    const isItem = marker !== undefined && (blocks.isEmpty || this.inList || !(Number(marker) > 1));
    const contentStart = marker && !isItem ? at + containers.indexOf(marker) : at + containers.length;
    let fence = fenceMarks;
    if (fence?.[0] === "`") {
      const lineEnd = Math.min(cursor.next(LINE_END, at), at + MAX_SPAN);
      if (cursor.lacks(lineEnd)) return WAIT;
      if (text.slice(contentStart + fence.length, lineEnd).includes("`")) fence = undefined;
    }

    const afterDirective = this.readDirective(contentStart, contentStart === at);
    if (afterDirective !== NOT_FOUND) return afterDirective;

    const isTag = rest === "" && text[contentStart] === "<";
    const rawEnd = isTag ? rawElementEnd(cursor, contentStart) : NOT_FOUND;
    if (rawEnd === WAIT) return WAIT;
    if (rawEnd !== NOT_FOUND) {
      this.endBlock(this.lineEnd);
      this.endParagraph(cursor.base + rawEnd);
      this.mode = "inline";
      return rawEnd;
    }
    this.inHtml ||= isTag;
    const isRow = rest.startsWith("|");
    const opens =
      blocks.isEmpty ||
      this.inHeading ||
      this.inTable ||
      isItem ||
      isRow ||
      rest.startsWith("[^") ||
      heading ||
      fence ||
      quoteDepth > this.quoteDepth;
    this.mode = "inline";
    if (!opens) {
      blocks.text("\n", this.lineEnd, this.lineEnd + 1);
      return contentStart;
    }
    this.endBlock(this.lineEnd, this.inTable ? "tableCell" : undefined);
    this.quoteDepth = quoteDepth;
    this.inList = isItem || (this.inList && /^[ \t]/.test(head));
    this.inNote &&= /^[ \t]/.test(head);
    this.inTable = isRow || (this.inTable && !isItem && !heading && !fence);
    this.inHeading = heading !== undefined;
    blocks.kind = heading
      ? "heading"
      : this.inTable
        ? "tableCell"
        : this.inList
          ? "listItem"
          : quoteDepth > 0
            ? "quote"
            : "paragraph";
    if (heading) blocks.details = { level: heading.trimEnd().length };
    if (fence) {
      this.verbatim = new Verbatim("code", fence, marginAfter(containers, this.inList));
      this.verbatim.fenceStart = cursor.base + contentStart;
    }
    this.mode = fence ? "skip" : heading || isRow ? "inline" : "blockStart";
    return contentStart + (heading?.length ?? 0);
  }

  private continueLine(at: number): number {
    const { cursor, blocks } = this;
    const { text, base } = cursor;
    if (text[at] === "\n" || text[at] === "\r") return this.endLine(at);
    if (this.mode === "skip") return cursor.skip(REST_OF_LINE, at);
    if (this.mode === "blockStart") return this.startBlock(at);
    if (this.cellEnd >= 0 && text[at] !== "|") {
      if (text[at] === " " || text[at] === "\t") return cursor.skip(BLANKS, at);
      this.endBlock(this.cellEnd, "tableCell");
    }
    let end = cursor.skip(PLAIN, at);
    if (end === at) {
      if (cursor.lacks(at + 1)) return WAIT;
      end = text[at] === "|" ? this.pipe(at) : text[at] === "#" ? this.closingHashes(at) : this.inline.read(at);
      if (end !== NOT_FOUND) return end;
      end = cursor.skip(PLAIN, at + 1);
    }
    blocks.text(text.slice(at, end), base + at, base + end);
    return end;
  }

  private endLine(at: number): number {
    const { cursor, verbatim } = this;
    if (cursor.text[at] === "\r" && cursor.lacks(at + 1)) return WAIT;
    this.lineEnd = cursor.base + at;
    this.mode = "lineStart";
    if (verbatim && !verbatim.fence) verbatim.contentEnd = this.lineEnd;
    if (this.inHeading) this.endBlock(this.lineEnd);
    return cursor.pastLineEnd(at);
  }

  /** Brackets that open a block may be a task's box, a footnote or the definition of a link. */
  private startBlock(at: number): number {
    const { text } = this.cursor;
    const close = text[at] === "[" ? this.inline.closingBracket(at) : NOT_FOUND;
    if (close === WAIT) return WAIT;
    const isLabel = close > at + 1 && text[close + 1] === ":";
    const isFootnote = isLabel && text[at + 1] === "^";
    const end = isLabel && !isFootnote ? definitionEnd(this.cursor, close + 2) : NOT_FOUND;
    if (end === WAIT) return WAIT;
    this.mode = "inline";
    if (end !== NOT_FOUND) {
      this.verbatim = new Verbatim("other");
      return end;
    }
    this.inNote ||= isFootnote;
    const isTask = this.inList && close > at && /^\[[ xX]\] $/.test(text.slice(at, close + 2));
    return isFootnote || isTask ? close + 2 : at;
  }

  /** Where the line of an admonition or an MDX statement ends, NOT_FOUND if none starts at `at`, or WAIT. */
  private readDirective(at: number, isFlush: boolean): number {
    const { cursor, blocks } = this;
    const { text, base } = cursor;
    const lineEnd = directiveEnd(cursor, at);
    if (lineEnd < 0) return lineEnd;
    const line = text.slice(at, lineEnd);
    const admonition = line.length < MAX_DIRECTIVE ? admonitionOf(line) : undefined;
    if (!admonition && !(isFlush && blocks.isEmpty && startsStatement(line))) return NOT_FOUND;
    this.endBlock(this.lineEnd, this.inTable ? "tableCell" : undefined);
    this.inTable = false;
    this.inList &&= !isFlush;
    this.mode = "skip";
    if (admonition) {
      blocks.details = { admonition: admonition.kind };
      blocks.whole(0, base + at + line.length, "other", admonition.title);
      blocks.details = undefined;
      this.inNote ||= admonition.indentsBody;
    } else {
      this.verbatim = new Verbatim("other");
      this.inStatement = leavesStatementOpen(line);
    }
    return at + line.length;
  }

  private pipe(at: number): number {
    const { cursor, blocks } = this;
    if (this.inline.inLink || this.inHeading) return NOT_FOUND;
    if (!this.inTable) {
      // A row with no leading pipe is a table's only if a delimiter row follows.
      const lineEnd = cursor.settle(cursor.next(LINE_END, at), at + MAX_HEADER_ROW);
      if (lineEnd < 0) return lineEnd;
      const rowStart = cursor.pastLineEnd(lineEnd);
      const rowEnd = cursor.skip(HEAD, rowStart);
      if (cursor.lacks(rowEnd)) return WAIT;
      if (!isDelimiterRow(cursor.text.slice(rowStart, rowEnd))) return NOT_FOUND;
      this.inTable = true;
    }
    if (!blocks.isEmpty) {
      this.cellEnd = cursor.base + at + 1;
      // What came before is read with the kind that it had when it arrived, in a batch as in a stream.
      blocks.advance();
    }
    blocks.kind = "tableCell";
    return at + 1;
  }

  private closingHashes(at: number): number {
    const { cursor } = this;
    if (!this.inHeading || cursor.text[at - 1] !== " ") return NOT_FOUND;
    const end = cursor.skip(CLOSING_HASHES, at);
    if (cursor.lacks(end)) return WAIT;
    return /[^\r\n]/.test(cursor.text[end] ?? "") ? NOT_FOUND : end;
  }
}

/** A heading, fence, table rule or task at a line's start; or a link, bold text or a code span anywhere. */
const TELLING_SYNTAX =
  /^(?:#{1,6} +\S| {0,3}(?:```|~~~)|\|? *:?-{3,}:? *\||[-*] \[[ xX]\] )|\]\([^\s()]{1,500}(?:\)| ")|\*\*[^\s*][^*\n]{0,200}\*\*|(?:^|\s)`[^\s`][^`'\n]{0,200}`/m;

export const markdown: WrittenFormat<"markdown"> = {
  name: "markdown",
  endings: [".md", ".mdx", ".markdown"],
  detect: (head) => (TELLING_SYNTAX.test(head) ? "syntax" : undefined),
  ...streamedBy((settings, sentences, offset) => new MarkdownReader(settings, sentences, offset)),
};
