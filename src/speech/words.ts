import { badInput } from "../errors.js";
import type { Caption } from "./caption.js";

/** A recognised word. Times are in seconds. */
export interface Word {
  readonly word: string;
  readonly start?: number;
  readonly end?: number;
  readonly speaker?: string | number;
  /** Which of the times were estimated for display. They are never evidence. */
  readonly estimated?: "start" | "end" | "both";
  /** No sentence spans two recordings, or two channels of one. */
  readonly recording?: string;
  readonly channel?: string;
  /** What stood before the word in its file: "" or a space of some kind. Without it, the words' scripts decide. */
  readonly spaceBefore?: string;
  /**
   * How the recogniser wrote a word that it timed in another form. "forty" and "two" may have "" and "42.", and no
   * sentence ends after an empty one.
   */
  readonly writtenAs?: string;
  readonly caption?: Caption;
}

/** The start that the recogniser measured, or NaN. */
export function measuredStart({ start, estimated }: Word): number {
  return typeof start === "number" && estimated !== "start" && estimated !== "both" ? start : Number.NaN;
}

/** The end that the recogniser measured, or NaN. */
export function measuredEnd({ end, estimated }: Word): number {
  return typeof end === "number" && estimated !== "end" && estimated !== "both" ? end : Number.NaN;
}

export const hasStart = (word: Word): boolean => !Number.isNaN(measuredStart(word));
export const hasEnd = (word: Word): boolean => !Number.isNaN(measuredEnd(word));

/** The pause that the recogniser measured between two words, or NaN. */
export const measuredPause = (before: Word, after: Word): number => measuredStart(after) - measuredEnd(before);

export const sameTrack = (a: Word, b: Word): boolean => a.recording === b.recording && a.channel === b.channel;

export function checkWords(words: readonly Word[], firstNumber = 1): void {
  if (!Array.isArray(words))
    throw badInput('words must be an array such as [{ "word": "hello", "start": 0.1, "end": 0.4 }]');
  words.forEach((entry: Word, i) => {
    const place = (): string => `word ${i + firstNumber}`;
    if (typeof entry?.word !== "string") throw badInput(`${place()} has no "word" string`);
    const { start, end, spaceBefore, writtenAs } = entry;
    if (spaceBefore != null && (typeof spaceBefore !== "string" || !/^\p{Zs}*$/u.test(spaceBefore)))
      throw badInput(`${place()}: spaceBefore must be "" or a space`);
    if (writtenAs != null && typeof writtenAs !== "string") throw badInput(`${place()}: writtenAs must be a string`);
    if ((start != null && !Number.isFinite(start)) || (end != null && !Number.isFinite(end)))
      throw badInput(`${place()}: start and end must be numbers, in seconds`);
    if (start != null && end != null && end < start - 1)
      throw badInput(`${place()} ends at ${end}, before it starts at ${start}; is the end really a duration?`);
  });
}
