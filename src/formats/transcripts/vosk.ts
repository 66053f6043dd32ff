import * as v from "valibot";
import { pieces } from "./conventions.js";
import { fieldOf, has, hasAny } from "./keys.js";
import { wordsIn, wordsOfList } from "./pieces.js";
import { fields, jsonFormat, list, text } from "./shape.js";
import { withGuessedSpaces } from "./spacing-habits.js";

const hypothesis = { result: pieces, text: v.nullish(text, "") };

/** Without word times a result is its text alone, as is the OpenAI API's plainest reply. */
const isTextAlone = (value: unknown): boolean =>
  has(value, "text") &&
  Object.keys(value as object).every((key) => /^(text|result|spk|spk_frames|usage|logprobs)$/.test(key));

export const vosk = jsonFormat(
  "vosk",
  (value) =>
    hasAny(value, "result.word alternatives.text") ||
    typeof fieldOf(value, "partial") === "string" ||
    isTextAlone(value),
  fields({ ...hypothesis, alternatives: list(hypothesis) }),
  (utterance) => {
    const { text: written, result } = utterance.alternatives[0] ?? utterance;
    const words = wordsIn(written, result);
    // Its text is its words with a space between them, in any script.
    const isListed = result.map(({ word }) => word).join(" ") === written.trim();
    return { words: isListed ? withGuessedSpaces(words) : words };
  },
);

export const voskTranscriber = jsonFormat(
  "vosk",
  "monologues.terms",
  fields({ monologues: list({ terms: pieces }) }),
  ({ monologues }) => ({ words: monologues.flatMap(({ terms }) => wordsOfList(terms)) }),
);
