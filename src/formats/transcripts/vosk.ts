import * as v from "valibot";
import { phrase } from "./entries.js";
import { has, jsonFormat, list, seconds, text } from "./shape.js";

const hypothesis = { result: list({ word: text, start: seconds, end: seconds }), text: v.nullish(text, "") };

/** Without word times a result is its text alone, as is the OpenAI API's plainest reply. */
const isTextAlone = (value: unknown): boolean =>
  has(value, "text") &&
  Object.keys(value as object).every((key) => /^(text|result|spk|spk_frames|usage|logprobs)$/.test(key));

export const vosk = jsonFormat(
  "vosk",
  (value) =>
    has(value, "result.word") || has(value, "partial") || has(value, "alternatives.text") || isTextAlone(value),
  v.object({ ...hypothesis, alternatives: list(hypothesis) }),
  (utterance) => {
    const best = utterance.alternatives[0] ?? utterance;
    return { words: best.result.length > 0 ? best.result : phrase(best.text, undefined, undefined) };
  },
);

export const voskTranscriber = jsonFormat(
  "vosk",
  "monologues.terms",
  v.object({ monologues: list({ terms: list({ text, start: seconds, end: seconds }) }) }),
  ({ monologues }) => ({
    words: monologues.flatMap(({ terms }) => terms.map(({ text: word, start, end }) => ({ word, start, end }))),
  }),
);
