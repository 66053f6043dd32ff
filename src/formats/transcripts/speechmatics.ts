import * as v from "valibot";
import type { Entry } from "./entries.js";
import { has, kindOf } from "./keys.js";
import { wholeWords, wordsIn } from "./pieces.js";
import { channelName, fields, jsonFormat, label, list, maybe, optionalText, seconds, text } from "./shape.js";
import { within } from "./tokens.js";

const item = {
  start_time: seconds,
  end_time: seconds,
  attaches_to: optionalText,
  alternatives: list({ content: text, speaker: label, language: optionalText }),
};
const results = list({ ...item, type: text, channel: channelName, written_form: list(item) });

const LIVE_MESSAGE =
  /^(RecognitionStarted|AudioAdded|Add(Partial)?(Transcript|Translation)|EndOf(Transcript|Utterance)|Info)$/;

/** A mark says on which side of it no space stands. */
function wordsOf(all: v.InferOutput<typeof results>): Entry[] {
  const words: Entry[] = [];
  let opening = "";
  let goesOn = false;
  for (const result of all) {
    for (const own of result.written_form.length > 0 ? result.written_form : [result]) {
      const { start_time: start, end_time: end, attaches_to: side, alternatives } = own;
      const content = opening + (alternatives[0]?.content ?? "");
      const speaker = alternatives[0]?.speaker ?? result.alternatives[0]?.speaker;
      const last = words.at(-1);
      opening = side === "next" ? content : "";
      if (opening) continue;
      if (last && last.channel === result.channel && (goesOn || side === "previous" || side === "both"))
        Object.assign(last, { word: last.word + content, end: goesOn ? end : last.end });
      else {
        const spaceBefore = side === "none" ? " " : undefined;
        words.push({
          word: content,
          start,
          end,
          spaceBefore,
          speaker: speaker === "UU" ? undefined : speaker,
          channel: result.channel,
        });
      }
      goesOn = side === "both";
    }
  }
  return words;
}

export const speechmatics = jsonFormat(
  "speechmatics",
  (value) =>
    (has(value, "results.type") && has(value, "results.start_time")) ||
    (has(value, "results") && has(value, "metadata.transcription_config")) ||
    LIVE_MESSAGE.test(kindOf(value)),
  v.pipe(
    v.unknown(),
    // Other messages have results of other shapes.
    v.transform((value) => (/^(?:AddTranscript)?$/.test(kindOf(value)) ? value : {})),
    fields({
      results,
      metadata: maybe(fields({ transcript: optionalText, start_time: seconds, end_time: seconds })),
    }),
  ),
  ({ results: all, metadata }) => {
    const written = metadata?.transcript;
    const words = written
      ? within(wordsIn(written, wordsOf(all)), metadata.start_time, all.length > 0 ? undefined : metadata.end_time)
      : wholeWords(wordsOf(all));
    return { words, language: all[0]?.alternatives[0]?.language };
  },
);
