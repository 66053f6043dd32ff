import { AFTER_TERMINAL_AT, JOINED_AT, SPACED_AT, WORD_LEVELS_AT } from "../../src/generated/scanner-memory";
import { CLASS_BITS, CLOSE_BRACKET, COMMA, DIGIT, DOT, LETTER, SPACE, UPPER } from "../../src/text/kernel/classes";
import {
  ADDED,
  AFTER_CASELESS,
  AFTER_DOTS,
  AFTER_LABEL,
  AFTER_TERMINAL,
  ALWAYS,
  CROWDED_RUN,
  IF_WIDE,
  IF_WORDS_ALLOW,
  OUTSIDE_ACRONYM,
  UNLESS_CROWDED,
} from "../../src/text/kernel/conditions";
import {
  CASE_SHIFT,
  ENDER_SHIFT,
  LEVEL_BITS,
  LEVEL_MASK,
  LEVEL_PAIRS,
  STARTER_SHIFT,
} from "../../src/text/kernel/constants";
import { Block, Code } from "./codes";
import { gap, LOOK_BACK, WAIT } from "./gap";
import { history } from "./history";
import { statisticsOf } from "./lexicon";
import { hashWord } from "./tokens";
import { codes, isWhite, kinds, lettersEnd, lettersStart, Region } from "./window";

// Tells which gaps a model scores, by the tables that `GateData` in src/model/data.ts describes.

/** What the gate answers, apart from WAIT and ADDED. */
export const SHUT = 0;
export const OPEN = 1;

/** `wordsAllow` reads no more of a word than this. */
const SHORT_WORD = 24;
const MAX_LABEL_DIGITS = 2;

const spaced = changetype<Region<u8>>(SPACED_AT);
const joined = changetype<Region<u8>>(JOINED_AT);
const afterTerminal = changetype<Region<u8>>(AFTER_TERMINAL_AT);
const wordLevels = changetype<Region<u8>>(WORD_LEVELS_AT);

function pairOf(last: i32, first: i32): i32 {
  return (last << CLASS_BITS) | first;
}

/** Whether it is shut at one space between these classes, where no terminal came before. */
export function isShutAtLoneSpace(last: i32, first: i32): bool {
  return (spaced[pairOf(last, first)] & ~(IF_WIDE | AFTER_TERMINAL)) === 0;
}

export function isAddedBetween(last: i32, first: i32): bool {
  return joined[pairOf(last, first)] !== 0;
}

/** The levels of ending a sentence, a bit for each, at which the gate opens before some word. */
let anyEnders = 0;

export function useWordLevels(): void {
  for (let pair = 0; pair < LEVEL_PAIRS; pair++) anyEnders |= wordLevels[pair];
}

/** A bit for the level of ending a sentence that the word before `end` has. */
function enderBit(end: i32): i32 {
  const from = lettersStart(end, max(history.paragraphStart, end - SHORT_WORD));
  return 1 << ((statisticsOf(hashWord(from, end)) >> ENDER_SHIFT) & LEVEL_MASK);
}

/** For a lone space after a word or a comma: whether the lexicon leaves any chance of a boundary, or WAIT. */
function wordsAllow(end: i32, next: i32): i32 {
  const nextTo = lettersEnd(next, min(gap.length, next + SHORT_WORD));
  if (nextTo === gap.length && !gap.final) return WAIT;
  // A number matters only as the label of a list item.
  if (kinds[next] === DIGIT)
    return <i32>(
      (nextTo - next <= MAX_LABEL_DIGITS &&
        nextTo < gap.length &&
        (kinds[nextTo] === DOT || kinds[nextTo] === CLOSE_BRACKET))
    );
  const isAfterComma = kinds[end - 1] === COMMA;
  // The word before is asked first, since it is mostly a common one such as "of", and the next one a rare name.
  const ender = isAfterComma ? anyEnders : enderBit(end) & anyEnders;
  if (ender === 0) return SHUT;
  const following = statisticsOf(hashWord(next, nextTo));
  const letterCase = (following >> CASE_SHIFT) & LEVEL_MASK;
  const enders = wordLevels[(letterCase << LEVEL_BITS) | ((following >> STARTER_SHIFT) & LEVEL_MASK)];
  return <i32>((enders & ender) !== 0 && (following !== 0 || !isAfterComma));
}

/** A bracket may close a list's label or an emoticon, unless a longer word stands before it. */
function closesWord(end: i32): bool {
  return (
    end - history.paragraphStart > 4 && kinds[end - 2] <= DIGIT && kinds[end - 3] <= DIGIT && kinds[end - 4] !== SPACE
  );
}

/** For white space within a line. */
export function gateAtSpace(end: i32, next: i32): i32 {
  const conditions = spaced[pairOf(kinds[end - 1], kinds[next])];
  if (
    conditions & ALWAYS ||
    (conditions & AFTER_TERMINAL && history.terminal !== 0) ||
    (conditions & IF_WIDE && next - end > 1) ||
    (conditions & AFTER_LABEL && !closesWord(end))
  )
    return OPEN;
  const isCrowded = conditions & UNLESS_CROWDED && history.capitals >= CROWDED_RUN;
  const answer = conditions & IF_WORDS_ALLOW && !isCrowded ? wordsAllow(end, next) : SHUT;
  return answer === SHUT ? conditions & ADDED : answer;
}

/** For a character that follows a terminal, and any marks that cling to it, with no space between. */
export function isOpenAfterTerminal(at: i32): bool {
  const terminalAt = history.terminalAt;
  if (at - terminalAt > LOOK_BACK) return false;
  const isInverted = codes[at] === Code.invertedQuestion || codes[at] === Code.invertedBang;
  const conditions = afterTerminal[pairOf(history.terminal, isInverted ? UPPER : kinds[at])];
  if (conditions & ALWAYS || (conditions & IF_WIDE && codes[terminalAt] > Block.generalPunctuation)) return true;
  if (terminalAt - history.paragraphStart < 2) return false;
  if (conditions & AFTER_DOTS && kinds[terminalAt - 1] === DOT) return true;
  // A dot after a single letter is inside an acronym.
  if (kinds[terminalAt - 2] === DOT || isWhite(kinds[terminalAt - 2])) return false;
  return (
    (conditions & OUTSIDE_ACRONYM) !== 0 || ((conditions & AFTER_CASELESS) !== 0 && kinds[terminalAt - 1] === LETTER)
  );
}

/** For any two characters with no space between. */
export function isAddedBefore(at: i32): bool {
  return at > history.paragraphStart && isAddedBetween(kinds[at - 1], kinds[at]) && !isWhite(kinds[at - 1]);
}
