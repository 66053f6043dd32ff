import { decodeHTMLStrict } from "entities/decode";
import type { Position, Style } from "../../speech/caption.js";
import { COORDINATE, CUE_SETTING, colorOf, horizontalAt, verticalAt } from "../looks.js";
import { overridesIn, restyled } from "./ass-looks.js";

// Styles and positions in SRT and WebVTT.

const ELEMENT = /^<(\/?)(i|b|u|c|font|rb)(?![a-z])([^>]*)>$/i;
const FONT_COLOR = /color\s*=\s*["']?\s*(#?\w+)/i;
/** Real cues have a few elements open at once. */
const MAX_DEPTH = 16;

function styleOfElement(name: string, rest: string): Style {
  if (name === "rb") return { ruby: decodeHTMLStrict(rest.trim()) };
  const classes = rest.split(".").map((own) => own.replace(/^color/, ""));
  const color = name === "font" ? colorOf(FONT_COLOR.exec(rest)?.[1]) : classes.map(colorOf).findLast(Boolean);
  return {
    ...(name === "i" && { italic: true }),
    ...(name === "b" && { bold: true }),
    ...(name === "u" && { underline: true }),
    ...(color && { color }),
  };
}

/** Follows the tags of one cue, and gives the style after each. An element that is left open ends with the cue. */
export function styleFollower(): (tag: string) => Style {
  const open: { name: string; style: Style }[] = [];
  let overridden: Style = {};
  return (tag) => {
    const [, closes, written, rest] = ELEMENT.exec(tag) ?? [];
    const name = written?.toLowerCase();
    const opened = open.findLastIndex((own) => own.name === name);
    if (tag.startsWith("{")) overridden = overridesIn(tag).reduce<Style>((now, own) => restyled(now, own), overridden);
    else if (closes && opened >= 0) open.splice(opened, 1);
    else if (name && !closes && open.length < MAX_DEPTH) open.push({ name, style: styleOfElement(name, rest) });
    return Object.assign({}, overridden, ...open.map(({ style }) => style));
  };
}

/** WebVTT counts lines from the top, and negative ones from the bottom. About this many fit. */
const LINES_A_SCREEN = 18;
const HORIZONTAL: ReadonlyMap<string | undefined, Position["horizontal"]> = new Map([
  ["start", "left"],
  ["left", "left"],
  ["end", "right"],
  ["right", "right"],
]);

/** The position that the settings after a cue's times give it, as nearly as other formats can tell it. */
export function positionOfSettings(written: string): Position | undefined {
  const kept = written.split(/\s+/).filter((own) => CUE_SETTING.test(own) || COORDINATE.test(own));
  if (kept.length === 0) return undefined;
  const settings = new Map(kept.map((own) => own.split(":", 2) as [string, string]));
  const line = Number.parseFloat(settings.get("line") ?? "");
  const down = settings.get("line")?.includes("%") ? line : 100 * (line / LINES_A_SCREEN + Number(line < 0));
  const across = Number.parseFloat(settings.get("position") ?? "");
  return {
    vertical: verticalAt(down),
    horizontal: HORIZONTAL.get(settings.get("align")) ?? horizontalAt(across),
    settings: kept.join(" "),
  };
}
