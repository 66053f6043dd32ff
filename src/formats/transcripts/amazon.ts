import * as v from "valibot";
import { has, jsonFormat, label, list, maybe, optionalText, seconds, text } from "./shape.js";

const items = list({
  start_time: seconds,
  end_time: seconds,
  speaker_label: label,
  channel_label: label,
  alternatives: list({ content: text }),
});

export const amazon = jsonFormat(
  "amazon",
  (value) => has(value, "results.items") && has(value, "results.transcripts"),
  v.object({
    results: v.object({
      items,
      language_code: optionalText,
      speaker_labels: maybe(v.object({ segments: list({ items }) })),
      channel_labels: maybe(v.object({ channels: list({ channel_label: label, items }) })),
    }),
  }),
  ({ results }) => {
    const keyOf = ({ start_time, end_time, alternatives }: (typeof results.items)[number]): string =>
      `${start_time} ${end_time} ${alternatives[0]?.content}`;
    const speakers = new Map(
      results.speaker_labels?.segments.flatMap((segment) =>
        segment.items.map((item) => [item.start_time, item.speaker_label]),
      ),
    );
    const channels = new Map(
      results.channel_labels?.channels.flatMap((own) =>
        own.items.filter((item) => item.start_time !== undefined).map((item) => [keyOf(item), own.channel_label]),
      ),
    );
    const words = results.items.map((item) => {
      const channel = item.channel_label ?? channels.get(keyOf(item));
      const speaker = item.speaker_label ?? speakers.get(item.start_time) ?? channel;
      return {
        word: item.alternatives[0]?.content ?? "",
        start: item.start_time,
        end: item.end_time,
        speaker,
        channel: channel?.toString(),
      };
    });
    return { words, language: results.language_code };
  },
);
