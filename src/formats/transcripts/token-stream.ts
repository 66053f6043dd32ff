import * as v from "valibot";
import { pieces } from "./conventions.js";
import { fieldOf, has } from "./keys.js";
import { joinPieces } from "./pieces.js";
import { jsonFormat } from "./shape.js";

// Soniox's live messages, in which each token says whether it is final, and a word may go on in the next message.

const CONTROL_TOKEN = /^<(?:end|fin)>$/;

const isSpoken = (token: unknown): boolean =>
  fieldOf(token, "is_final") === true && fieldOf(token, "translation_status") !== "translation";

export const tokenStream = jsonFormat(
  "json",
  (value) => Array.isArray(value) && value.length > 0 && value.every((message) => has(message, "tokens.is_final")),
  v.pipe(
    v.unknown(),
    v.transform((messages): unknown =>
      [messages]
        .flat()
        .flatMap((message) => fieldOf(message, "tokens"))
        .filter(isSpoken),
    ),
    pieces,
  ),
  (tokens) => ({ words: joinPieces(tokens.filter(({ word }) => !CONTROL_TOKEN.test(word))) }),
);
