import { HAN_OR_KANA, HAN_SCRIPT, hasHan, hasHanOrKana, startsSyllabic } from "../language/scripts.js";
import { measuredEnd, measuredStart, type Word } from "./words.js";

/**
 * What the model reads: words in a normal form, with Chinese and Japanese words taken apart so that characters and
 * words give the same result. The gap of unit i is the one after it.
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

/** How a model takes words apart. */
export interface Reading {
  /** Each kana is a unit, as each Han character is. Models of the first release read a run of kana as one. */
  readonly splitsKana?: boolean;
}

/** How a model that is trained now reads. */
export const CURRENT_READING: Reading = { splitsKana: true };

const partsPattern = (scripts: string): RegExp => new RegExp(`[${scripts}]|(?:(?![${scripts}])[\\p{L}\\p{N}])+`, "gu");
const HAN_PARTS = partsPattern(HAN_SCRIPT);
const HAN_AND_KANA_PARTS = partsPattern(HAN_OR_KANA);

function partsOf(word: string, { splitsKana }: Reading): readonly string[] {
  if (splitsKana) return (hasHanOrKana(word) && word.normalize("NFC").match(HAN_AND_KANA_PARTS)) || [word];
  return (hasHan(word) && word.match(HAN_PARTS)) || [word];
}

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

export function toUnits(words: readonly Word[], reading: Reading = {}): Units {
  const units: Units = { tokens: [], starts: [], ends: [], owners: [], lastUnits: [] };
  words.forEach((word, owner) => {
    const parts = partsOf(word.word, reading);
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

const isOneSyllableCharacter = (token: string): boolean => token.length === 1 && startsSyllabic(token);

/** Roughly how many seconds a token takes to say. */
export function expectedDuration(token: string): number {
  if (isOneSyllableCharacter(token)) return SYLLABLE_SECONDS;
  return (
    WORD_SECONDS + LETTER_SECONDS * Math.min(token.length, MAX_LETTERS) + (token.includes("0") ? NUMBER_SECONDS : 0)
  );
}

/** A Hangul syllable is spelt with two or three letters. */
const HANGUL_SYLLABLE = /[\uac00-\ud7a3]/g;
const HANGUL_LETTERS = "xxx";

/** The same estimate, made fair to Korean. Saved models depend on both. */
export const speakingTime = (token: string): number => expectedDuration(token.replace(HANGUL_SYLLABLE, HANGUL_LETTERS));
