import { DecodingMode, decodeHTMLAttribute, EntityDecoder, htmlDecodeTree } from "entities/decode";
import { Tokenizer, type TokenizerCallbacks } from "htmlparser2";
import { HEAD_LENGTH } from "../../detection.js";
import { NO_LANGUAGE } from "../kernel/constants.js";
import { languageId } from "../options.js";
import type { BlockKind, SentenceSink } from "../sentence.js";
import type { SplitSettings } from "../splitter.js";
import type { WrittenFormat } from "../written-format.js";
import { Blocks } from "./blocks.js";
import { BLOCK_ELEMENTS } from "./elements.js";
import { HiddenElement, hasOptionalEnd, isHidden, isNeverShown } from "./hidden.js";

const CODE = new Set(["code", "kbd", "samp", "tt"]);
/** The attributes that can hide an element. */
const TELLING_ATTRIBUTES = /^(?:hidden|style|aria-hidden)$/i;
/** A character of a script that needs a space between words. */
const WORD_EDGE = /[\p{Lu}\p{Ll}\d]/u;
/** Entities and layout. A search for each is several times faster than one pattern for all. */
const UNLIKE_SOURCE = ["&", "\t", "\r", "\n", "\f", / {2}/g];
const WHITE = /[ \t\r\n\f]*/y;
const FORMULA = /\s*<math\b/iy;
/** Blocks nested deeper than this take the kind of the deepest one tracked. */
const MAX_DEPTH = 64;

function find(wanted: string | RegExp, text: string, from: number): number {
  if (typeof wanted !== "string") wanted.lastIndex = from;
  const at = typeof wanted === "string" ? text.indexOf(wanted, from) : (wanted.exec(text)?.index ?? -1);
  return at < 0 ? text.length : at;
}

/** Follows the tokenizer, not the parser: a sentence needs no tree, and so any nesting costs linear time. */
class HtmlReader implements TokenizerCallbacks {
  private readonly open: { name: string; kind: BlockKind }[] = [];
  private name = "";
  private tagStart = 0;
  /** Where the last token ended. */
  private position = 0;
  private readonly attributes = new Map<string, string>();
  private attribute?: string;
  private hidden?: HiddenElement;
  /** What closed since the last visible text: a button or a menu's link, or a formula. */
  private lastClosed?: "control" | "formula";
  private codeDepth = 0;
  private preformatted?: { start: number; plain: string; endsLine?: boolean };
  private lastPreformatted = "";
  private inRawText = false;
  private readonly unlikeAt = UNLIKE_SOURCE.map(() => -1);
  private firstUnlikeAt = -1;
  private decoded = "";
  private readonly entities = new EntityDecoder(htmlDecodeTree, (codePoint) => {
    this.decoded += String.fromCodePoint(codePoint);
  });

  constructor(
    private readonly html: string,
    private readonly blocks: Blocks,
  ) {}

  ontext(start: number, end: number): void {
    this.position = end;
    if (this.hidden) return;
    let from = start;
    for (let at = this.nextUnlike(from); at < end; ) {
      const isEntity = this.html[at] === "&";
      const after = isEntity ? this.readEntity(at) : this.preformatted ? at : this.whiteEnd(at, end);
      if (after > at) {
        this.addText(from, at);
        if (isEntity) this.addEntity(at, after);
        else this.addWhite(at, after);
        from = after;
      }
      at = this.nextUnlike(Math.max(after, at + 1));
    }
    this.addText(from, end);
  }

  onopentagname(start: number, end: number): void {
    this.name = this.html.slice(start, end).toLowerCase();
    this.tagStart = start - 1;
    if (this.attributes.size > 0) this.attributes.clear();
  }

  onattribname(start: number, end: number): void {
    const name = this.html.slice(start, end);
    this.attribute = this.blocks.listener || TELLING_ATTRIBUTES.test(name) ? name.toLowerCase() : undefined;
    if (this.attribute) this.attributes.set(this.attribute, "");
  }

  onattribdata(start: number, end: number): void {
    const { attribute, attributes } = this;
    if (attribute)
      attributes.set(attribute, attributes.get(attribute) + decodeHTMLAttribute(this.html.slice(start, end)));
  }

