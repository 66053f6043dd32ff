import type { Position, Style } from "../../speech/caption.js";
import { colorOf, USUAL_POSITION, verticalAt } from "../looks.js";

/** An element's attributes, by their local names in lower case. */
export type Attributes = Readonly<Record<string, string | undefined>>;

const KEPT = ["fontstyle", "fontweight", "textdecoration", "color", "textalign", "displayalign", "origin", "extent"];

/** The second of two percentages. */
const heightIn = (pair = ""): number => Number(/%\s+([\d.]+)%/.exec(pair)?.[1]);

/** TTML's styles and regions, from which an element takes what it does not say itself. */
export class StyleSheet {
  private readonly defined = new Map<string, Attributes>();

  /** The style attributes that an element has, of its own or by reference. */
  resolve(own: Attributes): Attributes {
    const references = `${own.region ?? ""} ${own.style ?? ""}`.split(/\s+/).map((id) => this.defined.get(id));
    const stated = Object.fromEntries(KEPT.flatMap((name) => (own[name] === undefined ? [] : [[name, own[name]]])));
    return [...references, stated].reduce<Attributes>((all, more) => Object.assign(all, more), {});
  }

  /** Adds to a style or a region. */
  define(id: string | undefined, own: Attributes): void {
    if (id) this.defined.set(id, { ...this.defined.get(id), ...this.resolve(own) });
  }
}

export const styleOf = ({ fontstyle, fontweight, textdecoration, color }: Attributes): Style => ({
  italic: fontstyle === "italic" || fontstyle === "oblique",
  bold: fontweight === "bold",
  underline: /(?:^|\s)underline/.test(textdecoration ?? ""),
  color: colorOf(color),
});

/** The third of the screen in which a paragraph's region puts it. */
export function positionOf({ origin, extent, displayalign, textalign }: Attributes): Position | undefined {
  if ((origin ?? displayalign ?? textalign) === undefined) return undefined;
  const top = heightIn(origin) || 0;
  const share = displayalign === "after" ? 1 : displayalign === "center" ? 0.5 : 0;
  const isPlaced = displayalign !== undefined || !Number.isNaN(heightIn(origin));
  const down = isPlaced ? top + share * (heightIn(extent) || 100 - top) : Number.NaN;
  return {
    vertical: verticalAt(down),
    horizontal: textalign === "left" || textalign === "right" ? textalign : USUAL_POSITION.horizontal,
  };
}
