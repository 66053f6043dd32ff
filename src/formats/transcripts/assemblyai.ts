import * as v from "valibot";
import { has, jsonFormat, label, list, milliseconds, optionalText, text } from "./shape.js";

const words = list({ text, start: milliseconds, end: milliseconds, speaker: label, channel: label });

/** A live turn is sent again as it grows, and once more with marks if it is to be formatted. */
export const assemblyAiLive = jsonFormat(
  "assemblyai",
  "turn_order expires_at session_duration_seconds",
  v.object({ words, end_of_turn: v.nullish(v.boolean(), false), turn_is_formatted: v.nullish(v.boolean(), false) }),
  (turn) => ({
    words: turn.end_of_turn ? turn.words.map(({ text: word, start, end }) => ({ word, start, end })) : [],
    interim: !turn.turn_is_formatted,
  }),
);

export const assemblyAi = jsonFormat(
  "assemblyai",
  (value) => has(value, "words") && (has(value, "audio_url") || has(value, "status")),
  v.object({
    words,
    language_code: optionalText,
  }),
  (file) => ({
    language: file.language_code,
    words: file.words.map(({ text: word, channel, ...rest }) => ({ word, ...rest, channel: channel?.toString() })),
  }),
);
