import * as v from "valibot";
import { type Entry, phrase } from "./entries.js";
import { punctuateFrom } from "./punctuate.js";
import { has, jsonFormat, label, list, milliseconds, optionalText, text, time } from "./shape.js";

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

/** Timed words are in spoken form, so they take from the written text what matches. */
function wordsOf(
  written: string,
  timed: Entry[],
  { start, end }: Pick<Entry, "start" | "end">,
  labels: Partial<Entry>,
): Entry[] {
  return (timed.length > 0 ? punctuateFrom(written, timed) : phrase(written, start, end)).map((word) => ({
    ...word,
    ...labels,
  }));
}

export const azure = jsonFormat(
  "azure",
  "recognizedPhrases combinedPhrases",
  v.object({ recognizedPhrases: phrases, phrases }),
  (file) => {
    const all = [...file.recognizedPhrases, ...file.phrases];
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

export const azureRealTime = jsonFormat(
  "azure",
  (value) => has(value, "NBest") || has(value, "RecognitionStatus") || (has(value, "Text") && has(value, "Offset")),
  v.object({
    Offset: ticks,
    Duration: ticks,
    Speaker: label,
    SpeakerId: label,
    Channel: label,
    DisplayText: optionalText,
    NBest: list({ Display: optionalText, Words: list({ Word: text, Offset: ticks, Duration: ticks }) }),
  }),
  ({ Offset, Duration, Speaker, SpeakerId, Channel, DisplayText, NBest: [best] }) => {
    const timed = best?.Words.map((word) => ({ word: word.Word, ...between(word.Offset, word.Duration) })) ?? [];
    return {
      words: wordsOf(best?.Display ?? DisplayText ?? "", timed, between(Offset, Duration), {
        speaker: Speaker ?? (SpeakerId === "Unknown" ? undefined : SpeakerId),
        channel: Channel ? `${Channel}` : undefined,
      }),
    };
  },
);
