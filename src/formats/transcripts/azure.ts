import * as v from "valibot";
import { type Entry, type Labels, labelled } from "./entries.js";
import { hasAny, isObject } from "./keys.js";
import { writtenAsIn } from "./pieces.js";
import { fields, jsonFormat, label, list, maybe, milliseconds, optionalText, text, time } from "./shape.js";
import { phrase } from "./tokens.js";

const ticks = time(1e7);
/** A number is in milliseconds; a string is an ISO 8601 duration. */
const isoOrMilliseconds = v.union([
  milliseconds,
  v.pipe(
    text,
    v.transform((iso) =>
      ["H", "M", "S"].reduce(
        (total, unit) => total * 60 + Number(new RegExp(`([\\d.]{1,20})${unit}`).exec(iso)?.[1] ?? 0),
        0,
      ),
    ),
    v.finite(),
  ),
]);
const span = {
  offsetInTicks: ticks,
  durationInTicks: ticks,
  offsetMilliseconds: milliseconds,
  durationMilliseconds: milliseconds,
  offset: v.optional(isoOrMilliseconds),
  duration: v.optional(isoOrMilliseconds),
};
const words = list({ ...span, word: optionalText, displayText: optionalText, text: optionalText });
const phrases = list({
  ...span,
  speaker: label,
  channel: label,
  locale: optionalText,
  text: optionalText,
  words,
  nBest: list({ display: v.nullish(text, ""), words, displayWords: words }),
});

const between = (start: number | undefined, length: number | undefined): Pick<Entry, "start" | "end"> => ({
  start,
  end: start === undefined || length === undefined ? undefined : start + length,
});

const timesOf = (own: Partial<Record<keyof typeof span, number>>): Pick<Entry, "start" | "end"> =>
  between(
    own.offsetInTicks ?? own.offsetMilliseconds ?? own.offset,
    own.durationInTicks ?? own.durationMilliseconds ?? own.duration,
  );

/** Timed words are in spoken form, which the model reads best. The text says how they are written. */
function wordsOf(
  written: string,
  timed: Entry[],
  { start, end }: Pick<Entry, "start" | "end">,
  labels: Labels = {},
): Entry[] {
  return labelled(timed.length > 0 ? writtenAsIn(written, timed) : phrase(written, start, end), labels);
}

const combined = list({ text: optionalText, display: optionalText });

export const azure = jsonFormat(
  "azure",
  "recognizedPhrases combinedPhrases combinedRecognizedPhrases",
  fields({ recognizedPhrases: phrases, phrases, combinedPhrases: combined, combinedRecognizedPhrases: combined }),
  (file) => {
    const all = [...file.recognizedPhrases, ...file.phrases];
    if (all.length === 0) {
      const texts = [...file.combinedPhrases, ...file.combinedRecognizedPhrases];
      return { words: texts.flatMap((own) => phrase(own.display ?? own.text ?? "")) };
    }
    const several = new Set(all.map(({ channel }) => channel)).size > 1;
    const spoken = all.flatMap((own) => {
      const [best] = own.nBest;
      const timed = [best?.displayWords, best?.words, own.words].find((found) => found?.length) ?? [];
      const entries = timed.map((word) => ({
        word: word.displayText ?? word.word ?? word.text ?? "",
        ...timesOf(word),
      }));
      return wordsOf(best?.display ?? own.text ?? "", entries, timesOf(own), {
        speaker: own.speaker,
        channel: several ? own.channel?.toString() : undefined,
      });
    });
    return { words: spoken, language: all[0]?.locale };
  },
);

const liveWords = list({ Word: optionalText, DisplayText: optionalText, Offset: ticks, Duration: ticks });

export const azureRealTime = jsonFormat(
  "azure",
  // A hypothesis has only a Text, and is passed over.
  (value) => hasAny(value, "NBest RecognitionStatus") || (isObject(value) && "Text" in value && "Offset" in value),
  fields({
    Offset: ticks,
    Duration: ticks,
    DisplayText: optionalText,
    PrimaryLanguage: maybe(fields({ Language: optionalText })),
    NBest: list({
      Display: optionalText,
      DisplayText: optionalText,
      Lexical: optionalText,
      Words: liveWords,
      DisplayWords: liveWords,
    }),
  }),
  ({ Offset, Duration, DisplayText, PrimaryLanguage, NBest: [best] }) => {
    const listed = (best?.DisplayWords.length ? best.DisplayWords : best?.Words) ?? [];
    const timed = listed.map((own) => ({
      word: own.DisplayText ?? own.Word ?? "",
      ...between(own.Offset, own.Duration),
    }));
    return {
      language: PrimaryLanguage?.Language,
      words: wordsOf(
        best?.Display || best?.DisplayText || DisplayText || best?.Lexical || "",
        timed,
        between(Offset, Duration),
      ),
    };
  },
);