  onopentagend(end: number): void {
    const { name, tagStart, blocks, open } = this;
    this.position = end + 1;
    this.inRawText = name === "xmp" || name === "plaintext";
    if (this.hidden && !this.hidden.endsAtStartOf(name)) return;
    this.hidden = this.hidesContent()
      ? new HiddenElement(name, open.at(-1)?.name === "p" && !BLOCK_ELEMENTS.has(name) && !isNeverShown(name))
      : undefined;
    if (this.hidden) return;
    blocks.listener?.startTag(name, this.attributes);
    if (this.preformatted) this.addPreformatted(name === "br" ? "\n" : "", tagStart, end + 1);
    else if (name === "br") blocks.text("\n", tagStart, end + 1);
    else if (BLOCK_ELEMENTS.has(name)) {
      this.endBlock();
      if (hasOptionalEnd(name) && open.at(-1)?.name === name) open.pop();
      if (name === "pre") this.preformatted = { start: end + 1, plain: "" };
      else if (name !== "hr" && open.length < MAX_DEPTH)
        open.push({ name, kind: BLOCK_ELEMENTS.get(name) ?? open.at(-1)?.kind ?? "paragraph" });
      blocks.kind = open.at(-1)?.kind ?? "paragraph";
    } else {
      if (this.isControl(name)) this.startControl();
      if (CODE.has(name)) this.codeDepth++;
      blocks.opener(tagStart);
    }
  }

  onselfclosingtag(end: number): void {
    const isBreak = this.name === "br" || (BLOCK_ELEMENTS.has(this.name) && this.name !== "title");
    this.attributes.clear();
    if (isBreak && !this.hidden) {
      this.onopentagend(end);
      this.blocks.listener?.endTag(this.name);
    }
    this.position = end + 1;
  }

  onclosetag(start: number, end: number): void {
    const { blocks, open } = this;
    const name = this.html.slice(start, end).toLowerCase();
    this.inRawText = false;
    this.position = this.html.indexOf(">", end) + 1 || this.html.length;
    if (this.hidden) {
      const closes = this.hidden.readEndOf(name);
      if (closes) this.hidden = undefined;
      if (closes !== "outer") return;
    }
    blocks.listener?.endTag(name);
    if (this.preformatted) {
      const tagStart = this.html.lastIndexOf("<", start);
      if (name === "pre") this.endPreformatted(tagStart);
      else if (BLOCK_ELEMENTS.has(name)) this.preformatted.endsLine = true;
    } else if (BLOCK_ELEMENTS.has(name)) {
      this.endBlock();
      const depth = open.findLastIndex((element) => element.name === name);
      if (depth >= 0) open.length = depth;
      blocks.kind = open.at(-1)?.kind ?? "paragraph";
    } else {
      if (CODE.has(name) && this.codeDepth > 0) this.codeDepth--;
      blocks.closer(this.position);
      if (name === "math") this.lastClosed = "formula";
      else if (this.isControl(name)) this.lastClosed = "control";
    }
  }

  onend(): void {
    this.endPreformatted(this.html.length);
    this.endBlock();
  }

  ontextentity(): void {}
  onattribentity(): void {}
  onattribend(): void {}
  oncdata(): void {}
  oncomment(): void {}
  ondeclaration(): void {}
  onprocessinginstruction(): void {}

  /** The next place where the page does not show its source as it is. No stretch is searched twice. */
  private nextUnlike(from: number): number {
    const { html, unlikeAt } = this;
    if (this.firstUnlikeAt >= from) return this.firstUnlikeAt;
    let first = html.length;
    for (let k = 0; k < unlikeAt.length; k++) {
      if (unlikeAt[k] < from) unlikeAt[k] = find(UNLIKE_SOURCE[k], html, from);
      first = Math.min(first, unlikeAt[k]);
    }
    this.firstUnlikeAt = first;
    return first;
  }

  private whiteEnd(from: number, end: number): number {
    WHITE.lastIndex = from;
    WHITE.test(this.html);
    return Math.min(end, WHITE.lastIndex);
  }

