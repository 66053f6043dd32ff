// Takes from a sentence the marks and capitals that the recogniser wrote and the model does not keep.

import { lowerCased } from "../language/casing.js";
import type { Language } from "../language/languages.js";
import { hasQuestionMark } from "../language/marks.js";
import type { ScoredWord } from "./score-words.js";
import { givenText } from "./spelling.js";

/** Quotation marks, brackets, colons, dashes and ellipses say more than the model could, so they are not among these. */
const PLAIN_MARKS = /(?<![.,，、،?!？！؟。।\s])\s?(?:[.,，、،。।]|[?!？！؟]{1,3})$/u;
const COMMA = /[,，、،]$/;
/** Such as "U.S." and "p.m.". */
const DOTTED_ABBREVIATION = /(?:^|\P{L})(?:\p{L}{1,2}\.){2,}$/u;
/** "McAdam" and "NASA" have more to their spelling than a sentence's first capital. */
const ONE_CAPITAL = /^\P{L}*\p{Lu}\P{Lu}*$/u;
/** Only a word's end is searched, so that a long one costs no more. */
const TAIL_LENGTH = 12;

function withoutMarks(text: string, keepsDot: boolean, endsSentence: boolean): string {
  const tail = text.slice(-TAIL_LENGTH);
  if (endsSentence ? !COMMA.test(tail) : text.endsWith(".") && (keepsDot || DOTTED_ABBREVIATION.test(tail)))
    return text;
  // A word that is nothing but a mark stays.
  return text.slice(0, -TAIL_LENGTH) + tail.replace(PLAIN_MARKS, "") || text;
}

/**
 * Each word's text, ready for the model's own marks and capitals. A terminal that still ends the sentence stays.
 * Capitals are taken away by the rules of `language`, and without it they stay.
 */
export function overruled(sentence: readonly ScoredWord[], language?: Language): string[] {
  const last = givenText(sentence[sentence.length - 1].word);
  const keepsOpening = (mark: string): boolean => (mark === "¿" ? hasQuestionMark(last) : last.includes("!"));
  let isOpen = false;
  return sentence.map(({ word, keeps }, i) => {
    const given = givenText(word);
    if (!keeps) return given;
    const text = withoutMarks(given, keeps.dot, i === sentence.length - 1).replace(/^[¿¡](?=.)/, (mark) => {
      const stays = !isOpen && keepsOpening(mark);
      isOpen ||= stays;
      return stays ? mark : "";
    });
    return language && i > 0 && !keeps.capital && ONE_CAPITAL.test(text) ? lowerCased(text, language) : text;
  });
}
