import * as v from "valibot";
import type { Entry } from "./entries.js";
import { fieldOf, has, hasAny } from "./keys.js";
import { wordsIn } from "./pieces.js";
import { fields, jsonFormat, label, list, milliseconds, optionalText, perhapsQuoted, seconds, text } from "./shape.js";
import { isDenselySpaced, withGuessedSpaces } from "./spacing-habits.js";
import { phrase } from "./tokens.js";

const pairs = v.nullish(
  v.union([
    v.pipe(
      v.literal(""),
      v.transform(() => []),
    ),
    perhapsQuoted(v.array(v.tuple([milliseconds, milliseconds]))),
  ]),
  [],
);

/** SenseVoice writes tags such as <|zh|> into the text, and the punctuation model leaves no space after its marks. */
const cleaned = (written: string): string =>
  written.replace(/<\|[^|]{0,30}\|>/g, "").replace(/[,?!](?=\p{sc=Latin})|(?<=[a-z]{2})\.(?=[A-Z])/gu, "$& ");

/** There is one pair of times a token. If the counts differ, no pairing can be trusted, and only the ends are. */
function paired(
  written: string,
  times: v.InferOutput<typeof pairs>,
  start = times[0]?.[0],
  end = times.at(-1)?.[1],
): Entry[] {
  const words = phrase(cleaned(written), start, end);
  return words.length === times.length
    ? words.map((word, i) => ({ ...word, start: times[i][0], end: times[i][1] }))
    : words;
}

/** Other logs have a time of day under this key. */
const arePairs = (timestamp: unknown): boolean =>
  Array.isArray(timestamp)
    ? !timestamp.some((own) => !Array.isArray(own))
    : typeof timestamp === "string" && /^(?:\[|$)/.test(timestamp);

export const funAsr = jsonFormat(
  "funasr",
  (value) =>
    has(value, "text") &&
    (hasAny(value, "key wav_name timestamps.token sentence_info") || arePairs(fieldOf(value, "timestamp"))),
  fields({
    text,
    key: optionalText,
    mode: optionalText,
    wav_name: optionalText,
    stamp_sents: v.fallback(
      perhapsQuoted(
        list({ text_seg: text, punc: v.nullish(text, ""), start: milliseconds, end: milliseconds, ts_list: pairs }),
      ),
      [],
    ),
    timestamp: pairs,
    timestamps: list({ token: text, start_time: seconds, end_time: seconds }),
    sentence_info: list({
      text: optionalText,
      sentence: optionalText,
      start: milliseconds,
      end: milliseconds,
      timestamp: pairs,
      spk: label,
    }),
  }),
  (result) => {
    // In two-pass mode, the offline result repeats the online ones.
    if (result.mode === "2pass-online") return { words: [] };
    const bySentence = result.sentence_info.flatMap((own) =>
      paired(own.text ?? own.sentence ?? "", own.timestamp, own.start, own.end).map((word) => ({
        ...word,
        speaker: own.spk,
      })),
    );
    const pieces = result.timestamps.map(({ token, start_time, end_time }) => ({
      word: token,
      start: start_time,
      end: end_time,
    }));
    const byToken = pieces.length > 0 ? wordsIn(cleaned(result.text), pieces) : [];
    let words = [bySentence, byToken].find(({ length }) => length > 0) ?? paired(result.text, result.timestamp);
    if (words.some(({ start }) => start === undefined) && result.stamp_sents.length > 0)
      words = result.stamp_sents.flatMap((own) => paired(own.text_seg + own.punc, own.ts_list, own.start, own.end));
    // Without its punctuation model, it puts a space after every character.
    if (isDenselySpaced(words, 1)) words = withGuessedSpaces(words);
    const recording = result.wav_name || undefined;
    return { words: words.map((word) => ({ ...word, recording })), separate: result.key !== undefined };
  },
);
