import * as v from "valibot";
import { phrase, withoutSoundTags } from "./entries.js";
import { has, jsonFormat, list, milliseconds, seconds, text } from "./shape.js";

export const youTubeJson3 = jsonFormat(
  "youtube-json3",
  "events.tStartMs",
  v.object({
    events: list({
      tStartMs: milliseconds,
      dDurationMs: milliseconds,
      segs: list({ utf8: text, tOffsetMs: milliseconds }),
    }),
  }),
  ({ events }) => {
    // An automatic track times each word's start. An uploaded one has whole cues, whose durations mean something.
    const automatic = events.some(({ segs }) => segs.some(({ tOffsetMs }) => tOffsetMs !== undefined));
    const words = events.flatMap(({ tStartMs = 0, dDurationMs, segs }) =>
      automatic
        ? segs.flatMap(({ utf8, tOffsetMs = 0 }) => phrase(withoutSoundTags(utf8), tStartMs + tOffsetMs, undefined))
        : phrase(
            withoutSoundTags(segs.map(({ utf8 }) => utf8).join("")),
            tStartMs,
            dDurationMs && tStartMs + dDurationMs,
          ),
    );
    return { words };
  },
);

export const youTubeTranscript = jsonFormat(
  "youtube-transcript-api",
  (value) => Array.isArray(value) && has(value[0], "text") && has(value[0], "duration") && has(value[0], "start"),
  list({ text, start: seconds, duration: seconds }),
  (lines) => ({
    separate: true,
    // A line stays on screen while the next is spoken.
    words: lines.flatMap(({ text: line, start = 0, duration = 0 }, i) =>
      phrase(
        withoutSoundTags(line),
        start,
        Math.max(start, Math.min(start + duration, lines[i + 1]?.start ?? start + duration)),
      ),
    ),
  }),
);
