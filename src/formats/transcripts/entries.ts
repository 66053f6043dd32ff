import { countWords } from "../../language/spacing.js";
import type { Word } from "../../speech/words.js";

/** A word as a reader makes it, before missing times are estimated, or a timed piece of any length. */
export type Entry = { -readonly [Key in keyof Word]: Word[Key] };

/** Who spoke, and on which track. */
export type Labels = Pick<Entry, "speaker" | "channel" | "recording">;

/** What a reader finds in one file or one JSON value. */
export interface Reading {
  readonly words: Entry[];
  readonly language?: string;
  /** A recording of its own, even if its times follow on from the last one's. */
  readonly separate?: boolean;
  /** Perhaps a live result that a later one extends, formats or gives times. */
  readonly interim?: boolean;
  /** For a format that leaves out a false flag. In a log where some results say they are final, the rest are not. */
  readonly saysFinal?: boolean;
}

export const isWord = (token: string): boolean => /[\p{L}\p{N}]/u.test(token);

/** What two spellings of the same words have in common. */
export const lettersOf = (text: string): string =>
  text
    .normalize("NFKD")
    .toLowerCase()
    .replace(/[^\p{L}\p{N}\p{M}]+/gu, "")
    .replaceAll("ς", "σ");

export const textOf = (pieces: readonly Entry[]): string => pieces.map(({ word }) => word).join("");

/** Stands in a text where words part, but the file does not say whether by a space. */
export const UNKNOWN_GAP = "\n";

export const withoutSoundTags = (text: string): string => text.replace(/\[[^\][]{0,60}\]|>>/g, UNKNOWN_GAP);

/** A word's own labels outrank those of its segment or message. */
export const labelled = (words: readonly Entry[], { speaker, channel, recording }: Labels): Entry[] =>
  (speaker ?? channel ?? recording) === undefined
    ? [...words]
    : words.map((word) => ({
        ...word,
        speaker: word.speaker ?? speaker,
        channel: word.channel ?? channel,
        recording: word.recording ?? recording,
      }));

/** Nobody takes this many seconds over a word. */
const IMPOSSIBLE_PACE = 30;

/** Some tables and lists are in milliseconds and do not say so. */
export function seemMilliseconds(spans: readonly Entry[]): boolean {
  const paces = spans.flatMap(({ word, start, end }, i) => {
    const until = end ?? spans[i + 1]?.start;
    if (start === undefined || until === undefined || !isWord(word)) return [];
    return Number.isInteger(start) ? (until - start) / countWords(word) : 0;
  });
  return paces.filter((pace) => pace >= IMPOSSIBLE_PACE).length > paces.length / 2;
}

export const inSeconds = <Span extends Pick<Entry, "start" | "end">>(span: Span): Span => ({
  ...span,
  start: span.start && span.start / 1000,
  end: span.end && span.end / 1000,
});

export const inLikelySeconds = (spans: Entry[]): Entry[] => (seemMilliseconds(spans) ? spans.map(inSeconds) : spans);

/** In seconds. It is NaN when the first entry's end is unknown, so that no comparison holds. */
export const pauseBetween = (before: Entry, after: Entry): number => (after.start ?? 0) - (before.end ?? Number.NaN);

/** No word has a pause of more seconds than this inside it. */
export const LONGEST_PAUSE_IN_WORD = 0.5;
