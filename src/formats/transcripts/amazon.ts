import * as v from "valibot";
import { pieces } from "./conventions.js";
import { labelled, UNKNOWN_GAP } from "./entries.js";
import { has } from "./keys.js";
import { wordsIn, wordsInMixed } from "./pieces.js";
import { channelName, fields, flag, jsonFormat, label, list, maybe, optionalText, seconds, text } from "./shape.js";
import { within } from "./tokens.js";

const items = list({
  start_time: seconds,
  end_time: seconds,
  speaker_label: label,
  channel_label: channelName,
  alternatives: list({ content: text }),
});

export const amazon = jsonFormat(
  "amazon",
  (value) => has(value, "results.transcripts"),
  fields({
    results: fields({
      items,
      transcripts: list({ transcript: v.nullish(text, "") }),
      language_code: optionalText,
      speaker_labels: maybe(fields({ segments: list({ items }) })),
      channel_labels: maybe(fields({ channels: list({ channel_label: channelName, items }) })),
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
    const timed = results.items.map((item) => {
      const channel = item.channel_label ?? channels.get(keyOf(item));
      const speaker = item.speaker_label ?? speakers.get(item.start_time) ?? channel;
      return {
        word: item.alternatives[0]?.content ?? "",
        start: item.start_time,
        end: item.end_time,
        speaker,
        channel,
      };
    });
    const written = results.transcripts.map(({ transcript }) => transcript).join(UNKNOWN_GAP);
    return { words: wordsInMixed(written, timed), language: results.language_code };
  },
);

export const amazonLive = jsonFormat(
  "amazon",
  "Transcript.Results",
  fields({
    Transcript: fields({
      Results: list({
        IsPartial: flag,
        StartTime: seconds,
        EndTime: seconds,
        ChannelId: channelName,
        LanguageCode: optionalText,
        Alternatives: list({ Transcript: optionalText, Items: pieces }),
      }),
    }),
  }),
  ({ Transcript: { Results } }) => ({
    words: Results.filter(({ IsPartial }) => !IsPartial).flatMap(({ Alternatives: [best], ...result }) => {
      const words = within(wordsIn(best?.Transcript, best?.Items ?? []), result.StartTime, result.EndTime);
      return labelled(words, { channel: result.ChannelId });
    }),
    language: Results[0]?.LanguageCode,
  }),
);
