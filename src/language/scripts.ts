// Scripts, as pieces of a regular expression's character class, for use with the `u` flag. They are strings because
// Unicode properties take milliseconds to load, and most programs need none. Saved models depend on those that
// src/text/characters.ts and src/speech/units.ts use.

export const HAN_SCRIPT = "\\p{sc=Han}";
export const HIRAGANA = "\\p{sc=Hiragana}";
export const KATAKANA = "\\p{sc=Katakana}";
/** Both kana use it, so Unicode gives it to neither. */
export const LONG_VOWEL_MARK = "ー";
export const KANA_SCRIPTS = `${HIRAGANA}${KATAKANA}${LONG_VOWEL_MARK}`;
/** Chinese and Japanese, which have no spaces at all. */
export const HAN_OR_KANA = `${HAN_SCRIPT}${KANA_SCRIPTS}`;
export const FULL_WIDTH_FORMS = "\\u3001-\\u303f\\uff01-\\uff65";

// These put spaces between phrases, and none between words.
export const THAI_AND_LAO = "\\u0e00-\\u0eff";
export const TIBETAN = "\\u0f00-\\u0fff";
export const BURMESE = "\\u1000-\\u109f";
export const KHMER = "\\u1780-\\u17ff";
/** Those of them in which only a dictionary tells where a word ends. */
export const PHRASAL_SCRIPTS = `${THAI_AND_LAO}${BURMESE}${KHMER}`;

/** Its letters have capital forms in Unicode, which the language does not start words with. */
export const GEORGIAN = "\\p{sc=Georgian}";

/** A test of whether a text has a character of some scripts. It is compiled on first use. */
function finderOf(scripts: string): (text: string) => boolean {
  let pattern: RegExp | undefined;
  return (text) => {
    pattern ??= new RegExp(`[${scripts}]`, "u");
    return pattern.test(text);
  };
}

export const hasHan = /* @__PURE__ */ finderOf(HAN_SCRIPT);
export const hasThaiOrLao = /* @__PURE__ */ finderOf(THAI_AND_LAO);
export const hasHanOrKana = /* @__PURE__ */ finderOf(`${HAN_SCRIPT}${HIRAGANA}${KATAKANA}`);

/** Whether a word starts with a long-vowel mark or a small kana, which belongs to the syllable before it. */
export const continuesSyllable = (word: string): boolean => /^[ーぁぃぅぇぉゃゅょァィゥェォャュョ]/.test(word);

export const countHanAndKana = (text: string): number =>
  hasHanOrKana(text) ? [...text].filter((character) => hasHanOrKana(character)).length : 0;

const IDEOGRAPHIC_SPACE = "\u3000";

/**
 * Whether a word starts in a script with one character a syllable: Han, kana or Hangul. This says how long a word takes
 * to say, and nothing of spacing, since Korean has spaces. The test is rough, but saved models depend on it.
 */
export const startsSyllabic = (word: string): boolean => word > IDEOGRAPHIC_SPACE;
