import { Cursor, NOT_FOUND, WAIT } from "../text/markup/cursor.js";
import {
  admonitionOf,
  CONTAINERS,
  FENCE,
  HEAD,
  HEADING,
  isDelimiterRow,
  REST_OF_LINE,
  RULE,
} from "../text/markup/markdown-lines.js";
import { INDENTED_CODE, marginAfter, Verbatim } from "../text/markup/verbatim.js";
import { SpokenInline } from "./inline.js";
import { Omissions } from "./omissions.js";
import { ahead } from "./reach.js";
import type { Script } from "./script.js";

const PLAIN = /[^\\`*_~[\]<&|!#$\r\n]*/y;
const INDENT = /^(?: {4}|\t)/;
const UNDERLINE = /^(?:=+|-+|[*+])$/;
/** Replies indent prose and lists too, so code must start as they do not. */
const OPENS_CODE = /^\s*(?:[a-z_][\w.]*(?![\w.)])|[{}@]|\/\/|#[a-z!]|\$ )/;
const BULLET = /^[•◦▪‣] ?/;
const DEFINITION = /^\[[^\]^]+\]: +(?:https?:|www\.|\/)/;
/** How many characters the lines of wrapped text have. */
const WRAPPED_LINE = { least: 55, most: 120 };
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
  private code?: Verbatim;
  /** Offsets into the reply. */
  private lineStart: number;
  private textStart: number;
  /** The last two characters of the line's text. */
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
    return at;
  }

  private startLine(at: number): number {
    const { cursor, script, omissions } = this;
    const headEnd = cursor.skip(HEAD, at);
    if (cursor.lacks(headEnd)) return WAIT;
    const head = cursor.text.slice(at, headEnd);
    const isWhole = /^[\r\n]?$/.test(cursor.text[headEnd] ?? "");
    const bare = isWhole ? head.replace(/^[\ufeff \t>]*/, "").trimEnd() : undefined;
    this.lineStart = cursor.base + at;

    if (this.code) {
      const role = this.code.fence
        ? this.code.readLine(head, isWhole)
        : INDENT.test(head) || bare === ""
          ? "continues"
          : "liesOutside";
      if (role !== "continues") {
        this.code = undefined;
        omissions.end(role === "closes" ? headEnd : at);
      }
      if (role !== "liesOutside") return this.skipLine(headEnd);
    }
    if (omissions.kind === "table") {
      const { text, isOpen } = ahead(cursor, at);
      if (text.includes("|")) return this.skipLine(at);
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
    const containers = CONTAINERS.exec(head)?.[0] ?? "";
    const marker = /[-*+]|\d+/.exec(containers)?.[0];
    // A wrapped line may start with "1974." and be no list. No reply numbers an item so high, either.
    const isItem = marker !== undefined && marker.length < "1000".length;
    const start = at + (marker && !isItem ? containers.indexOf(marker) : containers.length);
    const { text: line, isOpen } = ahead(cursor, start);
    const mayBeCode = this.followsBlankLine && INDENT.test(head) && !this.inList && containers.trim() === "";
    const needsLine =
      mayBeCode || /^(?:`{3}|:::|!!!|\?\?\?|\[[^\]]*(?:\]:|\]?$))/.test(line) || /^([`:!?])\1?$|^[•◦▪‣]$/.test(line);
    if (isOpen && needsLine) return WAIT;

    const marks = FENCE.exec(line)?.[0];
    const fence = marks?.[0] === "`" && line.includes("`", marks.length) ? undefined : marks;
    const bullet = BULLET.exec(line)?.[0];
    const heading = HEADING.exec(head.slice(start - at))?.[0];
    const admonition = /^[:!?]/.test(line) ? admonitionOf(line) : undefined;
    this.inList =
      isItem || bullet !== undefined || (admonition?.indentsBody ?? false) || (this.inList && /^[ \t]/.test(head));
    if (fence || (mayBeCode && OPENS_CODE.test(line))) {
      this.code = new Verbatim("code", fence, fence ? marginAfter(containers, this.inList) : INDENTED_CODE);
      this.omissions.start("code", start, start + (fence?.length ?? 1), false);
      return this.skipLine(start);
    }
    if (admonition || DEFINITION.test(line)) {
      script.endBlock();
      script.rewritten(admonition?.title ?? "", cursor.base + start, cursor.base + start + line.length);
      script.endBlock();
      return this.skipLine(start);
    }
    if (isItem || bullet || heading || (this.followsOwnLine && !/^\p{Ll}/u.test(line))) script.endBlock();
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
    if (this.mode === "skip") return cursor.skip(REST_OF_LINE, at);
    let end = cursor.skip(PLAIN, at);
    const isPlain = end > at;
    if (!isPlain)
      end =
        text[at] === "|"
          ? this.pipe(at)
          : text[at] === "#"
            ? this.closingHashes(at)
            : this.inline.read(at, this.before);
    if (end === WAIT) return WAIT;
    if (isPlain || end === NOT_FOUND) {
      end = Math.max(end, at + 1);
      script.text(text.slice(at, end), base + at);
    }
    this.before = (this.before + text.slice(Math.max(at, end - 2), end)).slice(-2);
    return end;
  }

  private endLine(at: number): number {
    const { cursor, script } = this;
    if (cursor.text[at] === "\r" && cursor.lacks(at + 1)) return WAIT;
    if (this.inHeading || (this.mode === "inline" && script.endsInColon)) script.endBlock();
    else if (this.mode === "inline") script.lineBreak(cursor.base + at);
    const length = cursor.base + at - this.lineStart;
    this.followsOwnLine = length < WRAPPED_LINE.least || length > WRAPPED_LINE.most;
    this.inHeading = false;
    this.mode = "lineStart";
    return cursor.text.startsWith("\r\n", at) ? at + 2 : at + 1;
  }

  /** A bar starts a table if its line looks like a row, or has a delimiter row under it. */
  private pipe(at: number): number {
    const { cursor, script } = this;
    const { text, isOpen, endsLine } = ahead(cursor, at);
    if (this.inHeading) return NOT_FOUND;
    if (isOpen) return WAIT;
    const startsLine = cursor.base + at === this.textStart;
    let isTable = startsLine && (endsLine ? /^\|.+\|\s*$/.test(text) : /^\| |^(?:\|[^|]*){3}/.test(text));
    if (!isTable && endsLine) {
      const lineEnd = at + text.length;
      const below = ahead(cursor, lineEnd + (cursor.text.startsWith("\r\n", lineEnd) ? 2 : 1));
      if (below.isOpen && /^[ \t>|:-]*$/.test(below.text)) return WAIT;
      isTable = isDelimiterRow(below.text);
    }
    if (!isTable) return NOT_FOUND;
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
