import { BLOCK_ELEMENTS } from "./elements.js";

/** A browser shows nothing of what these hold. */
const NEVER_SHOWN = new Set(
  "script style template svg iframe noscript rt rp video audio canvas datalist noembed noframes annotation annotation-xml".split(
    " ",
  ),
);
const EMPTY = new Set("area base br col embed hr img input link meta source track wbr".split(" "));
/** Pages hide themselves until a script has run. */
const WHOLE_PAGE = new Set(["html", "body"]);
/** For an element whose end tag is optional, those whose start ends it. */
const ENDED_BY: Readonly<Record<string, RegExp>> = {
  li: /^li$/,
  dt: /^d[td]$/,
  dd: /^d[td]$/,
  td: /^t[dhr]$/,
  th: /^t[dhr]$/,
  tr: /^t(?:r|body|foot)$/,
  thead: /^t(?:body|foot)$/,
  tbody: /^t(?:body|foot)$/,
  option: /^opt(?:ion|group)$/,
  rt: /^r[tp]$/,
  rp: /^r[tp]$/,
};
const NESTING = ["ul", "ol", "dl", "table"];
const UNSEEN_STYLE = /(?:^|;)\s*(?:display\s*:\s*none|visibility\s*:\s*hidden)/i;

export const isNeverShown = (name: string): boolean => NEVER_SHOWN.has(name);

export const isEmptyElement = (name: string): boolean => EMPTY.has(name);

/** Whether a start tag ends an open element whose end tag is optional. */
export const impliesEnd = (open: string, starting: string): boolean =>
  open === "p" ? BLOCK_ELEMENTS.has(starting) : Object.hasOwn(ENDED_BY, open) && ENDED_BY[open].test(starting);

export const hasOptionalEnd = (name: string): boolean => name === "p" || Object.hasOwn(ENDED_BY, name);

/** `attributes` has lower-case names. What is hidden "until-found" is only folded away. */
export function isHidden(name: string, attributes: ReadonlyMap<string, string>): boolean {
  if (isNeverShown(name)) return true;
  if (attributes.size === 0 || EMPTY.has(name) || WHOLE_PAGE.has(name)) return false;
  const hidden = attributes.get("hidden");
  return (
    (hidden !== undefined && hidden.toLowerCase() !== "until-found") || UNSEEN_STYLE.test(attributes.get("style") ?? "")
  );
}

/** Finds where a hidden element ends. A missing end tag must not hide the rest of the page. */
export class HiddenElement {
  /** How many elements of each name are open inside it. */
  private readonly inside = new Map<string, number>();

  /** Any block ends a paragraph, and all that is open in it. */
  constructor(
    private readonly name: string,
    private readonly inParagraph: boolean,
  ) {}

  /** Whether a start tag lies outside. */
  endsAtStartOf(name: string): boolean {
    const { inside, name: own } = this;
    const ends = impliesEnd(this.inParagraph ? "p" : own, name);
    if (ends && !NESTING.some((list) => inside.get(list))) return true;
    inside.set(name, (inside.get(name) ?? 0) + 1);
    return false;
  }

  /** Whether an end tag is its own, that of an element around it, or neither. */
  readEndOf(name: string): "own" | "outer" | undefined {
    const open = this.inside.get(name);
    if (open) this.inside.set(name, open - 1);
    else if (name === this.name) return "own";
    else if (BLOCK_ELEMENTS.has(name) || name === "ruby") return "outer";
    return undefined;
  }
}
