import * as v from "valibot";
import { pieces } from "./conventions.js";
import { labelled } from "./entries.js";
import { has, hasAny, kindOf } from "./keys.js";
import { wordsIn } from "./pieces.js";
import { arrayOf, fields, flag, jsonFormat, list, maybe, optionalText, seconds, text } from "./shape.js";
import { within } from "./tokens.js";

const channel = {
  alternatives: list({ words: pieces, transcript: optionalText, languages: v.fallback(arrayOf(text), []) }),
  detected_language: optionalText,
};

export const deepgram = jsonFormat(
  "deepgram",
  (value) =>
    hasAny(value, "results.channels channel.alternatives") ||
    (has(value, "request_id") && kindOf(value) === "Metadata"),
  fields({
    results: maybe(fields({ channels: list(channel) })),
    channel: v.fallback(maybe(fields(channel)), undefined),
    channel_index: v.fallback(v.array(v.number()), []),
    is_final: flag,
    start: seconds,
    duration: seconds,
  }),
  (reply) => {
    const channels = reply.results?.channels ?? (reply.channel && reply.is_final !== false ? [reply.channel] : []);
    const [index, count] = reply.channel_index;
    const end = reply.start === undefined ? undefined : reply.start + (reply.duration ?? 0);
    const words = channels.flatMap(({ alternatives: [best] }, k) =>
      labelled(within(wordsIn(best?.transcript, best?.words ?? []), reply.start, end), {
        channel: channels.length > 1 ? `${k}` : count > 1 ? `${index}` : undefined,
      }),
    );
    return { words, language: channels[0]?.detected_language ?? channels[0]?.alternatives[0]?.languages[0] };
  },
);

/** Flux sends a turn again and again until it ends. */
export const deepgramFlux = jsonFormat(
  "deepgram",
  (value) => kindOf(value) === "TurnInfo",
  fields({
    event: optionalText,
    transcript: optionalText,
    words: pieces,
    audio_window_start: seconds,
    audio_window_end: seconds,
  }),
  (turn) => ({
    words:
      turn.event === "EndOfTurn"
        ? within(wordsIn(turn.transcript, turn.words), turn.audio_window_start, turn.audio_window_end)
        : [],
  }),
);
