import { dictionaryWords } from "../../language/dictionary-words.js";
import { FULL_WIDTH_FORMS, HAN_OR_KANA, PHRASAL_SCRIPTS } from "../../language/scripts.js";
import { type Entry, isWord } from "./entries.js";
import { attachMarks } from "./lone-marks.js";
import { checkWordCount } from "./word-limit.js";

// Cuts a text into words, each of which remembers the space before it.

const STRETCH = /(\s*)(\S+)/g;
const UNSPACED = `[${HAN_OR_KANA}]`;
const PHRASAL = `[${PHRASAL_SCRIPTS}]`;
const MAY_HOLD_SEVERAL = new RegExp(`[${HAN_OR_KANA}${FULL_WIDTH_FORMS}${PHRASAL_SCRIPTS}]`, "u");
/** A Han character or kana, or a run of other letters and digits. */
const LETTERS = new RegExp(`(${UNSPACED}\\p{M}*)|(?:(?!${UNSPACED})[\\p{L}\\p{N}\\p{M}])+`, "gu");
const FULL_WIDTH_MARK = /[。，、？！；：]/;
const OPENING_MARKS = /[\p{Ps}\p{Pi}\p{Sc}¿¡#@]{0,8}$/u;
/** Short enough for `dictionaryWords`. */
const PHRASAL_RUN = new RegExp(`${PHRASAL}{1,1000}\\p{M}*`, "gu");
const OPENS_PHRASAL_WORD = /^(?!\p{Lm})\p{L}/u;

/** Chinese and Japanese may be cut round each character, and after a mark. */
function* characterCuts(stretch: string): Generator<number> {
  let last: RegExpMatchArray | undefined;
  let lastEnd = 0;
  for (const run of stretch.matchAll(LETTERS)) {
    const marks = stretch.slice(lastEnd, run.index);
    const isInNumber = /^\p{N}{2}$/u.test(stretch[lastEnd - 1] + run[0][0]) && marks.length === 1;
    if (last && (last[1] || run[1] || (FULL_WIDTH_MARK.test(marks) && !isInNumber)))
      yield run.index - (OPENING_MARKS.exec(marks.slice(-8))?.[0].length ?? 0);
    [last, lastEnd] = [run, run.index + run[0].length];
  }
}

function* dictionaryCuts(stretch: string): Generator<number> {
  for (const run of stretch.matchAll(PHRASAL_RUN)) {
    for (const { index, segment } of dictionaryWords(run[0]))
      if (index > 0 && OPENS_PHRASAL_WORD.test(segment)) yield run.index + index;
  }
}

function cutStretch(stretch: string, byDictionary: boolean): string[] {
  if (!MAY_HOLD_SEVERAL.test(stretch)) return [stretch];
  const cuts = [...new Set([0, ...characterCuts(stretch), ...(byDictionary ? dictionaryCuts(stretch) : [])])];
  return cuts.sort((a, b) => a - b).map((from, i) => stretch.slice(from, cuts[i + 1]));
}

/** A line break says nothing of spacing, and a run of white space is one space. */
function spaceOf(white: string): string | undefined {
  if (/[\n\r\u2028\u2029]/.test(white)) return undefined;
  return /^\p{Zs}?$/u.test(white) ? white : " ";
}

/** A text's words and lone marks. A phrase of Thai or a like script stays whole, unless `byDictionary` is set. */
export function tokensOf(text: string, byDictionary = false): Entry[] {
  const tokens: Entry[] = [];
  for (const [, white, stretch] of text.trimEnd().matchAll(STRETCH)) {
    // Recognisers open every text with a space, which matters only before a mark.
    const spaceBefore = tokens.length > 0 || (white && !isWord(stretch)) ? spaceOf(white) : undefined;
    cutStretch(stretch, byDictionary).forEach((word, i) => {
      tokens.push({ word, spaceBefore: i === 0 ? spaceBefore : "" });
    });
    checkWordCount(tokens.length);
  }
  return tokens;
}

/** Gives words the start and the end of their span, where they have none of their own. */
export function within(words: Entry[], start: number | undefined, end: number | undefined): Entry[] {
  const first = words.find(({ word }) => isWord(word)) ?? words[0];
  if (!first) return words;
  first.start ??= start;
  words[words.length - 1].end ??= end;
  return words;
}

/** The words of a caption or phrase. Only its first start and last end are known. */
export const phrase = (text: string, start?: number, end?: number): Entry[] =>
  within(attachMarks(tokensOf(text)), start, end);
