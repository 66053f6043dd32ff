import * as v from "valibot";
import { attachMarks, joinPieces, phrase } from "./entries.js";
import { punctuateFrom } from "./punctuate.js";
import { has, jsonFormat, maybe, optionalText, perhapsQuoted, seconds, text } from "./shape.js";

export const sherpaOnnx = jsonFormat(
  "sherpa-onnx",
  (value) => has(value, "tokens") && has(value, "timestamps"),
  v.object({
    text: v.nullish(text, ""),
    tokens: v.array(text),
    timestamps: perhapsQuoted(v.array(v.number())),
    start_time: seconds,
    segment: maybe(v.number()),
    lang: optionalText,
    is_final: maybe(v.boolean()),
  }),
  ({ text: written, tokens, timestamps, start_time = 0, segment, lang, is_final }) => {
    const reading = { language: lang?.replace(/[<|>]/g, ""), separate: !segment, interim: is_final === false };
    if (timestamps.length === 0) return { ...reading, words: phrase(written, undefined, undefined) };
    // Paraformer marks a piece that goes on; the others mark one that opens a word.
    const marksOpenings = tokens.some((token) => /^[ ▁]/.test(token));
    const pieces = tokens.map((token, i) => ({
      word: marksOpenings
        ? token.replace(/^▁/, " ")
        : (tokens[i - 1]?.endsWith("@@") ? "" : " ") + token.replace(/@@$/, ""),
      start: i < timestamps.length ? start_time + timestamps[i] : undefined,
    }));
    return { ...reading, words: punctuateFrom(written, attachMarks(joinPieces(pieces))) };
  },
);
