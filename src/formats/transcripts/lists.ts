import * as v from "valibot";
import { pieces, segment, segments, segmentsInSeconds, startIn, textIn } from "./conventions.js";
import { inLikelySeconds } from "./entries.js";
import { fieldOf, firstField, hasAny, isObject } from "./keys.js";
import { wordsOfList } from "./pieces.js";
import { wordsOfSegments } from "./segments.js";
import { fields, type JsonFormat, jsonFormat, text } from "./shape.js";

// Shapes that belong to no one recogniser, as people's own scripts and the smaller services write them.

const firstOf = (value: unknown): unknown => (Array.isArray(value) ? value[0] : undefined);
const isTime = (value: unknown): boolean =>
  typeof value === "number" || value === null || (typeof value === "string" && /^\d+\.\d+$/.test(value));

/** `[word, start, end]` or `[start, end, word]`. */
const isRow = (item: unknown): boolean =>
  Array.isArray(item) &&
  (typeof item[0] === "string" ? isTime(item[1]) : item.slice(0, 2).every(isTime) && typeof item[2] === "string");

const isSegment = (item: unknown): boolean =>
  isRow(item) ||
  (isObject(item) &&
    (typeof textIn(item) === "string" || hasAny(item, "words sentences")) &&
    startIn(item) !== undefined);

export const wordList = jsonFormat(
  "words",
  (value) => hasAny(firstOf(value), "word punctuated_word"),
  pieces,
  (words) => ({ words: wordsOfList(inLikelySeconds(words)) }),
);

export const rowList = jsonFormat(
  "words",
  (value) => isRow(firstOf(value)),
  segments,
  (all) => ({ words: wordsOfSegments(segmentsInSeconds(all)) }),
);

export const segmentList: JsonFormat = { ...rowList, name: "whisper", matches: (value) => isSegment(firstOf(value)) };

const TEXT_KEYS = ["text", "transcript", "transcription", "full_transcript", "display_text"];
const LIST_KEYS = ["utterances", "sentences", "paragraphs", "segments", "phrases", "chunks", "tokens", "words"];
const listIn = (value: unknown): unknown =>
  // NeMo has its lists one level down.
  [...LIST_KEYS.map((key) => fieldOf(value, key)), firstField(fieldOf(value, "timestamp"), ["word", "segment"])].find(
    (own) => isSegment(firstOf(own)),
  );

/** A reply with a list of timed parts, and perhaps its whole text. */
export const timedParts = jsonFormat(
  "json",
  (value) => listIn(value) !== undefined,
  v.pipe(
    v.unknown(),
    v.transform((value) => ({ ...(value as object), parts: listIn(value), whole: firstField(value, TEXT_KEYS) })),
    fields({ parts: segments, whole: v.fallback(text, "") }),
  ),
  (reply) => ({ words: wordsOfSegments(segmentsInSeconds(reply.parts), reply.whole) }),
);

/** The last resort: a text, whatever stands beside it. */
export const plainReply = jsonFormat(
  "whisper-api",
  (value) => typeof firstField(value, TEXT_KEYS) === "string",
  v.pipe(
    v.unknown(),
    v.transform((value) => ({
      ...(value as object),
      word: firstField(value, TEXT_KEYS),
      words: undefined,
      duration: undefined,
    })),
    segment,
  ),
  (reply) => ({ words: wordsOfSegments([reply]) }),
);
