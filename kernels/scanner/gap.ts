import { GAP_AT, GapAtom, Part } from "../../src/generated/scanner-memory";
import { CLOSE_BRACKET, COMMA, DASH, DIGIT, HYPHEN, LETTER, LOWER, PHRASAL } from "../../src/text/kernel/classes";
import { FAR, NEAR } from "../../src/text/kernel/constants";
import { WordSpans } from "../generated/structs";
import { Code } from "./codes";
import { lookUpWord } from "./lexicon";
import {
  describeAffixes,
  describeMarks,
  describeWord,
  hashWord,
  marksEnd,
  marksStart,
  wordEnd,
  wordStart,
} from "./tokens";
import {
  atoms,
  breaksAt,
  codes,
  isQuote,
  isTerminal,
  isUnspaced,
  isWhite,
  isWordClass,
  kinds,
  lettersEnd,
} from "./window";

/** Characters that a decision may read on each side of its gap. */
export const LOOK_BACK = 160;
export const LOOK_AHEAD = 96;
/** The answer to a question that needs more text. */
export const WAIT = -1;

/** A possible boundary. Reading it fills the atoms: first the nearest words, then, if need be, the rest. */
@unmanaged
export class Gap extends WordSpans {
  /** Where the text before the gap ends, and where the text after it starts. */
  end: i32;
  next: i32;
  breaks: i32;
  /** The earliest character that this gap may read. */
  floor: i32;
  runStart: i32;
  /** The window's length, and whether the text ends with it. */
  length: i32;
  final: bool;
  /** How far its atoms have been read. */
  reach: i32;
}

export const gap = changetype<Gap>(GAP_AT);

/** The longest citation in digits, as in "12,14-16", and the longest in brackets or closing tag. */
const MAX_NUMERIC_NOTE = 12;
const MAX_BRACKETED_NOTE = 24;
/** The least text before a note: a short word and its terminal. */
const MIN_BEFORE_NOTE = 4;
/** Without spaces, this many Thai letters stand for a word. A Han character or a kana counts as several. */
export const UNSPACED_WORD = 6;
export const HAN_WIDTH = 3;

function isOrdinary(kind: i32): bool {
  return kind === LOWER || kind === LETTER;
}

function isCloser(kind: i32): bool {
  return isQuote(kind) || kind === CLOSE_BRACKET;
}

/** Where citation marks or closing tags start, if they stand between a terminal and `end`; otherwise `end`. */
function notesStart(end: i32, floor: i32): i32 {
  let at = end;
  const numeric = kinds[end - 1] === DIGIT;
  for (; numeric && at > floor && end - at < MAX_NUMERIC_NOTE; at--) {
    const kind = kinds[at - 1];
    if (kind !== DIGIT && kind !== COMMA && kind !== HYPHEN && kind !== DASH) break;
  }
  while (!numeric && at > floor && (codes[at - 1] === Code.closeSquare || codes[at - 1] === Code.closeAngle)) {
    const opener = codes[at - 1] === Code.closeSquare ? Code.openSquare : Code.openAngle;
    let open = at - 2;
    while (open >= floor && at - open < MAX_BRACKETED_NOTE && codes[open] !== opener) open--;
    if (open < floor || codes[open] !== opener) break;
    at = open;
  }
  if (at === end || at - floor < MIN_BEFORE_NOTE) return end;
  const mark = isCloser(kinds[at - 1]) ? at - 2 : at - 1;
  if (!isTerminal(kinds[mark])) return end;
  // Digits are a citation only after an ordinary word: not in "3.5", "v2.1" or "p.12".
  return !numeric || isCloser(kinds[mark - 1]) || (isOrdinary(kinds[mark - 1]) && isOrdinary(kinds[mark - 2]))
    ? at
    : end;
}

