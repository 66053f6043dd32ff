import type { Word } from "./words.js";

/** For words of no stated language: Mandarin or English if the script fits, otherwise undetermined. */
export function guessLanguage(words: readonly Word[]): string {
  const sample = words
    .slice(0, 500)
    .map(({ word }) => word)
    .join("");
  const share = (script: RegExp): number =>
    (sample.match(script)?.length ?? 0) / (sample.match(/\p{L}/gu)?.length ?? 1);
  if (share(/\p{sc=Han}/gu) > 0.3) return share(/\p{sc=Hiragana}/gu) > 0.05 ? "ja" : "zh";
  return share(/(?![a-z])\p{L}/giu) > 0.2 ? "und" : "en";
}
