import { capitalised, splitEnding } from "../language/casing.js";
import type { Language } from "../language/languages.js";
import { languageOf } from "../language/languages.js";
import { endsInMark } from "../language/marks.js";
import { hasHanOrKana, hasThaiOrLao } from "../language/scripts.js";
import type { SpeechScorer } from "./model.js";
import type { ScoredWord } from "./score-words.js";
import { givenText } from "./spelling.js";
import type { Word } from "./words.js";

const MIN_CAPITAL_CHANCE = 0.25;
/** A token of this length is no word, and keeps its spelling. */
const MAX_WORD_LENGTH = 100;

/** Capitals that the recogniser chose are kept, and so are tokens such as "<unk>" and "[noise]". */
const isRespellable = (word: string): boolean => word === word.toLowerCase() && !/^[<[&{]/.test(word);

/** A word's written form. */
function spelled(
  written: string,
  { capital, allCapitals }: ScoredWord,
  scorer: SpeechScorer,
  language: Language,
): string {
  if (!isRespellable(written) || written.length >= MAX_WORD_LENGTH) return written;
  const { stem, ending } = splitEnding(written, language);
  const known = scorer.spellingOf(stem);
  // A word that was only ever seen in names, such as "Harbour", may still be an ordinary word here.
  if (known && !(capital > 0 && capital < MIN_CAPITAL_CHANCE && /^\p{Lu}\p{Ll}+$/u.test(known))) return known + ending;
  if (capital < 0.5) return written;
  return allCapitals > 0.5 ? stem.toUpperCase() + ending : capitalised(written, language);
}

/** A recogniser that writes in one case throughout has made no choice of capitals. */
export type LetterCase = "lower" | "upper" | "mixed";

export function letterCaseOf(words: readonly Word[]): LetterCase {
  const texts = words.map(givenText);
  const count = (letter: RegExp): number => texts.filter((text) => letter.test(text)).length;
  const [withCapitals, withSmall] = [count(/\p{Lu}/u), count(/\p{Ll}/u)];
  // In a script without capitals, a few foreign words say nothing of the recogniser's habit.
  if (withCapitals === 0) return count(/\p{Lo}/u) > withSmall ? "mixed" : "lower";
  return withCapitals > Math.max(2, words.length / 2) && withSmall === 0 ? "upper" : "mixed";
}

/** A sentence's words as they should be read, with marks and capitals restored where the recogniser gave none. */
export function restore(
  sentence: readonly ScoredWord[],
  scorer: SpeechScorer,
  tag: string | undefined,
  letterCase: LetterCase,
): string[] {
  const language = languageOf(tag);
  const marks = sentence.some(({ word }) => hasHanOrKana(word.word)) ? language.hanOrKanaMarks : language.marks;
  const { comma, question } = scorer.data.markThresholds ?? { comma: 0.5, question: 0.5 };
  return sentence.map((scored, i) => {
    const given = givenText(scored.word);
    if ((!scored.bare && letterCase !== "lower") || given === "") return given;
    let written = spelled(letterCase === "upper" ? given.toLowerCase() : given, scored, scorer, language);
    if (i === 0 && isRespellable(written)) written = capitalised(written, language);
    // Thai and Lao have no marks, whichever language the words were taken for.
    if (!scored.bare || endsInMark(written) || hasThaiOrLao(written.slice(-1))) return written;
    if (i === sentence.length - 1) return written + (scored.question >= question ? marks.question : marks.stop);
    return scored.comma >= comma ? written + marks.comma : written;
  });
}
