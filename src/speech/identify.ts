import { languageOfText } from "../language/identify.js";
import { checkWords, type Word } from "./words.js";

const SAMPLE_WORDS = 1000;
const SAMPLE_LENGTH = 20_000;

/**
 * The language of a recogniser's words, as a primary tag such as "es", or undefined when in doubt. The words are
 * sampled from the whole recording, so that a greeting or a song in another language does not decide.
 */
export function identifyLanguage(words: readonly Word[]): string | undefined {
  checkWords(words);
  const step = Math.ceil(words.length / SAMPLE_WORDS);
  // Tokens such as "<unk>" and "[music]" are the recogniser's, and in no language.
  const sample = words.filter(({ word }, i) => i % step === 0 && !/^\s*[<[]/.test(word)).map(({ word }) => word);
  return languageOfText(sample.join(" ").slice(0, SAMPLE_LENGTH));
}
