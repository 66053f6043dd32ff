import { runsOf } from "../lists.js";
import { html } from "../text/markup/html.js";
import { furnitureOf } from "./furniture.js";
import { HtmlTables } from "./html-tables.js";
import { codeLines } from "./lines.js";
import { type Element, elementOf, isHeadingElement, nearest, type Page, type PageSentence, readPage } from "./page.js";
import { headingOf, type Outliner, type Passage, type Run, Seam } from "./passage.js";
import { after, fenceAround, textOf, trimmed } from "./runs.js";

/** A heading in one of these names the box, and not the text that follows it. */
const BOXES = new Set(["aside", "blockquote", "figure", "dialog", "fieldset"]);
const BOX_CLASS = /(?:^|\s)(?:admonition|callout|alert|note|tip|warning|caution|important)(?!\S)/;
/** Lists are indented no deeper than this. */
const MAX_LIST_DEPTH = 8;

const ALPHABET = "abcdefghijklmnopqrstuvwxyz";

const wholeNumber = (written = ""): number | undefined => (/^-?\d{1,9}$/.test(written) ? Number(written) : undefined);

function labelOf(number: number, type: string | undefined): string {
  const letter = type?.toLowerCase() === "a" ? ALPHABET[number - 1] : undefined;
  return (type === "A" ? letter?.toUpperCase() : letter) ?? `${number}`;
}

/** For each list item, its indentation and its bullet or number. */
function markersOf({ elements }: Page): Map<Element | undefined, string> {
  const markers = new Map<Element | undefined, string>();
  const depths = new Map<Element | undefined, number>();
  for (const element of elements) {
    const depth = Math.min(MAX_LIST_DEPTH, (depths.get(element.parent) ?? 0) + Number(element.name === "li"));
    depths.set(element, depth);
    let number = wholeNumber(element.attributes.start) ?? 1;
    for (const item of element.children.filter(({ name }) => name === "li")) {
      number = wholeNumber(item.attributes.value) ?? number;
      markers.set(
        item,
        `${"  ".repeat(depth)}${element.name === "ol" ? `${labelOf(number++, element.attributes.type)}.` : "-"} `,
      );
    }
  }
  return markers;
}

/** The white space that opens a text, as one line break, one space or nothing. */
function gapAt(text: string): string {
  const [white] = /^\s*/.exec(text) as RegExpExecArray;
  return white.includes("\n") ? "\n" : white && " ";
}

class HtmlOutline {
  private readonly furniture: Pick<Set<Element>, "has">;
  private readonly tables: HtmlTables;
  private readonly headings: Map<Element | undefined, Element>;
  private readonly boxes: Map<Element | undefined, Element>;
  private readonly items: Map<Element | undefined, Element>;
  private readonly raised: Map<Element | undefined, Element>;
  /** Those of the items that have shown no text yet. */
  private readonly markers: Map<Element | undefined, string>;
  private last?: Passage;

  constructor(
    private readonly text: string,
    private readonly page: Page,
  ) {
    this.furniture = furnitureOf(page);
    this.tables = new HtmlTables(page);
    this.headings = nearest(page, (element) => isHeadingElement(element) || element.name === "title");
    this.boxes = nearest(
      page,
      ({ name, attributes, parent }) =>
        BOXES.has(name) || (name === "div" && parent?.name !== "main" && BOX_CLASS.test(attributes.class ?? "")),
    );
    this.items = nearest(page, ({ name }) => name === "li");
    this.raised = nearest(page, ({ name }) => name === "sup");
    this.markers = markersOf(page);
  }

  passages(): Passage[] {
    const wholeOf = (sentence: PageSentence): unknown =>
      this.tables.rowOf(sentence) ?? this.headings.get(elementOf(sentence)) ?? sentence;
    return runsOf(this.page.sentences, (a, b) => wholeOf(a) === wholeOf(b)).map((sentences) => {
      const passage = this.passageOf(sentences);
      if (passage.kind !== "silent") this.last = passage;
      return passage;
    });
  }

  private readonly shownOf = ({ runs }: PageSentence): Run[] =>
    runs
      .filter(({ element }) => !this.furniture.has(element))
      .flatMap((run, i, shown) => {
        // Ten to the sixth must not become 106.
        const isRaised = i > 0 && this.raised.has(run.element) && !this.raised.has(shown[i - 1].element);
        return isRaised && /\d$/.test(shown[i - 1].text) && /^[\d−+-]/.test(run.text) ? after("^", [run]) : run;
      });

  private passageOf(sentences: readonly PageSentence[]): Passage {
    const [first] = sentences;
    const { start, block, opensBlock } = first;
    const span = { start, end: sentences[sentences.length - 1].end };
    const element = elementOf(first);
    const shown = sentences.flatMap(this.shownOf);
    const row = this.tables.rowOf(first);
    const seam = opensBlock ? Seam.paragraph : Seam.sentence;
    const text = textOf(shown);
    if (text.trim() === "") {
      const pieces = sentences.map((own) => ({ start: own.start, end: own.end, seam: Seam.sentence }));
      return { kind: "silent", ...span, seam, pieces };
    }
    if (row) return this.tables.passageOf(row, sentences, this.shownOf);
    if (block === "code") {
      const runs = trimmed(shown, true);
      return { kind: "code", ...span, seam, runs, frame: fenceAround(runs), pieces: codeLines(this.text, span) };
    }

    const runs = trimmed(shown);
    const around = this.headings.get(element);
    if (around?.name === "title") return { kind: "silent", ...span, seam, heading: headingOf(textOf(runs), 1) };
    const isInBox = this.boxes.has(around) && around?.name !== "h1";
    const heading = around && !isInBox ? headingOf(textOf(runs), Number(around.name[1])) : undefined;
    if (heading) return { kind: "heading", ...span, seam: Seam.heading, heading };

    const item = this.items.get(element);
    const marker = this.markers.get(item);
    this.markers.delete(item);
    const kind = block === "listItem" ? "item" : "prose";
    const followsItem = opensBlock && kind === "item" && this.last?.kind === "item";
    const white = gapAt(text);
    const indent = " ".repeat(marker?.search(/\S/) ?? 0);
    const gap = opensBlock ? (followsItem ? "\n" : "\n\n") + indent : white;
    return {
      ...{ kind, ...span, gap, runs: marker ? after(marker.trimStart(), runs) : runs },
      seam: followsItem || white === "\n" ? Seam.line : seam,
      leads: block === "heading" || element?.name === "dt",
    };
  }
}

export const outlineHtml: Outliner = (text, settings) =>
  new HtmlOutline(text, readPage(html, text, settings)).passages();
