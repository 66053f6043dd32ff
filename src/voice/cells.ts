/** One character of a reply as a voice gets it, or one speech tag. */
export interface Cell {
  readonly said: string;
  /** Offsets into the reply. */
  readonly start: number;
  readonly end: number;
  /** Whether no cut should follow it, as within a code span or a link. */
  readonly isSealed?: boolean;
  /** A cue such as `[whispers]`, or a tag that stands alone, opens an element or closes one. */
  readonly tag?: "cue" | "empty" | "start" | "end";
  /** The name of its element. */
  readonly name?: string;
}

/** Stands where something was left out of a sentence. */
export const HOLE = "\0";
/** Stands for a `<` of the text while it could be mistaken for a tag's. */
const LITERAL_ANGLE = "\x01";

/** Each has a value, or "a<b and c>d" would hold a tag. */
export const ATTRIBUTES = String.raw`(?:\s+(?:[\w:-]+=(?:"[^"<>]*"|'[^'<>]*'|[\w.%+-]+)|open|controls|checked|disabled))*`;
const TAG_LIKE = new RegExp(`${LITERAL_ANGLE}/?([A-Za-z][\\w:-]*${ATTRIBUTES}) ?/?>`, "g");
const BRACKETED_HOLE = new RegExp(`[(（"“] ?${HOLE} ?[)）"”]`, "g");
/** Holes in a row, with the marks that parted them from each other and from the words on each side. */
const HOLES = new RegExp(`([,;:，、：]?) ?${HOLE}(?:[ ,，、]*${HOLE})* ?([.,;:!?)。，、！？）]?)`, "g");

export const isBlank = ({ said }: Cell): boolean => said === " " || said === "\n";

/** Whether a voice would make any sound of it. */
export const isVoiced = ({ said, tag }: Cell): boolean => (tag ? tag === "cue" : /[\p{L}\p{N}]/u.test(said));

/** The start tags that are still open after some cells. */
export function openAfter(open: readonly Cell[], cells: readonly Cell[]): Cell[] {
  const stack = [...open];
  for (const cell of cells) {
    if (cell.tag === "start") stack.push(cell);
    if (cell.tag === "end") stack.pop();
  }
  return stack;
}

/** What to say for some cells. Elements that are `open` before them are opened again, and all are closed. */
export function render(open: readonly Cell[], cells: readonly Cell[]): string {
  const text = cells
    .map(({ said, tag }) => (said === "<" && !tag ? LITERAL_ANGLE : said))
    .join("")
    // Text that looks like a tag must not command the synthesiser.
    .replace(TAG_LIKE, ` $1${HOLE}`)
    .replaceAll(LITERAL_ANGLE, "<")
    .replace(/[ \n]+/g, " ")
    .replace(BRACKETED_HOLE, HOLE)
    .replace(HOLES, (_, before, after, at) => (at === 0 ? "" : after || `${before} `))
    .trim();
  const closing = openAfter(open, cells).map(({ name }) => `</${name}>`);
  return open.map(({ said }) => said).join("") + text + closing.reverse().join("");
}
