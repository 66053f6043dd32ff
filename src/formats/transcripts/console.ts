import { badInput } from "../../errors.js";
import { withoutControls } from "../controls.js";
import { linesOf } from "../lines.js";
import { isLogLine } from "../log-lines.js";
import { type Cue, clockSeconds } from "./cue.js";
import { wordsOfCues } from "./cue-words.js";
import type { Reading } from "./entries.js";
import { checkTitle, mostlyFits } from "./fit.js";
import type { TranscriptReader } from "./reader.js";

// What Whisper, whisper.cpp, WhisperX and faster-whisper print as they work: a range of times and a segment on each line.

const TIME = String.raw`(?:\d+:){0,2}\d+[.,]\d+`;
/** One space, or whisper.cpp's two, stand between the times and the segment's own text. */
const SEGMENT = new RegExp(`^\\s*(?:Transcript: )?\\[\\s*(${TIME})s?\\s*-{1,2}>\\s*(${TIME})s?\\s*\\](.*)`);
const LANGUAGE = /(?:auto-)?detected language:? '?([a-z]+(?: creole)?)/i;
/** Whisper's own remarks, which are sentences. */
const REMARK = /^(?:Detecting language|Detected language|Transcription results|Operation finished)/;

const isNoise = (line: string): boolean => REMARK.test(line) || isLogLine(line);

function readConsole(text: string): Reading {
  const lines = linesOf(withoutControls(text));
  const segments = lines.map((line) => SEGMENT.exec(line));
  const first = segments.findIndex(Boolean);
  if (first < 0) throw badInput("no segment was found; each needs a line such as [00:01.000 --> 00:02.000] Hello.");
  checkTitle(
    lines.slice(0, first).map((line) => (isNoise(line) ? "" : line)),
    "the first segment",
  );
  // whisper.cpp, which alone writes hours throughout, puts two spaces after the times.
  const texts = segments.flatMap((found) => found?.[3] ?? []).filter((own) => own.trim());
  const margin =
    texts.every((own) => own.startsWith("  ")) && /^\d\d:\d\d:/.test(segments[first]?.[1] ?? "") ? /^ {2}/ : /^ /;
  const cues: Cue[] = [];
  lines.forEach((line, i) => {
    const found = segments[i];
    if (found) {
      const word = found[3].replace(margin, "").replace(/ ?\[SPEAKER_TURN\]|\[BLANK_AUDIO\]/g, "");
      cues.push({ start: clockSeconds(found[1]), end: clockSeconds(found[2]), spans: [{ word }] });
    } else if (i > first && line.trim() && !isNoise(line))
      throw badInput(
        `line ${i + 1}: this text has no times, or they are cut off; remove it, or join it to its segment`,
      );
  });
  return { words: wordsOfCues(cues), language: LANGUAGE.exec(lines.slice(0, first).join("\n"))?.[1] };
}

export const consoleReader: TranscriptReader = {
  name: "whisper-console",
  endings: [],
  detect({ lines }) {
    const spoken = lines.map(withoutControls).filter((line) => SEGMENT.test(line) || !isNoise(line));
    return mostlyFits(spoken, (line) => SEGMENT.test(line)) ? "rows" : undefined;
  },
  read: readConsole,
};
