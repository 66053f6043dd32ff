import * as v from "valibot";
import type { Entry } from "./entries.js";
import { has, kindOf } from "./keys.js";
import { wordsOfList } from "./pieces.js";
import { fields, jsonFormat, label, list, seconds, text } from "./shape.js";

/** Spaces are elements too. */
const elements = list({ type: text, value: v.nullish(text, ""), ts: seconds, end_ts: seconds, speaker_id: label });

const wordsOf = (all: v.InferOutput<typeof elements>, speaker?: Entry["speaker"]): Entry[] =>
  wordsOfList(
    all
      .filter(({ type }) => type === "text" || type === "punct")
      .map(({ value, ts, end_ts, speaker_id }) => ({
        word: value,
        start: ts,
        end: end_ts,
        speaker: speaker_id ?? speaker,
      })),
  );

export const revAi = jsonFormat(
  "rev.ai",
  "monologues",
  fields({ monologues: list({ speaker: label, elements }) }),
  ({ monologues }) => ({ words: monologues.flatMap((own) => wordsOf(own.elements, own.speaker)) }),
);

export const revAiLive = jsonFormat(
  "rev.ai",
  (value) => has(value, "elements") && /^(?:final|partial)$/.test(kindOf(value)),
  fields({ type: text, elements }),
  (message) => ({ words: message.type === "final" ? wordsOf(message.elements) : [] }),
);
