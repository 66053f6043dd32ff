import type { Position, Style } from "../speech/caption.js";

// What the readers and the writers of subtitles both know of styles and positions.

/** The colours that WebVTT has classes for, and SRT's players know by name. */
export const NAMED_COLORS: ReadonlyMap<string, string> = new Map([
  ["white", "#ffffff"],
  ["lime", "#00ff00"],
  ["cyan", "#00ffff"],
  ["red", "#ff0000"],
  ["yellow", "#ffff00"],
  ["magenta", "#ff00ff"],
  ["blue", "#0000ff"],
  ["black", "#000000"],
  ["green", "#008000"],
]);

/** A colour's name or its hexadecimal digits, as `#rrggbb`. Any opacity is dropped. */
export function colorOf(written = ""): string | undefined {
  const digits = /^#?([\da-f]{6})(?:[\da-f]{2})?$/.exec(written.toLowerCase())?.[1];
  return digits ? `#${digits}` : NAMED_COLORS.get(written.toLowerCase());
}

/** ASS writes a colour's blue first. */
export const withBytesReversed = (digits: string): string => digits.replace(/^(..)(..)(..)$/, "$3$2$1");

/** The same for styles that look the same, and empty for plain text. */
export const styleKey = ({ italic, bold, underline, color, ruby }: Style = {}): string =>
  `${italic ? "i" : ""}${bold ? "b" : ""}${underline ? "u" : ""}${color ?? ""}${ruby ? ` ${ruby}` : ""}`;

const ROWS = ["bottom", "middle", "top"] as const;
const COLUMNS = ["left", "center", "right"] as const;

export const USUAL_POSITION: Position = { vertical: "bottom", horizontal: "center" };

const THIRD = 100 / 3;

/** The third of the screen in which a percentage lies. NaN is the usual one. */
export const verticalAt = (down: number): Position["vertical"] =>
  down < THIRD ? "top" : down < 2 * THIRD ? "middle" : "bottom";
export const horizontalAt = (across: number): Position["horizontal"] =>
  across < THIRD ? "left" : across > 2 * THIRD ? "right" : "center";

/** ASS numbers the places on the screen as a numeric keypad does. */
export const positionOfKey = (key: number): Position => ({
  vertical: ROWS[Math.floor((key - 1) / COLUMNS.length)] ?? "bottom",
  horizontal: COLUMNS[(key - 1) % COLUMNS.length] ?? "center",
});

export const keyOfPosition = ({ vertical, horizontal }: Position): number =>
  COLUMNS.length * Math.max(0, ROWS.indexOf(vertical)) + Math.max(0, COLUMNS.indexOf(horizontal)) + 1;

/** The same for equal positions. */
export const positionKey = (position = USUAL_POSITION): string =>
  `${keyOfPosition(position)} ${position.x} ${position.y} ${position.settings}`;

export interface Picture {
  readonly width: number;
  readonly height: number;
}

/** ASS's coordinates refer to a picture of this size unless the script names one. So do those in SRT. */
export const DEFAULT_PICTURE: Picture = { width: 384, height: 288 };

/** SRT's coordinates, as against WebVTT's cue settings. */
export const COORDINATE = /^[XY][12]:\d+$/;
/** Regions are left out, since their definitions are not kept. */
export const CUE_SETTING = /^(?:vertical|line|position|size|align):[\w.,%-]+$/;

/** Subtitlers write a speaker's name in capitals, for viewers to read. Tools write other names as labels. */
export const isSubtitlersName = (label: string): boolean => /\p{Lu}{3}|^\P{Ll}*\p{Lu}{2}\P{Ll}*$/u.test(label);
