import { runsOf } from "../../../lists.js";
import type { Style } from "../../../speech/caption.js";
import { colorOf, styleKey } from "../../looks.js";
import type { Cue, Line, Token } from "./token.js";

// A cue's text in the pieces that a format puts tags round.

export interface Run {
  readonly text: string;
  readonly style: Style;
  /** With highlights, the time at which this text lights up. It is set where a word starts. */
  readonly litAt?: number;
}

const PLAIN: Style = {};

function runsOfToken({ text, caption }: Token): Run[] {
  if (!caption?.styles?.length) return [{ text, style: PLAIN }];
  const styles = new Array<Style>(text.length).fill(PLAIN);
  for (const { from = 0, to = text.length, color, ...rest } of caption.styles)
    styles.fill({ ...rest, color: colorOf(color) }, Math.max(0, from), Math.max(0, to));
  return styles.map((style, i) => ({ text: text[i], style }));
}

/** A space has the style that its two sides share. */
const between = (left: Style, right: Style): Style => ({
  italic: left.italic && right.italic,
  bold: left.bold && right.bold,
  underline: left.underline && right.underline,
  color: left.color === right.color ? left.color : undefined,
  ruby: left.ruby === right.ruby ? left.ruby : undefined,
});

function runsOfLine(line: Line, litAt: (token: Token) => number | undefined): Run[] {
  const tokens = line.map(runsOfToken);
  const parts = tokens.flatMap(([first, ...rest], i): Run[] => {
    const before = tokens[i - 1]?.at(-1);
    const space = before && line[i].space ? [{ text: line[i].space, style: between(before.style, first.style) }] : [];
    return [...space, { ...first, litAt: litAt(line[i]) }, ...rest];
  });
  return runsOf(parts, (a, b) => b.litAt === undefined && styleKey(a.style) === styleKey(b.style)).map((run) => ({
    ...run[0],
    text: run.map(({ text }) => text).join(""),
  }));
}

/**
 * The runs of each line. With `tick`, the step of the format's clock, words get times to light up at. Those rise, and lie
 * within the cue; a word that would have no time of its own lights up with the one before.
 */
export function runsOfCue({ start, end, lines }: Cue, tick?: number): Run[][] {
  let last: number | undefined;
  const litAt = (token: Token): number | undefined => {
    if (tick === undefined || (last !== undefined && !token.opensWord)) return undefined;
    const time = last === undefined ? start : Math.min(end - tick, tick * Math.round(token.start / tick));
    if (last !== undefined && time <= last) return undefined;
    last = time;
    return time;
  };
  return lines.map((line) => runsOfLine(line, litAt));
}

/** Puts HTML's tags for a style round a text. `inColor` does that for a colour, which formats write differently. */
export function tagged(text: string, style: Style, inColor: (text: string, color: string) => string): string {
  const names = [style.underline && "u", style.bold && "b", style.italic && "i"].filter(Boolean);
  const styled = names.reduce<string>((inner, name) => `<${name}>${inner}</${name}>`, text);
  return style.color ? inColor(styled, style.color) : styled;
}
