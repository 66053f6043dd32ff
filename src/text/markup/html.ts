import { Tokenizer, type TokenizerCallbacks } from "htmlparser2";
import type { BlockKind, Sentence } from "../sentence.js";
import type { SplitSettings } from "../splitter.js";
import type { WrittenFormat } from "../written-format.js";
import { Blocks } from "./blocks.js";
import { BLOCK_ELEMENTS } from "./elements.js";

const HIDDEN = new Set(["script", "style", "template", "svg", "iframe", "noscript", "rt", "rp"]);
const CODE = new Set(["code", "kbd", "samp", "tt"]);
/** Their end tags are optional, so the next one closes the last. */
const SIBLINGS = new Set(["p", "li", "dt", "dd", "td", "th", "tr", "option"]);
/** Blocks nested deeper than this take the kind of the deepest one tracked. */
const MAX_DEPTH = 64;

/** Follows the tokenizer, not the parser: a sentence needs no tree, and so any nesting costs linear time. */
class HtmlReader implements TokenizerCallbacks {
  private readonly open: { name: string; kind: BlockKind }[] = [];
  private name = "";
  private tagStart = 0;
  /** Where the last token ended. */
  private position = 0;
  private hiddenBy = "";
  private codeDepth = 0;
  private preformatted?: { start: number; plain: string };

  constructor(
    private readonly html: string,
    private readonly blocks: Blocks,
  ) {}

  ontext(start: number, end: number): void {
    this.position = end;
    if (this.hiddenBy) return;
    const text = this.html.slice(start, end);
    if (this.preformatted) {
      this.preformatted.plain += text;
      return;
    }
    // Layout in the source means nothing, so any white space reads as one space.
    let from = 0;
    for (const white of text.matchAll(/^[ \t\r\n\f]+|[ \t\r\n\f]{2,}|[\t\r\n\f]/g)) {
      this.visible(text.slice(from, white.index), start + from, start + white.index);
      from = white.index + white[0].length;
      if (!this.blocks.endsInWhite) this.visible(" ", start + white.index, start + from);
    }
    this.visible(text.slice(from), start + from, end);
  }

  ontextentity(codePoint: number, end: number): void {
    const start = this.html.lastIndexOf("&", end - 1);
    if (this.preformatted) this.preformatted.plain += String.fromCodePoint(codePoint);
    else if (!this.hiddenBy) this.visible(String.fromCodePoint(codePoint), start, end);
    this.position = end;
  }

  onopentagname(start: number, end: number): void {
    this.name = this.html.slice(start, end).toLowerCase();
    this.tagStart = start - 1;
  }

  onopentagend(end: number): void {
    const { name, tagStart, blocks, open } = this;
    this.position = end + 1;
    if (this.hiddenBy || this.preformatted) return;
    if (HIDDEN.has(name)) this.hiddenBy = name;
    else if (name === "br") blocks.text("\n", tagStart, end + 1);
    else if (BLOCK_ELEMENTS.has(name)) {
      this.endBlock();
      if (SIBLINGS.has(name) && open.at(-1)?.name === name) open.pop();
      if (name === "pre") this.preformatted = { start: end + 1, plain: "" };
      else if (name !== "hr" && open.length < MAX_DEPTH)
        open.push({ name, kind: BLOCK_ELEMENTS.get(name) ?? open.at(-1)?.kind ?? "paragraph" });
      blocks.kind = open.at(-1)?.kind ?? "paragraph";
    } else {
      if (CODE.has(name)) this.codeDepth++;
      blocks.opener(tagStart);
    }
  }

  onselfclosingtag(end: number): void {
    if (this.name === "br" || BLOCK_ELEMENTS.has(this.name)) this.onopentagend(end);
    this.position = end + 1;
  }

  onclosetag(start: number, end: number): void {
    const { blocks, open } = this;
    const name = this.html.slice(start, end).toLowerCase();
    this.position = this.html.indexOf(">", end) + 1 || this.html.length;
    if (this.hiddenBy) {
      if (name === this.hiddenBy || (name === "ruby" && /^r[tp]$/.test(this.hiddenBy))) this.hiddenBy = "";
    } else if (this.preformatted) {
      if (name === "pre") this.endPreformatted(this.html.lastIndexOf("<", start));
    } else if (BLOCK_ELEMENTS.has(name)) {
      this.endBlock();
      const depth = open.findLastIndex((element) => element.name === name);
      if (depth >= 0) open.length = depth;
      blocks.kind = open.at(-1)?.kind ?? "paragraph";
    } else {
      if (CODE.has(name) && this.codeDepth > 0) this.codeDepth--;
      blocks.closer(this.position);
    }
  }

  onend(): void {
    this.endPreformatted(this.html.length);
    this.endBlock();
  }

  onattribdata(): void {}
  onattribentity(): void {}
  onattribend(): void {}
  onattribname(): void {}
  oncdata(): void {}
  oncomment(): void {}
  ondeclaration(): void {}
  onprocessinginstruction(): void {}

  private visible(text: string, start: number, end: number): void {
    this.blocks.text(text, start, end, this.codeDepth > 0);
  }

  private endBlock(): void {
    this.blocks.endBlock(this.position);
    this.codeDepth = 0;
  }

  private endPreformatted(end: number): void {
    const { preformatted } = this;
    if (preformatted?.plain.trim()) this.blocks.whole(preformatted.start, end, "code", preformatted.plain.trim());
    this.preformatted = undefined;
  }
}

function segmentHtml(html: string, settings: SplitSettings): Sentence[] {
  const sentences: Sentence[] = [];
  const blocks = new Blocks(settings, sentences, false, 0);
  blocks.source.append(html);
  const tokenizer = new Tokenizer({}, new HtmlReader(html, blocks));
  tokenizer.write(html);
  tokenizer.end();
  return sentences;
}

const PAGE_START = /^\s*(?:<!doctype html|<(?:\?xml[^>]{0,200}>\s*<(?:!doctype )?html|html|head|body)\b)/i;
const BLOCK_END_TAG = /<\/(?:p|div|li|h[1-6]|td|article|section|blockquote)>/i;

export const html: WrittenFormat<"html"> = {
  name: "html",
  endings: [".html", ".htm", ".xhtml", ".xhtm"],
  detect(head) {
    if (PAGE_START.test(head)) return "signature";
    return BLOCK_END_TAG.test(head) ? "line" : undefined;
  },
  read: segmentHtml,
};
