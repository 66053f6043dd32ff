import { HAN_SCRIPT, hasHan, startsSyllabic } from "../language/scripts.js";
import { measuredEnd, measuredStart, type Word } from "./words.js";

/**
 * What the model reads: words in a normal form, with Han words taken apart so that characters and words give the
 * same result. The gap of unit i is the one after it.
 */
export interface Units {
  readonly tokens: string[];
  /** Measured times; NaN where there is none. */
  readonly starts: number[];
  readonly ends: number[];
  /** The index of each unit's word. */
  readonly owners: number[];
  /** The index of each word's last unit. */
  readonly lastUnits: number[];
}

const PARTS = new RegExp(`${HAN_SCRIPT}|(?:(?!${HAN_SCRIPT})[\\p{L}\\p{N}])+`, "gu");
const CORE = /[\p{L}\p{N}$€£](?:.*[\p{L}\p{N}\p{M}%])?/su;
const MAX_TOKEN_LENGTH = 64;

/** The word without the punctuation around it. */
export const coreOf = (word: string): string => CORE.exec(word)?.[0] ?? "";

/** Lower case, no outer punctuation, and one form for all years and one for other numbers. */
export function normalForm(word: string): string {
  if (/^[a-z]{1,64}$/.test(word)) return word;
  return coreOf(word.slice(0, MAX_TOKEN_LENGTH))
    .toLowerCase()
    .replaceAll("’", "'")
    .replace(/\d+(?:[.,:]\d+)*/g, (number) => (/^(19|20)\d\d$/.test(number) ? "2000" : "0"));
}

export function toUnits(words: readonly Word[]): Units {
  const units: Units = { tokens: [], starts: [], ends: [], owners: [], lastUnits: [] };
  words.forEach((word, owner) => {
    const parts = (hasHan(word.word) && word.word.match(PARTS)) || [word.word];
    const [start, end] = [measuredStart(word), measuredEnd(word)];
    const share = (end - start) / parts.length;
    parts.forEach((part, k) => {
      units.tokens.push(normalForm(part));
      units.starts.push(k === 0 ? start : start + k * share);
      units.ends.push(k === parts.length - 1 ? end : start + (k + 1) * share);
      units.owners.push(owner);
    });
    units.lastUnits.push(units.tokens.length - 1);
  });
  return units;
}

/** Typical times, in seconds. A number is longer to say than its normal form is to write. */
export const SYLLABLE_SECONDS = 0.22;
const WORD_SECONDS = 0.07;
const LETTER_SECONDS = 0.055;
const NUMBER_SECONDS = 0.4;
const MAX_LETTERS = 20;

export const isOneSyllableCharacter = (token: string): boolean => token.length === 1 && startsSyllabic(token);

/** Roughly how many seconds a token takes to say. */
export function expectedDuration(token: string): number {
  if (isOneSyllableCharacter(token)) return SYLLABLE_SECONDS;
  return (
    WORD_SECONDS + LETTER_SECONDS * Math.min(token.length, MAX_LETTERS) + (token.includes("0") ? NUMBER_SECONDS : 0)
  );
}