/** How far ahead to read: one word or two, or a few characters without spaces, and never past a blank line. */
function horizon(far: bool): i32 {
  const stop = min(gap.length, gap.next + LOOK_AHEAD);
  let at = lettersEnd(gap.next, stop);
  let sawWord = at > gap.next;
  let unspaced = far ? 2 * UNSPACED_WORD : UNSPACED_WORD;
  let firstEnd = 0;
  let breaks = 0;
  let inWhite = false;
  for (; at < stop; at++) {
    const kind = kinds[at];
    if (isWhite(kind)) {
      if (firstEnd === 0 ? sawWord && !far : !inWhite) return at;
      if (firstEnd === 0) firstEnd = at;
      inWhite = true;
      breaks += breaksAt(at);
      if (breaks > 1) return firstEnd;
      continue;
    }
    inWhite = false;
    if (isWordClass(kind)) sawWord = true;
    if (!isUnspaced(kind)) continue;
    unspaced -= kind === PHRASAL ? 1 : HAN_WIDTH;
    if (unspaced <= 0) return at + 1;
  }
  if (stop < gap.next + LOOK_AHEAD && !gap.final) return WAIT;
  return inWhite ? firstEnd : stop;
}

/** False when the text does not yet reach far enough. */
export function readNear(paragraphStart: i32): bool {
  const limit = horizon(false);
  if (limit === WAIT) return false;
  const floor = max(paragraphStart, gap.end - LOOK_BACK);
  const trailEnd = notesStart(gap.end, floor);
  gap.floor = floor;
  gap.reach = NEAR;
  gap.prevTo = marksStart(trailEnd, floor);
  gap.prevFrom = wordStart(gap.prevTo, floor);
  gap.nextFrom = marksEnd(gap.next, limit);
  gap.nextTo = wordEnd(gap.nextFrom, limit);
  describeWord(gap.prevFrom, gap.prevTo, Part.prev);
  describeWord(gap.nextFrom, gap.nextTo, Part.next);
  // Side by side, the two look-ups wait for memory together.
  lookUpWord(gap.prevFrom, gap.prevTo, Part.prev, gap.end);
  lookUpWord(gap.nextFrom, gap.nextTo, Part.next, limit);
  describeMarks(gap.prevTo, trailEnd, Part.trail, true, trailEnd < gap.end);
  describeMarks(gap.next, gap.nextFrom, Part.lead, false, false);
  describeMarks(gap.nextTo, marksEnd(gap.nextTo, limit), Part.after, true, false);
  return true;
}

/** False when the text does not yet reach far enough. */
export function readFar(): bool {
  if (gap.reach >= FAR) return true;
  const limit = horizon(true);
  if (limit === WAIT) return false;
  gap.prev2To = marksStart(gap.prevFrom, gap.floor);
  gap.prev2From = wordStart(gap.prev2To, gap.floor);
  gap.next2From = marksEnd(gap.nextTo, limit);
  gap.next2To = wordEnd(gap.next2From, limit);
  describeWord(gap.prev2From, gap.prev2To, Part.prev2);
  describeWord(gap.next2From, gap.next2To, Part.next2);
  lookUpWord(gap.prev2From, gap.prev2To, Part.prev2, gap.prevFrom);
  lookUpWord(gap.next2From, gap.next2To, Part.next2, limit);
  describeMarks(marksStart(gap.prev2From, gap.floor), gap.prev2From, Part.earlier, true, false);
  describeMarks(gap.prev2To, gap.prevFrom, Part.before, true, false);
  describeMarks(gap.next2To, marksEnd(gap.next2To, limit), Part.later, true, false);
  describeAffixes(gap.prev2From, gap.prev2To, Part.prev2);
  describeAffixes(gap.prevFrom, gap.prevTo, Part.prev);
  describeAffixes(gap.nextFrom, gap.nextTo, Part.next);
  describeAffixes(gap.next2From, gap.next2To, Part.next2);
  const first = gap.runStart < gap.floor ? gap.end : marksEnd(gap.runStart, gap.end);
  atoms[GapAtom.runWord] = hashWord(first, wordEnd(first, gap.end));
  gap.reach = FAR;
  return true;
}
