import * as v from "valibot";
import { attachMarks } from "./entries.js";
import { jsonFormat, label, list, seconds, text } from "./shape.js";

export const revAi = jsonFormat(
  "rev.ai",
  "monologues",
  v.object({
    monologues: list({
      speaker: label,
      elements: list({ type: text, value: v.nullish(text, ""), ts: seconds, end_ts: seconds }),
    }),
  }),
  ({ monologues }) => ({
    words: monologues.flatMap(({ speaker, elements }) =>
      attachMarks(
        elements
          .filter(({ type }) => type === "text" || type === "punct")
          .map(({ value, ts, end_ts }) => ({ word: value, start: ts, end: end_ts, speaker })),
      ),
    ),
  }),
);
