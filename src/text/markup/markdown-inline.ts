import { decodeHTMLStrict } from "entities/decode";
import type { Blocks } from "./blocks.js";
import { type Cursor, NOT_FOUND, WAIT } from "./cursor.js";
import { BLOCK_ELEMENTS } from "./elements.js";
import { Emphasis } from "./emphasis.js";
import { isInlineTarget } from "./link-targets.js";

/** How far to look for the end of a code span, link or tag. It bounds the wait in a stream. */
export const MAX_SPAN = 2000;
const MAX_MATH = 120;
const MAX_NESTING = 4;

const BLOCK_BREAK = /[\r\n](?<!\r(?=\n))[ \t>]{0,40}(?:[\r\n]|[-*+][ \t]|#{1,6}[ \t]|\d{1,9}[.)][ \t]|```|~~~)/g;
const BACKTICKS = /`{1,80}/y;
const OPEN_BRACKETS = /\[{1,80}/y;
const BACKTICK = /`/g;
const DOLLAR = /\$/g;
const BRACKETED_MATH_END = /(?<=\\)\)/g;
const ANGLE = /[<>]/g;
const COMMENT_END = /(?<=--)>/g;
const ENTITY_NAME = /&#?\w{0,32}/y;

/** The only attributes that count in Markdown. */
const cellSpansIn = (tag: string): Map<string, string> =>
  new Map(Array.from(tag.toLowerCase().matchAll(/\b(colspan|rowspan)=["'{]?(\d+)/g), ([, name, span]) => [name, span]));

const oneSpaced = (text: string): string => (/\s/.test(text) ? text.trim().replace(/\s+/g, " ") : text);

/** Reads the construct at the cursor. Each method returns where it ends, NOT_FOUND for plain text, or WAIT. */
export class InlineReader {
  /** For each open link: where its text ends, and where its target does. Offsets are into the whole stream. */
  private readonly links: { textEnd: number; end: number }[] = [];
  private readonly emphasis: Emphasis;

  constructor(
    private readonly cursor: Cursor,
    private readonly blocks: Blocks,
  ) {
    this.emphasis = new Emphasis(cursor, blocks, (from, reach) => this.limit(from, reach));
  }

  get inLink(): boolean {
    return this.links.length > 0;
  }

  reset(): void {
    this.emphasis.reset();
    if (this.inLink) this.links.length = 0;
    this.blocks.seal = 0;
  }

  read(at: number): number {
    const { text } = this.cursor;
    switch (text[at]) {
      case "\\":
        return this.backslash(at);
      case "$":
        return this.math(at);
      case "`":
        return this.codeSpan(at);
      case "!":
        return text[at + 1] === "[" ? this.link(at, at + 1) : NOT_FOUND;
      case "[":
        return text[at + 1] === "[" ? this.brackets(at) : this.link(at, at);
      case "]":
        return this.linkEnd(at);
      case "<":
        return this.tag(at);
      case "&":
        return this.entity(at);
      default:
        return this.emphasis.read(at);
    }
  }

  /** The `]` that matches the bracket at `open`. */
  closingBracket(open: number): number {
    return this.balanced(open, "[", "]");
  }

  private visible(text: string, from: number, to: number, isCode = false): number {
    this.blocks.text(text, this.cursor.base + from, this.cursor.base + to, isCode);
    return to;
  }

  /** No span leaves its block or the text of its link. */
  private limit(from: number, reach: number): number {
    const { cursor } = this;
    const linkEnd = (this.links.at(-1)?.textEnd ?? Number.POSITIVE_INFINITY) - cursor.base;
    return Math.min(from + reach, linkEnd, cursor.next(BLOCK_BREAK, from));
  }

  /** An escape, a hard line break, or math in `\(` and `\)`. */
  private backslash(at: number): number {
    const { cursor } = this;
    const escaped = cursor.text[at + 1] ?? "";
    if (escaped === "\n" || escaped === "\r") return at + 1;
    const close =
      escaped === "(" ? cursor.settle(cursor.next(BRACKETED_MATH_END, at + 2), this.limit(at, MAX_MATH)) : NOT_FOUND;
    if (close === WAIT) return WAIT;
    if (close !== NOT_FOUND)
      return this.visible(`(${oneSpaced(cursor.text.slice(at + 2, close - 1))})`, at, close + 1, true);
    return /[!-/:-@[-`{-~]/.test(escaped) ? this.visible(escaped, at, at + 2) : NOT_FOUND;
  }

  /** Math between dollar signs. A price opens none, so that a stream need not wait after it. */
  private math(at: number): number {
    const { cursor } = this;
    const { text } = cursor;
    if (!/[A-Za-z\\({|]/.test(text[at + 1] ?? "") || /\w/.test(text[at - 1] ?? "")) return NOT_FOUND;
    const close = cursor.settle(cursor.next(DOLLAR, at + 1), this.limit(at, MAX_MATH));
    if (close < 0) return close;
    if (/\s/.test(text[close - 1]) || /\w/.test(text[close + 1] ?? "")) return NOT_FOUND;
    return this.visible(text.slice(at, close + 1).replace(/\s+/g, " "), at, close + 1, true);
  }

  private codeSpan(at: number): number {
    const { cursor } = this;
    const contentStart = cursor.skip(BACKTICKS, at);
    const limit = this.limit(at, MAX_SPAN);
    for (let from = contentStart; ; ) {
      const close = cursor.settle(cursor.next(BACKTICK, from), limit);
      if (close === WAIT) return WAIT;
      if (close === NOT_FOUND)
        return cursor.lacks(contentStart) ? WAIT : this.visible(cursor.text.slice(at, contentStart), at, contentStart);
      from = cursor.skip(BACKTICKS, close);
      if (cursor.lacks(from)) return WAIT;
      if (from - close === contentStart - at)
        return this.visible(oneSpaced(cursor.text.slice(contentStart, close)), at, from, true);
    }
  }

  private balanced(open: number, opener: string, closer: string): number {
    const { text } = this.cursor;
    const limit = this.limit(open, MAX_SPAN);
    let quote = "";
    for (let at = open, depth = 0; at < Math.min(limit, text.length); at++) {
      const character = text[at];
      if (character === "\\") at++;
      else if (quote) quote = character === quote ? "" : quote;
      else if (character === '"' && opener === "(" && text[at - 1] === " ") quote = character;
      else if (character === opener && ++depth > MAX_NESTING) return NOT_FOUND;
      else if (character === closer && --depth === 0) return this.cursor.settle(at, limit);
    }
    return this.cursor.settle(limit, limit);
  }

  /** In a long run of open brackets, all but the last few lie too deep to open a link. */
  private brackets(at: number): number {
    const tooDeep = this.cursor.skip(OPEN_BRACKETS, at) - MAX_NESTING;
    return tooDeep > at ? this.visible(this.cursor.text.slice(at, tooDeep), at, tooDeep) : this.link(at, at);
  }

  private link(at: number, open: number): number {
    const { cursor, blocks } = this;
    const { text, base } = cursor;
    const textEnd = this.closingBracket(open);
    if (textEnd < 0) return textEnd;
    if (text[open + 1] === "^" && at === open) {
      blocks.closer(base + textEnd + 1);
      return textEnd + 1;
    }
    // "[4][5]" is two citations and "a[i][j]" an index; neither is a reference link.
    const byReference =
      text[textEnd + 1] === "[" && !/\w/.test(text[open - 1] ?? "") && !/^\d+$/.test(text.slice(open + 1, textEnd));
    const close =
      text[textEnd + 1] === "("
        ? this.balanced(textEnd + 1, "(", ")")
        : byReference
          ? this.closingBracket(textEnd + 1)
          : NOT_FOUND;
    if (close < 0) return close;
    if (text[close] === ")" && !isInlineTarget(text.slice(textEnd + 2, close))) return NOT_FOUND;
    this.links.push({ textEnd: base + textEnd, end: base + close + 1 });
    blocks.opener(base + at);
    blocks.seal ||= base + at + 1;
    return open + 1;
  }

  private linkEnd(at: number): number {
    const { base } = this.cursor;
    const link = this.links.at(-1);
    if (!link || base + at < link.textEnd) return NOT_FOUND;
    this.links.pop();
    this.blocks.closer(link.end);
    if (!this.inLink) this.blocks.seal = 0;
    return Math.max(at + 1, link.end - base);
  }

  private tag(at: number): number {
    const { cursor, blocks } = this;
    const { text, base } = cursor;
    if (!/[A-Za-z/!?]/.test(text[at + 1] ?? "")) return NOT_FOUND;
    if (text[at + 1] === "!" && cursor.lacks(at + 3)) return WAIT;
    const isComment = text.startsWith("<!--", at) && !this.inLink;
    const close = isComment
      ? cursor.settle(cursor.next(COMMENT_END, at + 4), at + MAX_SPAN)
      : cursor.settle(cursor.next(ANGLE, at + 1), this.limit(at, MAX_SPAN));
    if (close < 0 || text[close] === "<") return close === WAIT ? WAIT : NOT_FOUND;
    if (isComment) return close + 1;
    const inside = text.slice(at + 1, close);
    if (/^(?:![A-Za-z]+ .*|\?.*\?)$/s.test(inside)) return close + 1;
    if (/^[\w.+-]+[:@]\S+$/.test(inside)) return this.visible(inside, at, close + 1, true);
    const [, slash, written] = /^(\/?)([A-Za-z][\w-]*)(?:[\s/]|$)/.exec(inside) ?? [];
    if (!written) return NOT_FOUND;
    const name = written.toLowerCase();
    if (name === "br") return this.visible("\n", at, close + 1);
    if (BLOCK_ELEMENTS.has(name) && !this.inLink) {
      if (!slash) blocks.listener?.startTag(name, cellSpansIn(inside));
      if (slash || inside.endsWith("/")) blocks.listener?.endTag(name);
      blocks.endBlock(base + (slash ? close + 1 : at));
      blocks.kind = (!slash && BLOCK_ELEMENTS.get(name)) || "paragraph";
    } else if (slash) blocks.closer(base + close + 1);
    else blocks.opener(base + at);
    return close + 1;
  }

  private entity(at: number): number {
    const { cursor } = this;
    const nameEnd = cursor.skip(ENTITY_NAME, at);
    if (cursor.lacks(nameEnd)) return WAIT;
    return cursor.text[nameEnd] === ";"
      ? this.visible(decodeHTMLStrict(cursor.text.slice(at, nameEnd + 1)), at, nameEnd + 1)
      : NOT_FOUND;
  }
}
