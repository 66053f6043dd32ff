// Takes from a sentence the marks and capitals that the recogniser wrote and the model does not keep.

import { lowerCased } from "../language/casing.js";
import type { Language } from "../language/languages.js";
import { endsInTerminal, hasQuestionMark } from "../language/marks.js";
import type { ScoredWord } from "./score-words.js";
import { givenText } from "./spelling.js";

/** Quotation marks, brackets, colons, dashes and ellipses say more than the model could, so they are not among these. */
const PLAIN_MARKS = /(?<![.,，、،?!？！؟。।\s])\s?(?:[.,，、،。।]|[?!？！؟]{1,3})$/u;
const COMMA = /[,，、،](?=["”’»)]?$)/;
/** Such as "U.S." and "p.m.". */
const DOTTED_ABBREVIATION = /(?:^|\P{L})(?:\p{L}{1,2}\.){2,}$/u;
/** "I" is a word. */
const INITIAL = /^(?!I)\p{Lu}\.$/u;
/** "McAdam" and "NASA" have more to their spelling than a sentence's first capital. */
const ONE_CAPITAL = /^\P{L}*\p{Lu}\P{Lu}*$/u;
/** Only a word's end is searched, so that a long one costs no more. */
const TAIL_LENGTH = 12;

function withoutMarks(text: string, keeps: NonNullable<ScoredWord["keeps"]>, endsSentence: boolean): string {
  const [head, tail] = [text.slice(0, -TAIL_LENGTH), text.slice(-TAIL_LENGTH)];
  const isAbbreviation = tail.endsWith(".") && (keeps.dot || DOTTED_ABBREVIATION.test(tail) || INITIAL.test(tail));
  if (!endsSentence && (isAbbreviation || (keeps.comma && COMMA.test(tail)))) return text;
  // A word that is nothing but a mark stays.
  return head + tail.replace(endsSentence ? COMMA : PLAIN_MARKS, "") || text;
}

/** Whether a word still ends a quoted sentence, so that the capital after it is needed. */
const closesQuotation = (text: string): boolean => endsInTerminal(text) && !text.endsWith(".");

/**
 * Each word's text, ready for the model's own marks and capitals. A terminal that still ends the sentence stays.
 * Capitals are taken away by the rules of `language`, and without it they stay.
 */
export function overruled(sentence: readonly ScoredWord[], language?: Language): string[] {
  const last = givenText(sentence[sentence.length - 1].word);
  const keepsOpening = (mark: string): boolean => (mark === "¿" ? hasQuestionMark(last) : last.includes("!"));
  let isOpen = false;
  const unmarked = sentence.map(({ word, keeps }, i) => {
    const given = givenText(word);
    if (!keeps) return given;
    return withoutMarks(given, keeps, i === sentence.length - 1).replace(/^[¿¡](?=.)/, (mark) => {
      const stays = !isOpen && keepsOpening(mark);
      isOpen ||= stays;
      return stays ? mark : "";
    });
  });
  return unmarked.map((text, i) => {
    const isFree = i > 0 && sentence[i].keeps?.capital === false && !closesQuotation(unmarked[i - 1]);
    return language && isFree && ONE_CAPITAL.test(text) && !INITIAL.test(text) ? lowerCased(text, language) : text;
  });
}
