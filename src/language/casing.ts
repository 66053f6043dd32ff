import type { Language } from "./languages.js";
import { GEORGIAN } from "./scripts.js";

const FIRST_LETTER = new RegExp(`^([^\\p{L}\\p{N}]*)((?!${GEORGIAN})\\p{Ll})`, "u");

export const upperCased = (text: string, { tag, hasOwnCasing }: Language): string =>
  hasOwnCasing ? text.toLocaleUpperCase(tag) : text.toUpperCase();

export const lowerCased = (text: string, { tag, hasOwnCasing }: Language): string =>
  hasOwnCasing ? text.toLocaleLowerCase(tag) : text.toLowerCase();

export function capitalised(word: string, language: Language): string {
  const { digraph } = language;
  if (digraph && word.startsWith(digraph)) return upperCased(digraph, language) + word.slice(digraph.length);
  return word.replace(FIRST_LETTER, (whole, lead, letter) => {
    const capital = upperCased(letter, language);
    // ß has no capital of its own, and would be spelt anew.
    return capital.length === letter.length ? lead + capital : whole;
  });
}

/** Parts a word from the elided word before it, and from the clitic and marks after it. A name is the stem alone. */
export function splitAffixes(
  word: string,
  { clitics, elisions, hasSuffixedNames }: Language,
): { opening: string; stem: string; ending: string } {
  const unmarked = word.replace(/[,.?!]+$/, "");
  const first = unmarked.search(/['’]/);
  const from = first > 0 && elisions.has(unmarked.slice(0, first).toLowerCase()) ? first + 1 : 0;
  const last = Math.max(unmarked.lastIndexOf("'"), unmarked.lastIndexOf("’"));
  const to = last >= from && (hasSuffixedNames || clitics.has(unmarked.slice(last + 1))) ? last : unmarked.length;
  return { opening: word.slice(0, from), stem: word.slice(from, to), ending: word.slice(to) };
}
