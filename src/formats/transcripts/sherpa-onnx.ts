import * as v from "valibot";
import { runsOf } from "../../lists.js";
import { type Entry, UNKNOWN_GAP } from "./entries.js";
import { has } from "./keys.js";
import { joinPieces, wordsIn } from "./pieces.js";
import { wordsOfSegments } from "./segments.js";
import { arrayOf, fields, flag, jsonFormat, maybe, optionalText, perhapsQuoted, seconds, text } from "./shape.js";

const numbers = v.nullish(perhapsQuoted(v.array(v.number())), []);
const BYTE = /^<0x([\dA-F]{2})>$/i;
const GOES_ON_BYTE = /^<0x[89AB]/i;

/** A character that the model has no token for comes as a token for each of its bytes in UTF-8. */
function withCharacters(tokens: readonly Entry[]): Entry[] {
  return runsOf(tokens, (a, b) => BYTE.test(a.word) && GOES_ON_BYTE.test(b.word)).map((run) => {
    if (!BYTE.test(run[0].word)) return run[0];
    const bytes = Uint8Array.from(run, ({ word }) => Number(word.slice(1, -1)));
    return { ...run[0], word: new TextDecoder().decode(bytes) };
  });
}

/** Paraformer marks a piece that goes on, and the others mark one that opens a word. */
function withSpaces(tokens: readonly Entry[]): Entry[] {
  if (tokens.some(({ word }) => /^[ ▁]/.test(word)))
    return tokens.map((own) => ({ ...own, word: own.word.replace(/^▁/, " ") }));
  return tokens.map((own, i) => {
    const goesOn = tokens[i - 1]?.word.endsWith("@@") || /^\p{P}+$/u.test(own.word);
    return { ...own, word: (goesOn ? "" : UNKNOWN_GAP) + own.word.replace(/@@$/, "") };
  });
}

export const sherpaOnnx = jsonFormat(
  "sherpa-onnx",
  (value) => has(value, "tokens") && has(value, "timestamps"),
  fields({
    text: v.nullish(text, ""),
    tokens: v.array(text),
    timestamps: numbers,
    segment_timestamps: numbers,
    segment_durations: numbers,
    segment_texts: arrayOf(text),
    start_time: seconds,
    segment: maybe(v.number()),
    lang: optionalText,
    is_final: flag,
  }),
  ({ text: written, tokens, timestamps, start_time = 0, ...result }) => {
    const reading = {
      language: result.lang?.replace(/[<|>]/g, ""),
      separate: !result.segment,
      interim: result.is_final === false,
    };
    if (timestamps.length === 0) {
      const segments = result.segment_texts.slice(0, result.segment_timestamps.length).map((word, i) => {
        const [start, duration] = [start_time + result.segment_timestamps[i], result.segment_durations[i]];
        return { word, start, end: duration === undefined ? undefined : start + duration };
      });
      return { ...reading, words: wordsOfSegments(segments, written) };
    }
    const timed = tokens.map((word, i) => ({
      word,
      start: i < timestamps.length ? start_time + timestamps[i] : undefined,
    }));
    const pieces = withSpaces(withCharacters(timed));
    return { ...reading, words: written.trim() ? wordsIn(written, pieces) : joinPieces(pieces) };
  },
);
