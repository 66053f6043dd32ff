import { printable } from "../controls.js";
import type { Cue } from "./cues.js";
import { planCues } from "./cues.js";
import { clock, onOneClock, timedSentences } from "./timeline.js";
import type { TranscriptWriter } from "./writer.js";

/** SRT has no escapes. An invisible word joiner keeps a tag, a style code, an entity or an arrow from being read as one. */
const escapeSrt = (text: string): string =>
  text.replace(/<(?=\S)|\{(?=\S)|\\(?=[Nnh])|--(?=>)|&(?=#?\w+;)/g, "$&\u2060");

const escapeVtt = (text: string): string =>
  text.replaceAll("&", "&amp;").replaceAll("<", "&lt;").replaceAll(">", "&gt;");

/** The cues' words must have been through `escapeSrt`, so that line breaking could count what it adds. */
function writeSrt(cues: readonly Cue[]): string {
  return cues
    .map(({ start, end, lines }, i) => `${i + 1}\n${clock(start, ",")} --> ${clock(end, ",")}\n${lines.join("\n")}\n\n`)
    .join("");
}

/** Some players show an escape inside a voice tag as text. */
const LOOK_ALIKES: Readonly<Record<string, string>> = { "<": "‹", ">": "›", "&": "＆" };

function writeVtt(cues: readonly Cue[]): string {
  const blocks = cues.map(({ start, end, lines, speaker }) => {
    const name = printable(`${speaker ?? ""}`).replace(/[<>&]/g, (mark) => LOOK_ALIKES[mark]);
    return `\n${clock(start, ".")} --> ${clock(end, ".")}\n${name && `<v ${name}>`}${escapeVtt(lines.join("\n"))}\n`;
  });
  return `WEBVTT\n${blocks.join("")}`;
}

export const srtWriter: TranscriptWriter<"srt"> = {
  name: "srt",
  ending: ".srt",
  hasOneClock: true,
  hasCues: true,
  write(sentences, options) {
    const escaped = onOneClock(timedSentences(sentences)).map((words) =>
      words.map((word) => ({ ...word, text: escapeSrt(word.text) })),
    );
    return writeSrt(planCues(escaped, options, options.language));
  },
};

export const vttWriter: TranscriptWriter<"vtt"> = {
  name: "vtt",
  ending: ".vtt",
  hasOneClock: true,
  hasCues: true,
  write: (sentences, options) => writeVtt(planCues(onOneClock(timedSentences(sentences)), options, options.language)),
};
