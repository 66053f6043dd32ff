import { lowerCased, splitAffixes } from "../language/casing.js";
import { languageOf } from "../language/languages.js";
import type { LabelledWord } from "../speech/labels.js";

/** A form must have this share of a word's uses inside sentences. */
const DOMINANT = 0.8;

/** The written forms of names and acronyms, learnt from words inside sentences, the commonest first. */
export function learnSpellings(recordings: Iterable<readonly LabelledWord[]>, tag?: string, most = 16_000): string {
  const language = languageOf(tag);
  const counts = new Map<string, Map<string, number>>();
  for (const words of recordings) {
    if (!words.some(({ cased }) => cased)) continue;
    words.forEach(({ word: given, cased: whole = given }, i) => {
      if (i === 0 || words[i - 1].eos || whole.toLowerCase() !== given) return;
      const cased = /['’]/.test(whole) ? splitAffixes(whole, language).stem : whole;
      const word = lowerCased(cased, language);
      if (/['’\s]/.test(word)) return;
      const forms = counts.get(word) ?? new Map<string, number>();
      counts.set(word, forms.set(cased, (forms.get(cased) ?? 0) + 1));
    });
  }
  const dominant = [...counts].flatMap(([word, forms]) => {
    const total = [...forms.values()].reduce((sum, count) => sum + count, 0);
    const [form, count] = [...forms].reduce((best, entry) => (entry[1] > best[1] ? entry : best));
    return form !== word && count >= 2 && 1 - (forms.get(word) ?? 0) / total >= DOMINANT ? [{ form, count }] : [];
  });
  return dominant
    .sort((a, b) => b.count - a.count)
    .slice(0, most)
    .map(({ form }) => form)
    .sort()
    .join(" ");
}
