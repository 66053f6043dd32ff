import type { Position } from "../../speech/caption.js";
import { COORDINATE, DEFAULT_PICTURE } from "../looks.js";
import { positionOverride } from "./ass.js";
import { runsOfCue, tagged } from "./cues/runs.js";
import type { Cue } from "./cues/token.js";
import { clock } from "./timeline.js";
import { subtitleWriter } from "./writer.js";

/** SRT has no escapes. An invisible word joiner keeps a tag, a style code, an entity or an arrow from being read as one. */
const escapeSrt = (text: string): string =>
  text.replace(/<(?! )(?!$)|\{(?! )(?!$)|\\(?=[Nnh])|--(?=>)|&(?=#?\w+;)/g, "$&\u2060");

const inColor = (text: string, color: string): string => `<font color="${color}">${text}</font>`;

const coordinatesOf = (position?: Position): string[] =>
  position?.settings?.split(" ").filter((own) => COORDINATE.test(own)) ?? [];

function blockOf(cue: Cue, i: number): string {
  const times = [clock(cue.start, ","), "-->", clock(cue.end, ","), ...coordinatesOf(cue.position)].join(" ");
  const lines = runsOfCue(cue).map((runs) =>
    runs.map(({ text, style }) => tagged(escapeSrt(text), style, inColor)).join(""),
  );
  return `${i + 1}\n${times}\n${positionOverride(cue.position, DEFAULT_PICTURE)}${lines.join("\n")}\n\n`;
}

export const srtWriter = subtitleWriter("srt", { counted: escapeSrt }, (cues) => Array.from(cues, blockOf).join(""));
