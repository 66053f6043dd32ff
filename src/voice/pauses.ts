import { endsInClauseMark, endsInTerminal } from "../language/marks.js";
import { IN_WORD, MID_PHRASE, phrase, STRAINED } from "../language/phrasing.js";
import { type SubtitleLanguage, subtitleLanguage } from "../language/subtitle-language.js";
import { wordStarts } from "../language/word-starts.js";
import { type Cell, HOLE, isBlank } from "./cells.js";

/** What a pause costs. The costs of `phrase` lie on the same scale, and hold at all other gaps. */
export const PauseCost = {
  /** At a mark or a line's end between two clauses. */
  clause: 1,
  /** Before a word such as "because", with no mark. */
  clauseOpener: 3,
  /** At a comma in a list. */
  list: 3.5,
  /** The most that `phrase` gives before a word that often opens a phrase, and before any other preposition. */
  phraseOpener: 4.5,
  preposition: 6,
  /** What it costs more within brackets or a quotation. */
  enclosed: 3,
  /** What it costs more before a word such as "of". */
  completing: 2,
} as const;

export interface Pause {
  /** How many cells come before it. */
  readonly at: number;
  readonly cost: number;
}

interface Word {
  readonly text: string;
  /** How many cells lie up to its end. */
  readonly end: number;
  readonly isSpaced: boolean;
  readonly endsLine: boolean;
  readonly isSealed: boolean;
}

const STRONG_MARK = /[;:—；：，…]["'”’)»]*$|^[-–]+$/;
const COMMA = /[,،、]["'”’)»]*$/;
/** A comma between two of these is inside a date or an address, or parts a list of names. */
const NAME_OR_NUMBER = /^\P{L}?[\p{Lu}\d]/u;
/** A comma that follows another within this many words parts a list. */
const LIST_ITEM_WORDS = 3;

const formOf = (word: string): string =>
  word
    .toLowerCase()
    .replace(/^[^\p{L}\p{N}]+|(?<=[\p{L}\p{N}\p{M}])[^\p{L}\p{N}\p{M}]+$/gu, "")
    .replaceAll("’", "'");

/** Tags belong to no word. */
function wordsOf(cells: readonly Cell[]): Word[] {
  const shown = cells.map(({ said, tag }) => (tag ? "" : said === HOLE ? "x" : said));
  const starts = wordStarts(shown.join(""));
  const words: Word[] = [];
  let [text, end, offset] = ["", 0, 0];
  const finish = (isSpaced: boolean, endsLine: boolean): void => {
    if (text !== "") words.push({ text, end, isSpaced, endsLine, isSealed: cells[end - 1].isSealed === true });
    text = "";
  };
  for (const [i, cell] of cells.entries()) {
    if (isBlank(cell)) finish(true, cell.said === "\n");
    else if (shown[i] !== "") {
      if (starts.has(offset) || (text.endsWith("—") && /\p{L}/u.test(cell.said))) finish(false, false);
      [text, end] = [text + shown[i], i + 1];
    }
    offset += shown[i].length;
  }
  finish(false, false);
  return words;
}

/** Where a voice could pause within a sentence: one place for each gap between two words. */
export function pausesIn(cells: readonly Cell[], named: string | undefined): Pause[] {
  const words = wordsOf(cells);
  const language = subtitleLanguage(named, words.map(({ text }) => text).join(""), formOf);
  const unheard = { probability: 0, commaProbability: 0, bare: false, pause: 0, endsSegment: false };
  const phrased = phrase(
    words.map((word) => ({ ...word, ...unheard })),
    language,
    formOf,
  );
  let [brackets, isQuoted] = [0, false];
  return words.slice(0, -1).map(({ text, end, isSealed }, i) => {
    for (const [mark] of text.matchAll(/[\p{Ps}\p{Pe}“”"]/gu))
      if (mark === '"') isQuoted = !isQuoted;
      else brackets = Math.max(0, brackets + (/[\p{Ps}“]/u.test(mark) ? 1 : -1));
    const cost = costAfter(words, i, language, phrased[i].cost) + (brackets > 0 || isQuoted ? PauseCost.enclosed : 0);
    return { at: end, cost: isSealed ? Math.max(cost, STRAINED) : cost };
  });
}

function commaCost(words: readonly Word[], i: number, language: SubtitleLanguage): number {
  const [{ text }, next] = [words[i], words[i + 1].text];
  const form = formOf(next);
  if (language.clauseOpeners(form) || language.tag === "ja") return PauseCost.clause;
  const isFunctionWord = language.leaning(form) || language.phraseOpeners(form) || language.clinging(form);
  if (i > 0 && !isFunctionWord && NAME_OR_NUMBER.test(text) && NAME_OR_NUMBER.test(next))
    return MID_PHRASE + PauseCost.list;
  const followsComma = words.slice(Math.max(1, i - LIST_ITEM_WORDS), i).some((word) => COMMA.test(word.text));
  return isFunctionWord && !followsComma ? PauseCost.clause : PauseCost.list;
}

/** `phrased` is what the gap costs by its words alone. */
function costAfter(words: readonly Word[], i: number, language: SubtitleLanguage, phrased: number): number {
  const { text, endsLine } = words[i];
  const next = words[i + 1].text;
  if (/^\p{Term}/u.test(next)) return IN_WORD;
  // A dash or a colon between numbers gives a range or a ratio.
  const joinsNumbers =
    /^\p{Sc}?\d/u.test(next) && /\d[:—]?$/.test(/^[-–—:]+$/.test(text) ? (words[i - 1]?.text ?? "") : text);
  if (STRONG_MARK.test(text)) return joinsNumbers ? STRAINED : PauseCost.clause;
  if (COMMA.test(text)) return commaCost(words, i, language);
  // The text model has let a dot stand, or has yet to rule on it.
  if (endsInTerminal(text) && NAME_OR_NUMBER.test(next)) return Math.max(phrased, text.endsWith(".") ? STRAINED : 0);
  if (phrased >= STRAINED || endsInClauseMark(text)) return phrased;
  if (/^[-–—=+×]+$/.test(next)) return phrased + MID_PHRASE;
  if (language.completing(formOf(next))) return phrased + PauseCost.completing;
  const isLeaning = language.leaning(formOf(text)) || language.phraseOpeners(formOf(text));
  if (endsLine && !isLeaning && NAME_OR_NUMBER.test(next)) return PauseCost.clause;
  return language.clauseOpeners(formOf(next)) && !isLeaning ? PauseCost.clauseOpener : phrased;
}
