import { BLOCK_ELEMENTS } from "../text/markup/elements.js";
import { type Element, holding, isHeadingElement, nearest, type Page } from "./page.js";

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

/**
 * The elements that are a page's navigation, footers and controls, or lie in them. Lost prose is worse than a menu
 * that stays, so a name in `class` or `id` is trusted only where the content bears it out.
 */
export function furnitureOf(page: Page): Pick<Set<Element>, "has"> {
  const sizes = sizesOf(page);
  const isMain = ({ name, attributes }: Element): boolean => name === "main" || attributes.role === "main";
  const namesOf = ({ attributes }: Element): string => `${attributes.class ?? ""} ${attributes.id ?? ""}`;
  const holdsMain = holding(page, isMain);
  const holdsHeading = holding(page, isHeadingElement);
  const holdsParagraph = holding(page, ({ name }) => name === "p");
  const holdsTitle = holding(page, ({ name }) => name === "h1");
  const holdsNotes = holding(page, (element) => NOTES.test(`${namesOf(element)} ${element.attributes.role ?? ""}`));
  const inArticle = nearest(page, (element) => isMain(element) || element.name === "article");
  const inQuotation = nearest(page, ({ name }) => name === "blockquote" || name === "figure");
  const permalinks = new Set(
    page.sentences.flatMap(({ runs }) =>
      runs
        .filter(({ text, element }) => element.attributes.href?.startsWith("#") && PERMALINK_SIGN.test(text))
        .flatMap(({ text, element }) => (sizes.get(element)?.all === text.trim().length ? element : [])),
    ),
  );

  return nearest(page, (element) => {
    const { name, attributes, isClosed } = element;
    if (holdsMain.has(element) || name === "body" || name === "html") return false;
    const { all, linked } = sizes.get(element) as Size;
    const isLinks = linked > all / 2;
    const names = namesOf(element);
    // A missing end tag must not take the rest of the page with it.
    if (!isClosed && !isLinks) return false;
    if (name === "nav" || ROLES.test(attributes.role ?? "") || permalinks.has(element)) return true;
    if (name === "footer") return !inQuotation.has(element) && !holdsNotes.has(element);
    if (attributes["aria-hidden"] === "true") return !holdsTitle.has(element);
    if (CONTROL.test(names)) return true;
    if (!BLOCK_ELEMENTS.has(name) || isHeadingElement(element) || attributes.role === "note") return false;
    if (inArticle.has(element) && holdsTitle.has(element)) return false;
    if (name === "header" || attributes.role === "banner") return isLinks && !inArticle.has(element);
    // The id of a section is often made from its heading, which may be "Navigation".
    if (holdsHeading.has(element) && !isLinks) return false;
    if (FOOTER.test(names) || CONSENT.test(names)) return isLinks || all <= MAX_SMALL_PRINT;
    if (NAVIGATION.test(names)) return isLinks || (linked > 0 && all <= MAX_LABELS && !holdsParagraph.has(element));
    return isLinks && MAYBE_NAVIGATION.test(names) && !(holdsHeading.has(element) && /header/i.test(names));
  });
}
