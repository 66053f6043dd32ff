import * as v from "valibot";
import { badInput } from "../../errors.js";
import { KATAKANA, LONG_VOWEL_MARK } from "../../language/scripts.js";
import { phrase, type Reading } from "./entries.js";
import { has, jsonFormat, label, list, maybe, optionalText, seconds, text, time } from "./shape.js";

/** The protocol's own spelling is snake case, which some dumps keep. */
const camelCase = v.pipe(
  v.record(text, v.unknown()),
  v.transform((fields) =>
    Object.fromEntries(
      Object.entries(fields).map(([key, value]) => [key.replace(/_(\w)/g, (_, letter) => letter.toUpperCase()), value]),
    ),
  ),
);
const duration = maybe(
  v.union([
    seconds,
    v.pipe(
      v.object({ seconds, nanos: time(1e9) }),
      v.transform((parts) => (parts.seconds ?? 0) + (parts.nanos ?? 0)),
    ),
  ]),
);
const word = v.pipe(
  camelCase,
  v.object({
    word: text,
    startTime: duration,
    endTime: duration,
    startOffset: duration,
    endOffset: duration,
    speakerTag: label,
    speakerLabel: label,
  }),
);
const result = v.pipe(
  camelCase,
  v.object({
    alternatives: list({ transcript: v.nullish(text, ""), words: v.nullish(v.array(word), []) }),
    languageCode: optionalText,
    channelTag: label,
    stability: maybe(v.number()),
    isFinal: maybe(v.boolean()),
    resultEndTime: duration,
    resultEndOffset: duration,
  }),
);
const transcript = maybe(v.object({ results: v.nullish(v.array(result), []) }));
const batch = v.record(
  text,
  v.pipe(
    camelCase,
    v.object({
      transcript,
      inlineResult: maybe(v.object({ transcript })),
      error: maybe(v.object({ message: optionalText })),
    }),
  ),
);
const results = v.lazy((value) => (Array.isArray(value) ? v.array(result) : batch));

/** A Japanese word comes with its readings, after a bar. */
const READINGS = new RegExp(`(?<=.)\\|[${KATAKANA}${LONG_VOWEL_MARK},]{1,200}$`, "u");

function readResults(all: v.InferOutput<typeof result>[], recording?: string): Reading {
  const several = new Set(all.map(({ channelTag }) => channelTag || undefined).filter(Boolean)).size > 1;
  const finals = all.filter(({ stability, isFinal }) => isFinal || !stability);
  const readings = finals.map(({ alternatives: [best], channelTag, resultEndTime, resultEndOffset }) => {
    const words = best?.words.map((own) => {
      const end = own.endTime ?? own.endOffset;
      // A time of zero is left out.
      return {
        word: own.word.replace(READINGS, ""),
        start: own.startTime ?? own.startOffset ?? (end === undefined ? undefined : 0),
        end,
        speaker: own.speakerLabel || own.speakerTag || undefined,
      };
    });
    const spoken = words?.length ? words : phrase(best?.transcript ?? "", undefined, resultEndTime ?? resultEndOffset);
    return spoken.map((own) => ({ ...own, recording, channel: several ? channelTag?.toString() : undefined }));
  });
  // With diarization, the last result says everything again, now with speakers.
  const [last = [], first] = [readings.at(-1), readings.find((words) => words.length > 0)];
  const repeats =
    last !== first &&
    last[0]?.speaker !== undefined &&
    last[0].channel === first?.[0].channel &&
    (first?.[0].start === undefined ? first?.[0].speaker === undefined : last[0].start === first[0].start);
  return { words: repeats ? last : readings.flat(), language: all[0]?.languageCode };
}

const isBatch = (value: unknown): boolean =>
  has(value, "results") &&
  Object.values((value as { results: object }).results ?? {}).some((file) =>
    ["inlineResult", "inline_result", "transcript.results", "error.message"].some((path) => has(file, path)),
  );
const isReply = (value: unknown): boolean =>
  has(value, "results.alternatives.transcript") ||
  has(value, "results.alternatives.words") ||
  has(value, "totalBilledTime") ||
  isBatch(value);

export const google = jsonFormat(
  "google",
  (value) => isReply(value) || (has(value, "response") && isReply((value as { response: unknown }).response)),
  v.object({ results: maybe(results), response: maybe(v.object({ results: maybe(results) })) }),
  (reply) => {
    const found = reply.response?.results ?? reply.results ?? [];
    if (Array.isArray(found)) return readResults(found);
    for (const [uri, { error }] of Object.entries(found)) {
      if (error?.message)
        throw badInput(
          `the recogniser's job failed for ${JSON.stringify(`${uri}: ${error.message}`.slice(0, 200))}; run it again`,
        );
    }
    const files = Object.entries(found).map(([uri, file], _, all) =>
      readResults((file.inlineResult ?? file).transcript?.results ?? [], all.length > 1 ? uri : undefined),
    );
    return { words: files.flatMap(({ words }) => words), language: files[0]?.language };
  },
);
