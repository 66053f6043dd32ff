import { Cursor, NOT_FOUND, WAIT } from "../text/markup/cursor.js";
import { admonitionOf } from "../text/markup/directives.js";
import {
  FENCE,
  HEADING,
  INDENT,
  isDelimiterRow,
  lineHeadAt,
  REST_OF_LINE,
  RULE,
} from "../text/markup/markdown-lines.js";
import { marginAfter } from "../text/markup/verbatim.js";
import { CodeBlock } from "./code-block.js";
import { SpokenInline } from "./inline.js";
import { Omissions } from "./omissions.js";
import { ahead } from "./reach.js";
import type { Script } from "./script.js";

const PLAIN = /[^\\`*_~[\]<&|!#$【\r\n]*/y;
/** The marks of quotes, and then of one list item. Whatever follows is text, as in "- 3. Oktober" and "- >= 5". */
const CONTAINERS = /^[\ufeff \t]*(?:>(?!=)[ \t]*)*(?:([-*+]|\d{1,3}(?=[.)]))[.)]?[ \t]+)?/;
/** A higher number starts no list, and is said, as in "42. That is the answer." */
const MAX_FIRST_ITEM = 20;
const UNDERLINE = /^(?:=+|-+|[*+])$/;
/** Replies indent prose and verse too, so indented code has to look like code. */
const OPENS_CODE = /^(?:[a-z_][\w. ]*(?:\w\(| [+-]?= |[{;]$)|import [\w.]+;?$|[{}]|\/\/|#[a-z!]|\$ |>>> )/;
/** A fence that opens at the end of a line of prose. */
const LATE_FENCE = /^(`{3,})([\w+#-]*) *$/;
const BULLET = /^[•◦▪‣] ?/;
const DEFINITION = /^\[[^\]^]+\]: +(?:https?:|www\.|\/)\S*(?: +["'(].*)?$/;
/** How many characters the lines of wrapped text have. */
const WRAPPED_LINE = { least: 55, most: 120 };
/** A row pads all its cells or none, and "|a| + |b|" does neither. */
const ROW_START = /^\| |^(?:\|[^\s|](?:[^|⟩>]{0,40}[^\s|])?){2}\|/;
const WHOLE_ROW = /^\| .*\|\s*$|^(?:\|[^\s|](?:[^|]*[^\s|])?){2,}\|\s*$/;
const LETTERED_ITEM = /^\(?[a-z]\) /;
const CLOSING_HASHES = /^#+\s*$/;

/**
 * Reads a reply in Markdown for a voice, which can neither wait long nor take back what it said. So markup must close
 * within its line and within reach, and in doubt text is said.
 */
export class ReplyReader {
  private readonly cursor: Cursor;
  private readonly omissions: Omissions;
  private readonly inline: SpokenInline;
  private mode: "lineStart" | "inline" | "skip" = "lineStart";
  private code?: CodeBlock;
  /** Whether the rows of the table that is being left out start with a bar. */
  private rowsOpenWithBar = false;
  private highestItem = 0;
  /** Offsets into the reply. */
  private lineStart: number;
  private textStart: number;
  /** The last three characters of the line's text. */
  private before = "";
  private followsBlankLine = false;
  /** Whether the line before ended where its writer chose, and not at a margin. */
  private followsOwnLine = false;
  private inList = false;
  private inHeading = false;

  constructor(
    private readonly script: Script,
    offset: number,
  ) {
    this.cursor = new Cursor(offset);
    this.omissions = new Omissions(this.cursor, script);
    this.inline = new SpokenInline(this.cursor, script, this.omissions);
    this.lineStart = this.textStart = offset;
  }

  push(piece: string, final: boolean): void {
    const { cursor, omissions } = this;
    cursor.append(piece, final);
    while (cursor.at < cursor.text.length) {
      const { at } = cursor;
      const next = omissions.far
        ? omissions.seekEnd(at, omissions.far)
        : this.mode === "lineStart"
          ? this.startLine(at)
          : this.continueLine(at);
      if (next === WAIT) break;
      cursor.at = next;
    }
    omissions.keep(cursor.at);
    if (!final) return;
    omissions.end(cursor.at);
    this.script.pieces.endBlock(true);
  }

  private skipLine(at: number): number {
    this.mode = "skip";
    this.before = "";
    return at;
  }

  private startLine(at: number): number {
    const { cursor, script, omissions } = this;
    const line = lineHeadAt(cursor, at);
    if (!line) return WAIT;
    const { head, headEnd, isWhole, bare } = line;
    this.lineStart = cursor.base + at;

    if (this.code) {
      const role = this.code.readLine(head, isWhole);
      if (role !== "continues") {
        this.code = undefined;
        omissions.end(role === "closes" ? headEnd : at);
      }
      if (role !== "liesOutside") return this.skipLine(headEnd);
    }
    if (omissions.kind === "table") {
      const { text, isOpen } = ahead(cursor, at);
      if ((this.rowsOpenWithBar ? /^[\s>]*(?:\||\+[-=])/ : /\|/).test(text)) return this.skipLine(at);
      if (isOpen) return WAIT;
      omissions.end(at);
    }
    if (bare !== undefined && (bare === "" || UNDERLINE.test(bare) || RULE.test(head) || isDelimiterRow(bare))) {
      script.endBlock();
      this.followsBlankLine = true;
      return this.skipLine(headEnd);
    }
    const next = this.openLine(at, head);
    if (next !== WAIT) this.followsBlankLine = false;
    return next;
  }

  /** A line with text: it opens a block or continues one. */
  private openLine(at: number, head: string): number {
    const { cursor, script } = this;
    const [containers, marker] = CONTAINERS.exec(head) as RegExpExecArray;
    const isItem = marker !== undefined && !(Number(marker) > Math.max(MAX_FIRST_ITEM, this.highestItem + 1));
    const start = at + (marker && !isItem ? containers.indexOf(marker) : containers.length);
    const { text: line, isOpen } = ahead(cursor, start);
    const mayBeCode = this.followsBlankLine && INDENT.test(head) && !this.inList && containers.trim() === "";
    const needsLine =
      mayBeCode || /^(?:```|~~~|:::|!!!|\?\?\?|\[[^\]]*(?:\]:|\]?$))/.test(line) || /^([`:!?])\1?$|^[•◦▪‣]$/.test(line);
    if (isOpen && (needsLine || /^\(?[a-z]?\)?$/.test(line))) return WAIT;

    const marks = FENCE.exec(line)?.[0];
    const fence = marks && line.includes(marks[0], marks.length) ? undefined : marks;
    const bullet = BULLET.exec(line)?.[0];
    const heading = HEADING.exec(head.slice(start - at))?.[0];
    const admonition = /^[:!?]/.test(line) ? admonitionOf(line) : undefined;
    if (isItem) this.highestItem = Math.max(this.highestItem, Number(marker) || 0);
    this.inList =
      isItem || bullet !== undefined || (admonition?.indentsBody ?? false) || (this.inList && /^[ \t]/.test(head));
    if (fence || (mayBeCode && OPENS_CODE.test(line))) {
      this.code = fence
        ? new CodeBlock(fence, line.slice(fence.length), marginAfter(containers, this.inList))
        : new CodeBlock();
      this.omissions.start("code", start, start + (fence?.length ?? 1), false);
      return this.skipLine(start);
    }
    if (admonition || DEFINITION.test(line)) {
      script.endBlock();
      script.rewritten(admonition?.title ?? "", cursor.base + start, cursor.base + start + line.length);
      script.endBlock();
      return this.skipLine(start);
    }
    const standsAlone = LETTERED_ITEM.test(line) || (this.followsOwnLine && !/^\p{Ll}/u.test(line));
    if (isItem || bullet || heading || standsAlone) script.endBlock();
    this.inHeading = heading !== undefined;
    this.mode = "inline";
    this.before = "";
    this.textStart = cursor.base + start + (bullet ?? heading ?? "").length;
    return this.textStart - cursor.base;
  }

  private continueLine(at: number): number {
    const { cursor, script } = this;
    const { text, base } = cursor;
    if (text[at] === "\n" || text[at] === "\r") return this.endLine(at);
    let end = cursor.skip(this.mode === "skip" ? REST_OF_LINE : PLAIN, at);
    if (end > at && this.mode === "inline") script.text(text.slice(at, end), base + at);
    if (end === at) end = this.markup(at);
    if (end === WAIT) return WAIT;
    if (end === NOT_FOUND) {
      end = at + 1;
      script.text(text[at], base + at);
    }
    this.before = (this.before + text.slice(Math.max(at, end - 3), end)).slice(-3);
    return end;
  }

  private markup(at: number): number {
    const mark = this.cursor.text[at];
    if (mark === "|") return this.pipe(at);
    if (mark === "#") return this.closingHashes(at);
    const end = mark === "`" ? this.lateFence(at) : NOT_FOUND;
    return end === NOT_FOUND ? this.inline.read(at, this.before.slice(-2)) : end;
  }

  /** Only a colon or the name of a language tells such a fence from one that is spoken of. */
  private lateFence(at: number): number {
    const { text, isOpen, endsLine } = ahead(this.cursor, at);
    const [, fence, info] = LATE_FENCE.exec(text) ?? [];
    if (isOpen && (fence || /^`+$/.test(text))) return WAIT;
    if (!fence || !endsLine || !(info || /: ?$/.test(this.before))) return NOT_FOUND;
    this.code = new CodeBlock(fence, info, marginAfter("", false));
    this.omissions.start("code", at, at + fence.length, false);
    return this.skipLine(at + fence.length);
  }

  private endLine(at: number): number {
    const { cursor, script } = this;
    if (cursor.text[at] === "\r" && cursor.lacks(at + 1)) return WAIT;
    if (this.inHeading || (this.mode === "inline" && script.endsInColon)) script.endBlock();
    else if (this.mode === "inline") script.lineBreak(cursor.base + at);
    if (this.code?.isClosedBy(this.before)) {
      this.code = undefined;
      this.omissions.end(at);
    }
    const length = cursor.base + at - this.lineStart;
    this.followsOwnLine = length < WRAPPED_LINE.least || length > WRAPPED_LINE.most;
    this.inHeading = false;
    this.mode = "lineStart";
    return cursor.pastLineEnd(at);
  }

  /** A bar starts a table if its line looks like a row, or has a delimiter row under it. */
  private pipe(at: number): number {
    const { cursor, script } = this;
    const { text, isOpen, endsLine } = ahead(cursor, at);
    if (this.inHeading) return NOT_FOUND;
    if (isOpen) return WAIT;
    const startsLine = cursor.base + at === this.textStart;
    let isTable = startsLine && (endsLine ? WHOLE_ROW : ROW_START).test(text);
    if (!isTable && endsLine) {
      const below = ahead(cursor, cursor.pastLineEnd(at + text.length));
      if (below.isOpen && /^[ \t>|:-]*$/.test(below.text)) return WAIT;
      isTable = isDelimiterRow(below.text);
    }
    if (!isTable) return NOT_FOUND;
    this.rowsOpenWithBar = startsLine;
    script.pieces.retract(this.lineStart);
    this.omissions.start("table", at, at + 1, false);
    return this.skipLine(at);
  }

  private closingHashes(at: number): number {
    if (!this.inHeading || !this.before.endsWith(" ")) return NOT_FOUND;
    const { text, isOpen } = ahead(this.cursor, at);
    return !CLOSING_HASHES.test(text) ? NOT_FOUND : isOpen ? WAIT : at + text.length;
  }
}
