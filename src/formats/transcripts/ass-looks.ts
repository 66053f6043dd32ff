import { type ParsedASSEvent, parse } from "ass-compiler";
import type { Position, Style } from "../../speech/caption.js";
import { colorOf, DEFAULT_PICTURE, type Picture, positionOfKey, USUAL_POSITION, withBytesReversed } from "../looks.js";

// Styles and positions in ASS, whose override tags SRT files borrow.

export type Override = ParsedASSEvent["Text"]["parsed"][number]["tags"][number];

/** The parser's time grows with the square of a text's length, and real blocks are short. */
const MAX_BLOCK_LENGTH = 500;

/** The tags in one pair of braces. */
export function overridesIn(block: string): Override[] {
  if (block.length > MAX_BLOCK_LENGTH) return [];
  try {
    return parse(`[Events]\nFormat: Layer, Text\nDialogue: 0,${block}x`).events.dialogue[0].Text.parsed[0].tags;
  } catch {
    // Players pass over a broken tag too.
    return [];
  }
}

/** From "&HAABBGGRR", or the end of it. */
const assColor = (written: string): string | undefined =>
  colorOf(withBytesReversed(written.replace(/[&H]/gi, "").padStart(6, "0").slice(-6)));

/** The style after a tag. `base` is the line's own, to which a tag may return. */
export function restyled(style: Style, { i, b, u, c1, r }: Override, base: Style = {}): Style {
  if (r !== undefined) return base;
  return {
    italic: i === undefined ? style.italic : i > 0,
    bold: b === undefined ? style.bold : b > 0,
    underline: u === undefined ? style.underline : u > 0,
    color: c1 === undefined ? style.color : c1 === "" ? base.color : assColor(c1),
  };
}

/** SubStation Alpha counts 1 to 3 along the bottom, 5 to 7 along the top and 9 to 11 along the middle. */
const keyOfOldAlignment = (number: number): number => (number >= 9 ? number - 5 : number >= 5 ? number + 2 : number);

/** The position that a line's tags give it. The first tag of each kind counts. */
export function repositioned(tags: readonly Override[], picture: Picture, base?: Position): Position | undefined {
  const key = tags.map(({ an, a }) => an || (a && keyOfOldAlignment(a))).find(Boolean);
  const aligned = key ? { ...base, ...positionOfKey(key) } : base;
  const [x = Number.NaN, y = Number.NaN] = tags.map(({ pos, move }) => pos ?? move).find(Boolean) ?? [];
  if (!Number.isFinite(x + y)) return aligned;
  return { ...(aligned ?? USUAL_POSITION), x: (100 * x) / picture.width, y: (100 * y) / picture.height };
}

export interface ScriptHeader {
  readonly picture: Picture;
  readonly styles: ReadonlyMap<string, { readonly style: Style; readonly position: Position }>;
}

/** What the lines of a script other than its dialogue say of its looks. */
export function readHeader(lines: readonly string[]): ScriptHeader {
  const short = lines.filter(({ length }) => length <= MAX_BLOCK_LENGTH);
  const { info, styles } = parse(short.filter((line) => !/^\s*Comment\s*:/i.test(line)).join("\n"));
  const isOld = short.some((line) => /^\s*\[V4 Styles\]/i.test(line));
  const isOn = (field = "0"): boolean => Number(field) !== 0;
  return {
    picture: {
      width: Number(info.PlayResX) || DEFAULT_PICTURE.width,
      height: Number(info.PlayResY) || DEFAULT_PICTURE.height,
    },
    styles: new Map(
      styles.style.map(({ Name, Italic, Bold, Underline, PrimaryColour = "", Alignment }) => {
        const color = /^&H/i.test(PrimaryColour) ? assColor(PrimaryColour) : undefined;
        const style = { italic: isOn(Italic), bold: isOn(Bold), underline: isOn(Underline), color };
        return [
          Name,
          { style, position: positionOfKey(isOld ? keyOfOldAlignment(Number(Alignment)) : Number(Alignment)) },
        ];
      }),
    ),
  };
}
