import type { Position } from "../../speech/caption.js";
import { escapeMarkup, printable } from "../controls.js";
import { CUE_SETTING, NAMED_COLORS } from "../looks.js";
import { type Run, runsOfCue, tagged } from "./cues/runs.js";
import type { Cue } from "./cues/token.js";
import { clock } from "./timeline.js";
import { subtitleWriter } from "./writer.js";

/** Some players show an escape inside a voice tag as text. */
const LOOK_ALIKES: Readonly<Record<string, string>> = { "<": "‹", ">": "›", "&": "＆" };

/**
 * A player that does not know `:future` shows plain text. No blank line stands above this, as the standard would have it,
 * because ffmpeg 5 then reads no cue at all. Chromium takes it either way, and stricter parsers skip it as a header.
 */
const HIGHLIGHT_STYLE = "STYLE\n::cue(c.word) { color: yellow; }\n::cue(c.word:future) { color: white; }\n";

const classOf = (color: string): string =>
  [...NAMED_COLORS].find(([, own]) => own === color)?.[0] ?? `color${color.slice(1)}`;
const inColor = (text: string, color: string): string => `<c.${classOf(color)}>${text}</c>`;

const percent = (value: number): string => `${Math.round(Math.min(100, Math.max(0, value)))}%`;

function settingsOf(position?: Position): string[] {
  const given = position?.settings?.split(" ").filter((own) => CUE_SETTING.test(own)) ?? [];
  if (!position || given.length > 0) return given;
  const { vertical, horizontal, x, y } = position;
  const align = horizontal === "left" || horizontal === "right" ? [`align:${horizontal}`] : [];
  if (x !== undefined && y !== undefined) return [`line:${percent(y)}`, `position:${percent(x)}`, ...align];
  return [...(vertical === "top" ? ["line:0"] : vertical === "middle" ? ["line:50%"] : []), ...align];
}

function blockOf(cue: Cue, highlight: boolean): string {
  const written = ({ text, style, litAt = cue.start }: Run): string => {
    const reading = escapeMarkup(printable(style.ruby ?? ""));
    const styled = tagged(
      reading ? `<ruby>${escapeMarkup(text)}<rt>${reading}</rt></ruby>` : escapeMarkup(text),
      style,
      inColor,
    );
    return highlight ? `${litAt > cue.start ? `<${clock(litAt, ".")}>` : ""}<c.word>${styled}</c>` : styled;
  };
  const names = cue.lines.map(([{ speaker = "" }]) =>
    printable(`${speaker}`).replace(/[<>&]/g, (mark) => LOOK_ALIKES[mark]),
  );
  const isShared = names.some((name) => name !== names[0]);
  const lines = runsOfCue(cue, highlight ? 1 : undefined).map((runs, k) => {
    const text = runs.map(written).join("");
    if (!names[k]) return text;
    return isShared ? `<v ${names[k]}>${text}</v>` : k === 0 ? `<v ${names[k]}>${text}` : text;
  });
  const times = [clock(cue.start, "."), "-->", clock(cue.end, "."), ...settingsOf(cue.position)].join(" ");
  return `\n${times}\n${lines.join("\n")}\n`;
}

export const vttWriter = subtitleWriter(
  "vtt",
  { canHighlight: true, hasSpeakerField: true },
  (cues, { highlight = false }) =>
    `WEBVTT\n${highlight ? HIGHLIGHT_STYLE : ""}${Array.from(cues, (cue) => blockOf(cue, highlight)).join("")}`,
);
