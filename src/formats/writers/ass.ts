import type { Position, Style } from "../../speech/caption.js";
import { printable } from "../controls.js";
import { keyOfPosition, type Picture, USUAL_POSITION, withBytesReversed } from "../looks.js";
import { runsOfCue } from "./cues/runs.js";
import { type Cue, textOfLine } from "./cues/token.js";
import { clock } from "./timeline.js";
import { subtitleWriter, type WriterOptions } from "./writer.js";

// Advanced SubStation Alpha, as ffmpeg burns it into a video.

/** Its clock counts hundredths of a second. */
const TICK = 10;
/** Players scale this to the video by its height, so one script serves for an upright picture too. */
const PICTURE: Picture = { width: 1920, height: 1080 };
const Color = { white: "&H00FFFFFF", yellow: "&H0000FFFF", black: "&H00000000", shade: "&H80000000" } as const;
const RIGHT_TO_LEFT = /[\p{sc=Arabic}\p{sc=Hebrew}]/u;

/**
 * A word joiner keeps a backslash from starting a code. libass shows `\{` as a brace, and the empty block after that keeps
 * other players from taking the text that follows for a comment.
 */
const escapeAss = (text: string): string => text.replaceAll("\\", "\\\u2060").replaceAll("{", "\\{{}");

/** The tags that put a line in its place, if that is not the usual one. */
export function positionOverride(position: Position | undefined, { width, height }: Picture): string {
  if (!position) return "";
  const { x = Number.NaN, y = Number.NaN } = position;
  const key = keyOfPosition(position);
  const tags = [
    key === keyOfPosition(USUAL_POSITION) ? "" : `\\an${key}`,
    Number.isFinite(x + y) ? `\\pos(${Math.round((x * width) / 100)},${Math.round((y * height) / 100)})` : "",
  ].join("");
  return tags && `{${tags}}`;
}

function styleTags(before: Style, style: Style): string {
  const switches = (["italic", "bold", "underline"] as const)
    .filter((name) => !before[name] !== !style[name])
    .map((name) => `\\${name[0]}${Number(style[name] === true)}`);
  const color = style.color ? `&H${withBytesReversed(style.color.slice(1)).toUpperCase()}&` : "";
  return switches.join("") + (before.color === style.color ? "" : `\\c${color}`);
}

function textOf(cue: Cue, highlight: boolean): string {
  const lines = runsOfCue(cue, highlight ? TICK : undefined);
  const times = [...lines.flat().flatMap(({ litAt }) => litAt ?? []), cue.end];
  let [shown, lit]: [Style, number] = [{}, 0];
  const texts = lines.map((runs) =>
    runs.map(({ text, style, litAt }) => {
      const karaoke = litAt === undefined ? "" : `\\k${(times[++lit] - litAt) / TICK}`;
      const tags = karaoke + styleTags(shown, style);
      shown = style;
      return (tags && `{${tags}}`) + escapeAss(text);
    }),
  );
  const closing = styleTags(shown, {});
  return texts.map((parts) => parts.join("")).join("\\N") + (closing && `{${closing}}`);
}

function dialogueOf(cue: Cue, highlight: boolean): string {
  const [start, end] = [cue.start, cue.end].map((time) => clock(time, ".").slice(0, -1).replace(/^0/, ""));
  const speakers = new Set(cue.lines.flatMap(([{ speaker }]) => speaker ?? []));
  // A comma would end the field.
  const name = printable([...speakers].join(" / ")).replaceAll(",", ";");
  return `Dialogue: 0,${start},${end},Default,${name},0,0,0,,${positionOverride(cue.position, PICTURE)}${textOf(cue, highlight)}`;
}

function styleOf(isRightToLeft: boolean, { highlight, maxWords }: WriterOptions): Record<string, string | number> {
  // Short captions are bold, and stand clear of the controls that apps put at the foot of an upright video.
  const isShort = maxWords !== undefined;
  return {
    Name: "Default",
    Fontname: "Arial",
    Fontsize: 70,
    // Karaoke turns a word from the second colour to the first.
    PrimaryColour: highlight ? Color.yellow : Color.white,
    SecondaryColour: Color.white,
    OutlineColour: Color.black,
    BackColour: Color.shade,
    Bold: isShort ? -1 : 0,
    ...{ Italic: 0, Underline: 0, StrikeOut: 0, ScaleX: 100, ScaleY: 100, Spacing: 0, Angle: 0, BorderStyle: 1 },
    Outline: 3,
    Shadow: 0,
    Alignment: keyOfPosition(USUAL_POSITION),
    MarginL: 96,
    MarginR: 96,
    MarginV: isShort ? 270 : 60,
    // With -1, libass takes a line's direction from its letters, and so puts a final mark on the left in Arabic.
    Encoding: isRightToLeft ? -1 : 1,
  };
}

function writeAss(cues: Iterable<Cue>, options: WriterOptions): string {
  let isRightToLeft = false;
  const dialogues = Array.from(cues, (cue) => {
    isRightToLeft ||= cue.lines.some((line) => RIGHT_TO_LEFT.test(textOfLine(line)));
    return `${dialogueOf(cue, options.highlight === true)}\n`;
  });
  const style = styleOf(isRightToLeft, options);
  const head = `[Script Info]
ScriptType: v4.00+
PlayResX: ${PICTURE.width}
PlayResY: ${PICTURE.height}
WrapStyle: 0
ScaledBorderAndShadow: yes

[V4+ Styles]
Format: ${Object.keys(style).join(", ")}
Style: ${Object.values(style).join(",")}

[Events]
Format: Layer, Start, End, Style, Name, MarginL, MarginR, MarginV, Effect, Text
`;
  return head + dialogues.join("");
}

export const assWriter = subtitleWriter("ass", { tick: TICK, canHighlight: true, hasSpeakerField: true }, writeAss);
