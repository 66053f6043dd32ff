import * as v from "valibot";
import { has, jsonFormat, label, list, maybe, optionalText, seconds, text } from "./shape.js";

const channel = {
  alternatives: list({
    words: list({ word: text, punctuated_word: optionalText, start: seconds, end: seconds, speaker: label }),
  }),
  detected_language: optionalText,
};

export const deepgram = jsonFormat(
  "deepgram",
  (value) =>
    has(value, "results.channels") ||
    has(value, "channel.alternatives") ||
    (has(value, "type") && ["request_id", "last_word_end", "timestamp"].some((path) => has(value, path))),
  v.object({
    results: maybe(v.object({ channels: list(channel) })),
    channel: v.fallback(maybe(v.object(channel)), undefined),
    channel_index: v.fallback(v.array(v.number()), []),
    is_final: v.nullish(v.boolean(), true),
  }),
  (reply) => {
    const channels = reply.results?.channels ?? (reply.channel && reply.is_final ? [reply.channel] : []);
    const [index, count] = reply.channel_index;
    const words = channels.flatMap(({ alternatives }, k) =>
      (alternatives[0]?.words ?? []).map(({ word, punctuated_word, ...rest }) => ({
        word: punctuated_word ?? word,
        ...rest,
        channel: channels.length > 1 ? `${k}` : count > 1 ? `${index}` : undefined,
      })),
    );
    return { words, language: channels[0]?.detected_language };
  },
);