  /** Where the entity at `at` ends, or `at` if there is none. It leaves the entity's text in `decoded`. */
  private readEntity(at: number): number {
    if (this.inRawText) return at;
    this.decoded = "";
    this.entities.startEntity(DecodingMode.Legacy);
    const length = this.entities.write(this.html, at + 1);
    return at + (length < 0 ? this.entities.end() : length);
  }

  private addEntity(start: number, end: number): void {
    if (this.preformatted) this.addPreformatted(this.decoded, start, end);
    else this.visible(this.decoded, start, end);
  }

  /** Layout in the source means nothing, so any white space reads as one space. */
  private addWhite(start: number, end: number): void {
    if (!this.blocks.endsInWhite) this.visible(" ", start, end);
  }

  private addText(start: number, end: number): void {
    const { html } = this;
    if (this.preformatted) this.addPreformatted(html.slice(start, end), start, end);
    else if (start < end) {
      const from = html[start] === " " && (this.blocks.endsInWhite || this.lastClosed) ? start + 1 : start;
      if (from > start) this.addWhite(start, from);
      this.visible(html.slice(from, end), from, end);
    }
  }

  private visible(text: string, start: number, end: number): void {
    if (this.lastClosed && text !== "" && text !== " ") {
      if (this.lastClosed === "control" && WORD_EDGE.test(text[0])) this.keepApart(start);
      this.lastClosed = undefined;
    }
    this.blocks.text(text, start, end, this.codeDepth > 0);
  }

  /** A formula often comes twice, once as MathML and once drawn, and one of them is hidden. The MathML is read. */
  private hidesContent(): boolean {
    const { name, attributes } = this;
    if (this.lastClosed === "formula" && name === "span" && attributes.get("aria-hidden") === "true") return true;
    if (!isHidden(name, attributes)) return false;
    FORMULA.lastIndex = this.position;
    return !(attributes.has("style") && FORMULA.test(this.html));
  }

  private isControl(name: string): boolean {
    return name === "button" || (name === "a" && this.open.some((element) => element.name === "nav"));
  }

  /** A control is part of running text, but one that follows another is an item of its own. */
  private startControl(): void {
    if (this.lastClosed === "control") this.endBlock();
    else if (WORD_EDGE.test(this.html[this.tagStart - 1] ?? "")) this.keepApart(this.tagStart);
  }

  private keepApart(at: number): void {
    if (!this.blocks.endsInWhite) this.blocks.text("\n", at, at);
  }

  private endBlock(): void {
    this.blocks.endBlock(this.position);
    this.codeDepth = 0;
  }

  private addPreformatted(text: string, start: number, end: number): void {
    if (!this.preformatted || this.hidden || text === "") return;
    // Highlighters may put each line in a block of its own, with no line end between them.
    if (this.preformatted.endsLine) {
      this.preformatted.endsLine = false;
      if (!/^[\r\n]/.test(text) && this.lastPreformatted !== "\n") this.addPreformatted("\n", start, start);
    }
    this.lastPreformatted = text.slice(-1);
    this.preformatted.plain += text;
    this.blocks.listener?.text(text, start, end);
  }

  private endPreformatted(end: number): void {
    const { preformatted } = this;
    if (preformatted?.plain.trim()) this.blocks.whole(preformatted.start, end, "code", preformatted.plain.trim());
    this.preformatted = undefined;
  }
}

const PAGE_LANGUAGE = /<html\s[^>]{0,1000}?(?<=[\s:])lang\s*=\s*["']?([a-z]{2,3})\b/i;

/** Unless the caller or the model names a language, the page's own holds. */
function withPageLanguage(html: string, settings: SplitSettings): SplitSettings {
  const tag = settings.language === NO_LANGUAGE && PAGE_LANGUAGE.exec(html.slice(0, HEAD_LENGTH))?.[1];
  return tag ? { ...settings, language: languageId(tag) } : settings;
}

function segmentHtml(html: string, settings: SplitSettings, sentences: SentenceSink): void {
  const blocks = new Blocks(withPageLanguage(html, settings), sentences, false, 0);
  blocks.source.append(html);
  // The tokenizer runs over text several times faster when it need not look for entities.
  const tokenizer = new Tokenizer({ recognizeSelfClosing: true, decodeEntities: false }, new HtmlReader(html, blocks));
  tokenizer.write(html);
  tokenizer.end();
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
