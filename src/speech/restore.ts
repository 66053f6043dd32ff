import { capitalised, lowerCased, splitAffixes, upperCased } from "../language/casing.js";
import type { Language } from "../language/languages.js";
import { languageOf } from "../language/languages.js";
import { endsInMark } from "../language/marks.js";
import { questionStart } from "../language/questions.js";
import { hasHanOrKana, hasThaiOrLao } from "../language/scripts.js";
import { isSpoken } from "./caption.js";
import type { SpeechScorer } from "./model.js";
import { overruled } from "./overrule.js";
import type { ScoredWord } from "./score-words.js";
import { givenText } from "./spelling.js";
import type { Word } from "./words.js";

const MIN_CAPITAL_CHANCE = 0.25;
/** A token of this length is no word, and keeps its spelling. */
const MAX_WORD_LENGTH = 100;

/** Capitals that the recogniser chose are kept, and so are tokens such as "<unk>" and "[noise]". */
const isRespellable = (word: string): boolean => word === word.toLowerCase() && !/^[<[&{]/.test(word);

/** No mark follows a broken-off word, a song's note or a sound's name. */
const takesNoMark = (text: string): boolean => /(?:--|[–♪♫\]])$/.test(text.slice(-2));

/** A dialogue's dash, which an opening mark follows. */
const SPEAKER_DASH = /^(?:[-–—]|>>)?\s*/;

/** A word's written form. */
function spelled(
  written: string,
  { capital, allCapitals }: ScoredWord,
  scorer: SpeechScorer,
  language: Language,
): string {
  if (!isRespellable(written) || written.length >= MAX_WORD_LENGTH) return written;
  const { opening, stem, ending } = splitAffixes(written, language);
  const known = scorer.spellingOf(stem);
  // A word that was only ever seen in names, such as "Harbour", may still be an ordinary word here.
  if (known && !(capital > 0 && capital < MIN_CAPITAL_CHANCE && /^\p{Lu}\p{Ll}+$/u.test(known)))
    return opening + known + ending;
  if (capital < 0.5 || language.mixesInEnglish) return written;
  const capitals = upperCased(stem, language);
  // A letter with no capital of its own, such as ß, would be spelt anew.
  const isAcronym = allCapitals > 0.5 && capitals.length === stem.length;
  return opening + (isAcronym ? capitals : capitalised(stem, language)) + ending;
}

/** A recogniser that writes in one case throughout has made no choice of capitals. */
export type LetterCase = "lower" | "upper" | "mixed";

export function letterCaseOf(words: readonly Word[]): LetterCase {
  const texts = words.filter(isSpoken).map(givenText);
  const count = (letter: RegExp): number => texts.filter((text) => letter.test(text)).length;
  const [withCapitals, withSmall] = [count(/\p{Lu}/u), count(/\p{Ll}/u)];
  // In a script without capitals, a few foreign words say nothing of the recogniser's habit.
  if (withCapitals === 0) return count(/\p{Lo}/u) > withSmall ? "mixed" : "lower";
  return withCapitals > Math.max(2, words.length / 2) && withSmall === 0 ? "upper" : "mixed";
}

/** How a sentence is to be written. */
export interface Restoration {
  readonly scorer: SpeechScorer;
  readonly language?: string;
  readonly capitals: boolean;
}

function withCapitals(
  texts: readonly string[],
  sentence: readonly ScoredWord[],
  scorer: SpeechScorer,
  language: Language,
  letterCase: LetterCase,
): string[] {
  const first = language.reducedWords.has(texts[0].replace("’", "'")) ? 1 : 0;
  return texts.map((text, i) => {
    if (i < first) return text;
    if (!sentence[i].bare && letterCase !== "lower") return text;
    const plain = letterCase === "upper" ? lowerCased(text, language) : text;
    const written = spelled(plain, sentence[i], scorer, language);
    // "l'Europe" still needs a sentence's capital, and "iPhone" does not.
    const { opening } = splitAffixes(written, language);
    return i === first && isRespellable(opening || written) ? capitalised(written, language) : written;
  });
}

/** A sentence's words as they should be read, with marks and capitals restored where the model is to write them. */
export function restore(
  sentence: readonly ScoredWord[],
  { scorer, language: tag, capitals }: Restoration,
  letterCase: LetterCase,
): string[] {
  const language = languageOf(tag);
  const marks = sentence.some(({ word }) => hasHanOrKana(word.word)) ? language.hanOrKanaMarks : language.marks;
  const { comma, question } = scorer.data.markThresholds ?? { comma: 0.5, question: 0.5 };
  const given = overruled(sentence, capitals ? language : undefined);
  const cased = capitals ? withCapitals(given, sentence, scorer, language, letterCase) : given;
  const texts = cased.map((text, i) => {
    const scored = sentence[i];
    // Thai and Lao have no marks, whichever language the words were taken for.
    if (!scored.bare || text === "" || endsInMark(text) || hasThaiOrLao(text.slice(-1))) return text;
    if (takesNoMark(text)) return text;
    if (i === sentence.length - 1) return text + (scored.question >= question ? marks.question : marks.stop);
    return scored.comma >= comma ? text + marks.comma : text;
  });
  const { questionOpening } = language;
  const asks = sentence[sentence.length - 1].bare && texts[texts.length - 1].endsWith(marks.question);
  if (!questionOpening || !asks || texts.some((text) => text.includes(questionOpening.mark))) return texts;
  const start = questionStart(texts, questionOpening);
  if (!sentence[start].bare || texts[start] === "") return texts;
  return texts.with(start, texts[start].replace(SPEAKER_DASH, `$&${questionOpening.mark}`));
}
