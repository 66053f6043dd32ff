import type { Language } from "./languages.js";
import { GEORGIAN } from "./scripts.js";

const FIRST_LETTER = new RegExp(`^([^\\p{L}\\p{N}]*)((?!${GEORGIAN})\\p{Ll})`, "u");

export function capitalised(word: string, { tag, hasOwnCasing }: Language): string {
  return word.replace(
    FIRST_LETTER,
    (_, lead, letter) => lead + (hasOwnCasing ? letter.toLocaleUpperCase(tag) : letter.toUpperCase()),
  );
}

/** Parts a word from the clitic and the marks at its end, which a change of case must leave alone. */
export function splitEnding(word: string, { clitics }: Language): { stem: string; ending: string } {
  const unmarked = word.replace(/[,.?!]+$/, "");
  const apostrophe = Math.max(unmarked.lastIndexOf("'"), unmarked.lastIndexOf("’"));
  const stem =
    apostrophe >= 0 && clitics.has(unmarked.slice(apostrophe + 1)) ? unmarked.slice(0, apostrophe) : unmarked;
  return { stem, ending: word.slice(stem.length) };
}
