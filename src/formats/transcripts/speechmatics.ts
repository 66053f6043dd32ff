import * as v from "valibot";
import { type Entry, phrase } from "./entries.js";
import { has, jsonFormat, label, list, optionalText, seconds, text } from "./shape.js";

const item = {
  start_time: seconds,
  end_time: seconds,
  attaches_to: optionalText,
  alternatives: list({ content: text, speaker: label, language: optionalText }),
};

const LIVE_MESSAGE = /^(RecognitionStarted|AudioAdded|Add(Partial)?Transcript|EndOf(Transcript|Utterance)|Info)$/;

export const speechmatics = jsonFormat(
  "speechmatics",
  (value) =>
    (has(value, "results.type") && has(value, "results.start_time")) ||
    (has(value, "results") && has(value, "metadata.transcription_config")) ||
    (has(value, "message") && LIVE_MESSAGE.test(JSON.stringify((value as { message: unknown }).message).slice(1, -1))),
  v.object({
    message: optionalText,
    results: list({ ...item, type: text, channel: optionalText, written_form: list(item) }),
  }),
  ({ message, results }) => {
    const words: Entry[] = [];
    let opening = "";
    for (const result of message === "AddPartialTranscript" ? [] : results) {
      for (const { start_time: start, end_time: end, attaches_to, alternatives } of result.written_form.length > 0
        ? result.written_form
        : [result]) {
        const content = opening + (alternatives[0]?.content ?? "");
        const speaker = alternatives[0]?.speaker ?? result.alternatives[0]?.speaker;
        const last = words.at(-1);
        opening = attaches_to === "next" ? content : "";
        if (opening) continue;
        if (last && last.channel === result.channel && (attaches_to === "previous" || attaches_to === "both"))
          last.word += content;
        else
          for (const word of content.includes(" ") ? phrase(content, start, end) : [{ word: content, start, end }])
            words.push({ ...word, speaker: speaker === "UU" ? undefined : speaker, channel: result.channel });
      }
    }
    return { words, language: results[0]?.alternatives[0]?.language };
  },
);
