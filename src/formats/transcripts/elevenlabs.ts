import * as v from "valibot";
import { jsonFormat, label, list, optionalText, seconds, text } from "./shape.js";

const channel = {
  language_code: optionalText,
  words: list({ text, type: text, start: seconds, end: seconds, speaker_id: label }),
};

export const elevenLabs = jsonFormat(
  "elevenlabs",
  "words.type language_probability transcripts.words.type",
  v.object({ ...channel, transcripts: list(channel) }),
  (file) => {
    const channels = file.transcripts.length > 0 ? file.transcripts : [file];
    const words = channels.flatMap((own, k) =>
      own.words
        .filter(({ type }) => type === "word")
        .map(({ text: word, start, end, speaker_id }) => ({
          word,
          start,
          end,
          speaker: speaker_id,
          channel: channels.length > 1 ? `${k}` : undefined,
        })),
    );
    return { words, language: channels[0].language_code };
  },
);
