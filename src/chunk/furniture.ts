import { type Element, holding, isCell, isHeadingElement, nearest, type Page } from "./page.js";

const CONTAINERS = new Set(["div", "ul", "ol", "dl", "menu", "aside", "section", "table", "form"]);
const ROLES = /^(?:navigation|contentinfo|search|menu|menubar|toolbar|doc-toc)$/i;

/** Tests each name in `class` and `id`. Hyphens and underscores part the words of a name. */
const namesWith = (words: string): RegExp => new RegExp(`(?:^|[\\s_-])(?:${words})(?![a-z])`, "i");
const wholeNames = (names: string): RegExp => new RegExp(`(?:^|\\s)(?:${names})(?!\\S)`, "i");

const NAVIGATION = wholeNames(
  "(?:\\S{1,30}[-_])?(?:nav(?:bar|box|header|footer|igation)?|breadcrumbs?|pagination|pager|catlinks)",
);
/** These names are also given to prose, so they count only among links. */
const MAYBE_NAVIGATION = namesWith(
  "nav(?:bar|igation)?|menu|toc|toctree|(?:sphinx)?sidebar|related|share|social|header|footer|jump",
);
const FOOTER = wholeNames("(?:(?:site|page|main|global|print)[-_]?)?footer");
const CONSENT = namesWith("cookies?[-_]?(?:banner|consent|notice|bar)");
/** Links and labels that a page's template adds to its text. */
const CONTROL = wholeNames(
  "mw-editsection|mw-jump-link|mw-cite-backlink|headerlink|hash-link|header-anchor|skip-(?:link|nav|to-content)|sr-only|visually-?hidden|screen-reader-text|linenos?",
);
const NOTES = namesWith("(?:foot|end)notes?");
const PERMALINK_SIGN = /^\s*(?:[#¶§]|🔗|\u200b)\s*$/u;

/** Navigation with few links has no more characters than this. */
const MAX_LABELS = 200;
/** A footer or a notice that only its name tells has no more than this. */
const MAX_SMALL_PRINT = 1000;

interface Size {
  all: number;
  linked: number;
}

/** How many characters each element shows, and how many of them are in links. */
function sizesOf(page: Page): Map<Element, Size> {
  const sizes = new Map(page.elements.map((element) => [element, { all: 0, linked: 0 }]));
  const links = nearest(page, ({ name, attributes }) => name === "a" && attributes.href !== undefined);
  const add = (element: Element | undefined, all: number, linked: number): void => {
    const size = element && sizes.get(element);
    if (size) [size.all, size.linked] = [size.all + all, size.linked + linked];
  };
  for (const { runs } of page.sentences)
    for (const { text, element } of runs) add(element, text.trim().length, links.has(element) ? text.trim().length : 0);
  for (const [{ parent }, size] of [...sizes].reverse()) add(parent, size.all, size.linked);
  return sizes;
}

const isMain = ({ name, attributes }: Element): boolean => name === "main" || attributes.role === "main";

/** Blogs put a post's own tags and categories among its classes. */
const namesOf = ({ attributes }: Element): string =>
  `${attributes.class ?? ""} ${attributes.id ?? ""}`.replace(/(?<!\S)(?:tag|category)-\S*/g, "");

/** Tells a page's navigation, footers and controls from its text. Lost prose is worse than a menu that stays. */
class Furniture {
  private readonly sizes: Map<Element, Size>;
  /** The elements that are or hold something, and those that are or lie in something. */
  private readonly holds: Record<"main" | "heading" | "paragraph" | "title" | "notes", Set<Element>>;
  private readonly liesIn: Record<"article" | "quotation" | "codeOrHeading", Map<Element | undefined, Element>>;
  private readonly permalinks = new Set<Element>();

  constructor(private readonly page: Page) {
    this.sizes = sizesOf(page);
    this.holds = {
      main: holding(page, isMain),
      heading: holding(page, isHeadingElement),
      paragraph: holding(page, ({ name }) => name === "p"),
      title: holding(page, ({ name }) => name === "h1"),
      notes: holding(page, (element) => NOTES.test(`${namesOf(element)} ${element.attributes.role ?? ""}`)),
    };
    this.liesIn = {
      article: nearest(page, (element) => isMain(element) || element.name === "article"),
      quotation: nearest(page, ({ name }) => name === "blockquote" || name === "figure"),
      codeOrHeading: nearest(page, (element) => element.name === "pre" || isHeadingElement(element)),
    };
    for (const { runs } of page.sentences)
      for (const { text, element } of runs)
        if (
          element.attributes.href?.startsWith("#") &&
          PERMALINK_SIGN.test(text) &&
          this.sizeOf(element).all === text.trim().length
        )
          this.permalinks.add(element);
  }

  includes(element: Element): boolean {
    const { name, attributes, isClosed } = element;
    const { holds, liesIn } = this;
    if (holds.main.has(element) || name === "body" || name === "html") return false;
    // A missing end tag must not take the rest of the page with it.
    if (!isClosed && !this.isMostlyLinks(element)) return false;
    if (name === "nav" || ROLES.test(attributes.role ?? "")) return true;
    if (name === "footer") return !liesIn.quotation.has(element) && !holds.notes.has(element);
    if (name === "dialog") return attributes.open === undefined;
    // While a dialog is open, the whole page behind it is marked as hidden.
    if (attributes["aria-hidden"] === "true")
      return !holds.heading.has(element) || this.sizeOf(element).all < this.sizeOf(this.page.elements[0]).all / 2;
    if (name === "header" || attributes.role === "banner")
      return this.isMostlyLinks(element) && !liesIn.article.has(element);
    return this.isControl(element) || this.isNamedAsFurniture(element);
  }

  private sizeOf(element: Element): Size {
    return this.sizes.get(element) as Size;
  }

  private isMostlyLinks(element: Element): boolean {
    const { all, linked } = this.sizeOf(element);
    return linked > all / 2;
  }

  /** What looks like a control stays if it is all that a heading or a cell has to say. */
  private isControl(element: Element): boolean {
    const { name, parent } = element;
    const names = namesOf(element);
    if (this.permalinks.has(element)) return true;
    const isButton = name === "button" && (this.liesIn.codeOrHeading.has(element) || /copy/i.test(names));
    if (!parent || !(isButton || CONTROL.test(names))) return false;
    return !((isHeadingElement(parent) || isCell(parent)) && this.sizeOf(parent).all === this.sizeOf(element).all);
  }

  /** A name in `class` or `id` is trusted only where the content bears it out. */
  private isNamedAsFurniture(element: Element): boolean {
    const { holds } = this;
    if (!CONTAINERS.has(element.name) || element.attributes.role === "note") return false;
    if (this.liesIn.article.has(element) && holds.title.has(element)) return false;
    const [names, isLinks, { all }] = [namesOf(element), this.isMostlyLinks(element), this.sizeOf(element)];
    // The id of a section is often made from its heading, which may be "Navigation".
    if (holds.heading.has(element) && (!isLinks || holds.paragraph.has(element) || /header/i.test(names))) return false;
    if (FOOTER.test(names) || CONSENT.test(names)) return isLinks || all <= MAX_SMALL_PRINT;
    if (NAVIGATION.test(names)) return isLinks || (all <= MAX_LABELS && !holds.paragraph.has(element));
    return isLinks && MAYBE_NAVIGATION.test(names);
  }
}

/** The elements that are a page's navigation, footers and controls, or lie in them. */
export function furnitureOf(page: Page): Pick<Set<Element>, "has"> {
  const furniture = new Furniture(page);
  return nearest(page, (element) => furniture.includes(element));
}
