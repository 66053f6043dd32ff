import { type Entry, textOf, withoutSoundTags } from "./entries.js";
import { has, hasAny } from "./keys.js";
import { joinPieces } from "./pieces.js";
import { fields, jsonFormat, list, milliseconds, seconds, text } from "./shape.js";
import { phrase } from "./tokens.js";

export const youTubeJson3 = jsonFormat(
  "youtube-json3",
  "events.tStartMs",
  fields({
    events: list({
      tStartMs: milliseconds,
      dDurationMs: milliseconds,
      segs: list({ utf8: text, tOffsetMs: milliseconds }),
    }),
  }),
  ({ events }) => {
    // An automatic track times each word's start. An uploaded one has whole cues, whose durations mean something.
    const automatic = events.some(({ segs }) => segs.some(({ tOffsetMs }) => tOffsetMs !== undefined));
    const words = events.flatMap(({ tStartMs = 0, dDurationMs, segs }): Entry[] => {
      const pieces = segs.map(({ utf8, tOffsetMs = 0 }) => ({ word: utf8, start: tStartMs + tOffsetMs }));
      return automatic
        ? joinPieces(pieces.map((own) => ({ ...own, word: withoutSoundTags(own.word) })))
        : phrase(withoutSoundTags(textOf(pieces)), tStartMs, dDurationMs && tStartMs + dDurationMs);
    });
    return { words };
  },
);

export const youTubeTranscript = jsonFormat(
  "youtube-transcript-api",
  (value) =>
    Array.isArray(value) &&
    ["text", "duration", "start"].every((key) => has(value[0], key)) &&
    !hasAny(value[0], "end speaker words"),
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
