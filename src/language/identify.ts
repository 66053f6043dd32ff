import { HAN_SCRIPT, HIRAGANA } from "./scripts.js";

const SAMPLE_WORDS = 500;
/** Shares of all letters. */
const LEAST_HAN = 0.3;
const LEAST_HIRAGANA = 0.05;
const MOST_NON_ENGLISH = 0.2;

/** For words of no stated language: Mandarin, Japanese or English if the script fits, otherwise undetermined. */
export function guessLanguage(words: readonly { readonly word: string }[]): string {
  const sample = words
    .slice(0, SAMPLE_WORDS)
    .map(({ word }) => word)
    .join("");
  const share = (script: RegExp): number =>
    (sample.match(script)?.length ?? 0) / (sample.match(/\p{L}/gu)?.length ?? 1);
  if (share(new RegExp(HAN_SCRIPT, "gu")) > LEAST_HAN)
    return share(new RegExp(HIRAGANA, "gu")) > LEAST_HIRAGANA ? "ja" : "zh";
  return share(/(?![a-z])\p{L}/giu) > MOST_NON_ENGLISH ? "und" : "en";
}

/** The language whose subtitle rules apply when none is named. */
export const assumedForSubtitles = (isUnspaced: boolean): string => (isUnspaced ? "zh" : "en");
