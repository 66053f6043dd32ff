import * as v from "valibot";
import { type Entry, inSeconds, type Labels, seemMilliseconds } from "./entries.js";
import { firstField, isObject, plainKey } from "./keys.js";
import type { Segment } from "./segments.js";
import { arrayOf, channelName, label, maybe, optionalText, seconds, text } from "./shape.js";
import { checkWordCount } from "./word-limit.js";

// Recognisers give the same few things many names. Words, segments and messages of any format may use any of them.

/** Each field's names, the most trusted first. */
const NAMES = {
  word: ["punctuated_word", "word", "text", "transcript", "content", "token", "sentence"],
  start: [
    "start",
    "start_time",
    "start_second",
    "start_seconds",
    "start_sec",
    "start_s",
    "begin",
    "begin_time",
    "start_offset",
  ],
  end: ["end", "end_time", "end_second", "end_seconds", "end_sec", "end_s", "stop", "end_offset"],
  duration: ["duration", "duration_seconds"],
  startMs: ["start_ms", "start_time_ms", "start_milliseconds", "offset_ms", "offset_milliseconds"],
  endMs: ["end_ms", "end_time_ms", "end_milliseconds"],
  durationMs: ["duration_ms", "duration_milliseconds"],
  speaker: ["speaker", "speaker_id", "speaker_label", "speaker_name", "speaker_tag", "spk"],
  channel: ["channel", "channel_index", "channel_id", "channel_label", "channel_tag"],
  words: ["words", "sentences"],
  type: ["type"],
  estimated: ["estimated"],
  recording: ["recording"],
  spaceBefore: ["space_before"],
  writtenAs: ["written_as"],
} as const;

const FIELDS = new Map(
  Object.entries(NAMES).flatMap(([field, names]) =>
    names.map((name, rank) => [plainKey(name), { field, rank }] as const),
  ),
);

/** A word may also be `[word, start, end]` or `[start, end, word]`. */
function byConvention(value: unknown): unknown {
  if (Array.isArray(value)) {
    const [first, second, third] = value;
    return typeof first === "number"
      ? { start: first, end: second, word: third }
      : { word: first, start: second, end: third };
  }
  if (!isObject(value)) return value;
  const known: Record<string, unknown> = {};
  const ranks: Record<string, number> = {};
  for (const key in value) {
    const { field, rank = 0 } = FIELDS.get(plainKey(key)) ?? {};
    if (field === undefined || value[key] == null || ranks[field] < rank) continue;
    [known[field], ranks[field]] = [value[key], rank];
  }
  return known;
}

/** A label of another type, such as a speaker's vector, is no label. */
const labels = { speaker: v.fallback(label, undefined), channel: v.fallback(channelName, undefined) };

const shared = {
  word: v.nullish(text, ""),
  start: seconds,
  end: seconds,
  duration: seconds,
  startMs: seconds,
  endMs: seconds,
  durationMs: seconds,
  ...labels,
  type: v.fallback(optionalText, undefined),
  estimated: v.fallback(maybe(v.picklist(["start", "end", "both"])), undefined),
  recording: v.fallback(optionalText, undefined),
  spaceBefore: v.fallback(maybe(v.pipe(text, v.regex(/^\p{Zs}*$/u))), undefined),
  writtenAs: optionalText,
};

/** An entry, with its kind where a list holds more than words. */
export interface Piece extends Entry {
  readonly type?: string;
}

function toPiece(given: v.InferOutput<v.ObjectSchema<typeof shared, undefined>>): Piece {
  const { word, startMs, endMs, durationMs, speaker, channel, type, estimated, recording, spaceBefore, writtenAs } =
    given;
  const start = given.start ?? (startMs && startMs / 1000);
  const length = given.duration ?? (durationMs && durationMs / 1000);
  const reach = start === undefined || length === undefined ? undefined : start + length;
  const end = given.end ?? (endMs && endMs / 1000) ?? reach;
  return { word, start, end, speaker, channel, type, estimated, recording, spaceBefore, writtenAs };
}

const piece = v.pipe(v.unknown(), v.transform(byConvention), v.object(shared), v.transform(toPiece));

function withinLimit(list: unknown): unknown {
  if (Array.isArray(list)) checkWordCount(list.length);
  return list;
}

export const pieces: v.GenericSchema<unknown, Piece[]> = v.pipe(
  v.optional(v.unknown(), []),
  v.transform(withinLimit),
  arrayOf(piece),
);

/** A text with its times, its labels and its words. A whole reply or a live message may be one too. */
export const segment: v.GenericSchema<unknown, Segment & { pieces: Piece[] }> = v.pipe(
  v.unknown(),
  v.transform(byConvention),
  v.object({ ...shared, words: pieces }),
  v.transform((given) => Object.assign(toPiece(given), { pieces: given.words })),
);

export const segments = arrayOf(segment);

export const textIn = (value: unknown): unknown => firstField(value, NAMES.word);
export const startIn = (value: unknown): unknown => firstField(value, [...NAMES.start, ...NAMES.startMs]);

const labelsAlone = v.object(labels);
const NOBODY = /^(?:unknown|UU)$/i;

/** The speaker and the channel that a message names for all its words. */
export function labelsIn(message: unknown): Labels {
  if (!isObject(message)) return {};
  const { speaker, channel } = v.parse(labelsAlone, byConvention(message));
  return { speaker: NOBODY.test(`${speaker}`) ? undefined : speaker, channel };
}

export const languageIn = (value: unknown): string | undefined => {
  const language = firstField(value, ["language", "language_code", "lang", "detected_language", "locale"]);
  return typeof language === "string" ? language : undefined;
};

export const segmentInSeconds = (own: Segment): Segment => ({ ...inSeconds(own), pieces: own.pieces?.map(inSeconds) });

/** Segments whose times are in milliseconds, as their size shows, are scaled. */
export function segmentsInSeconds(all: readonly Segment[]): readonly Segment[] {
  const words = all.flatMap((own) => own.pieces ?? []);
  return seemMilliseconds(words.length > 0 ? words : all) ? all.map(segmentInSeconds) : all;
}
