import { BLOCK_ELEMENTS } from "../text/markup/elements.js";
import { impliesEnd, isEmptyElement } from "../text/markup/hidden.js";
import type { BlockDetails, MarkupListener } from "../text/markup/listener.js";
import type { Sentence } from "../text/sentence.js";
import type { SplitSettings } from "../text/splitter.js";
import type { WrittenFormat } from "../text/written-format.js";
import type { Run } from "./passage.js";
import { isLiteral, partOf } from "./runs.js";

/** Only these attributes are kept. */
const TELLING_ATTRIBUTES = [
  "class",
  "id",
  "role",
  "href",
  "aria-hidden",
  "colspan",
  "rowspan",
  "start",
  "value",
  "type",
  "open",
] as const;

export interface Element {
  readonly name: string;
  readonly attributes: Partial<Record<(typeof TELLING_ATTRIBUTES)[number], string>>;
  readonly parent?: Element;
  readonly children: Element[];
  /** Whether its own end tag closed it. */
  isClosed?: boolean;
  /** For a cell, the text of its first image. */
  alt?: string;
}

export interface PageRun extends Run {
  /** The innermost element around it. */
  readonly element: Element;
}

export interface PageSentence extends Sentence, BlockDetails {
  readonly opensBlock: boolean;
  /** Its visible text, with the white space before it. */
  readonly runs: readonly PageRun[];
}

/** A marked-up document as its reader saw it. */
export interface Page {
  /** Each comes after its parent, and the first is the document itself. */
  readonly elements: readonly Element[];
  readonly sentences: readonly PageSentence[];
}

/** Elements that lie deeper count as part of the deepest one, so that any nesting costs linear time. */
const MAX_DEPTH = 256;
/** No start tag inside one of these ends an element outside it. */
const SCOPES = new Set(["table", "ul", "ol", "dl"]);

class PageBuilder implements MarkupListener, Page {
  readonly elements: Element[] = [{ name: "", attributes: {}, children: [] }];
  readonly sentences: PageSentence[] = [];
  private readonly open = [...this.elements];
  private readonly runs: PageRun[] = [];
  /** The first run that no sentence has taken. */
  private next = 0;

  startTag(name: string, given: ReadonlyMap<string, string>): void {
    const { open } = this;
    if (BLOCK_ELEMENTS.has(name))
      for (let depth = open.length - 1; depth > 0 && !SCOPES.has(open[depth].name); depth--)
        if (impliesEnd(open[depth].name, name)) open.length = depth;
    const cell = name === "img" ? open.findLast(isCell) : undefined;
    if (cell) cell.alt ||= given.get("alt");
    if (isEmptyElement(name) || open.length > MAX_DEPTH) return;
    const attributes: Element["attributes"] = {};
    for (const key of TELLING_ATTRIBUTES) if (given.has(key)) attributes[key] = given.get(key);
    const parent = open[open.length - 1];
    const element = { name, attributes, parent, children: [] };
    for (const list of [parent.children, this.elements, open]) list.push(element);
  }

  endTag(name: string): void {
    const { open } = this;
    // As in a browser, a stray end tag in a cell leaves the table open, and that of any heading ends another.
    const isEnded = (own: Element): boolean =>
      own.name === name || (isHeadingElement(own) && isHeadingElement({ name }));
    const depth = open.findLastIndex((own) => isEnded(own) || own.name === "table");
    if (depth <= 0 || !isEnded(open[depth])) return;
    open[depth].isClosed = true;
    open.length = depth;
  }

  text(text: string, start: number, end: number): void {
    this.runs.push({ text, start, end, element: this.open[this.open.length - 1] });
  }

  sentence(sentence: Sentence, opensBlock: boolean, details: BlockDetails | undefined): void {
    const { runs } = this;
    const own: PageRun[] = [];
    while (this.next < runs.length && runs[this.next].start < sentence.end) {
      const run = runs[this.next];
      const inside = isLiteral(run) ? sentence.end - run.start : run.text.length;
      if (inside < run.text.length) {
        own.push(partOf(run, 0, inside));
        runs[this.next] = partOf(run, inside);
      } else own.push(runs[this.next++]);
    }
    this.sentences.push({ ...sentence, ...details, opensBlock, runs: own });
  }
}

export function readPage(format: WrittenFormat, text: string, settings: SplitSettings): Page {
  const builder = new PageBuilder();
  format.read(text, { ...settings, markup: builder }, []);
  return builder;
}

/** The element in which a sentence's text starts. */
export const elementOf = ({ runs }: PageSentence): Element | undefined =>
  runs.find(({ text }) => text.trim() !== "")?.element;

/** For each element, the nearest one at or above it that passes a test. */
export function nearest({ elements }: Page, test: (element: Element) => boolean): Map<Element | undefined, Element> {
  const found = new Map<Element | undefined, Element>();
  for (const element of elements) {
    const own = test(element) ? element : found.get(element.parent);
    if (own) found.set(element, own);
  }
  return found;
}

/** The elements that pass a test, and all above them. */
export function holding({ elements }: Page, test: (element: Element) => boolean): Set<Element> {
  const found = new Set<Element>();
  for (const element of elements.filter(test))
    for (let own: Element | undefined = element; own && !found.has(own); own = own.parent) found.add(own);
  return found;
}

export const isCell = ({ name }: Element): boolean => name === "td" || name === "th";
export const isHeadingElement = ({ name }: Pick<Element, "name">): boolean => /^h[1-6]$/.test(name);
