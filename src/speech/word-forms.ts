// The spelling under which the models of many languages read a word. Saved models depend on it.

/** Arabic vowel marks and the stretching line, the zero-width non-joiner, and the dot that lower-casing İ leaves. */
const OPTIONAL_SIGNS = /[\u064b-\u0652]|\u0670|\u0640|\u200c|\u0307/g;

/** Letters that writers and recognisers use for one another. */
const USUAL_LETTER: Readonly<Record<string, string>> = {
  أ: "ا",
  إ: "ا",
  آ: "ا",
  ی: "ي",
  ى: "ي",
  ک: "ك",
  ё: "е",
  ı: "i",
  ʼ: "'",
};
const VARIANT_LETTER = new RegExp(`[${Object.keys(USUAL_LETTER).join("")}]`, "g");

/** One form for the ways in which a token, already in its normal form, is commonly spelt. */
export function foldedForm(token: string): string {
  if (/^[ -~]*$/.test(token)) return token;
  return token
    .normalize("NFC")
    .replace(OPTIONAL_SIGNS, "")
    .replace(VARIANT_LETTER, (letter) => USUAL_LETTER[letter])
    .replace(/[\u0660-\u0669\u06f0-\u06f9\u0966-\u096f\uff10-\uff19]+/g, "0");
}

/** A word's last letters, or nothing if they are all of it. */
export const endingOf = (form: string, length: number): string => (form.length > length ? form.slice(-length) : "");

/** A word's first letters, or nothing if they are all of it. */
export const openingOf = (form: string, length: number): string => (form.length > length ? form.slice(0, length) : "");
