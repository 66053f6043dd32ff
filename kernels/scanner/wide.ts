import { GapAtom } from "../../src/generated/scanner-memory";
import {
  APOSTROPHE,
  CLASS_BITS,
  CLOSE_BRACKET,
  COMMA,
  LETTER,
  LOWER,
  PHRASAL,
  UPPER,
} from "../../src/text/kernel/classes";
import { NEAR, WIDE } from "../../src/text/kernel/constants";
import { Lead, quotation } from "./enclosure";
import { gap, HAN_WIDTH, LOOK_AHEAD, readFar, UNSPACED_WORD, WAIT } from "./gap";
import { hashWord, marksEnd, marksStart, wordEnd, wordStart } from "./tokens";
import { atoms, breaksAt, codes, isQuote, isTerminal, isUnspaced, isWhite, isWordClass, kinds } from "./window";

// The third and widest look at a gap: four words on each side, and the quotation around it.

const WORDS = 4;
const ENDING_LENGTH = 2;
/** A quotation's first words suffice to show its letter case. */
const MAX_QUOTED_WORDS = 7;

/** What stands before a closing mark. */
enum Closing {
  none,
  afterWord,
  afterComma,
  afterTerminal,
}

/** Where the fourth word after the gap ends, with its marks. It is never past a blank line. */
function horizon(): i32 {
  const stop = min(gap.length, gap.next + LOOK_AHEAD);
  let left = WORDS * UNSPACED_WORD;
  let textEnd = gap.next;
  let breaks = 0;
  for (let at = gap.next; at < stop; at++) {
    const kind = kinds[at];
    if (isWhite(kind)) {
      if (textEnd === at) left -= UNSPACED_WORD;
      breaks += breaksAt(at);
    } else {
      if (isUnspaced(kind)) left -= kind === PHRASAL ? 1 : HAN_WIDTH;
      textEnd = at + 1;
      breaks = 0;
    }
    if (left <= 0 || breaks > 1) return textEnd;
  }
  return stop < gap.next + LOOK_AHEAD && !gap.final ? WAIT : textEnd;
}

/** The first closing mark among the marks after a word. */
function closingOf(from: i32, to: i32): Closing {
  for (let at = from; at < to && !isWhite(kinds[at]); at++) {
    const kind = kinds[at];
    if (kind !== CLOSE_BRACKET && (!isQuote(kind) || (kind === APOSTROPHE && !quotation.isOpen))) continue;
    const before = kinds[at - 1];
    return isTerminal(before) ? Closing.afterTerminal : before === COMMA ? Closing.afterComma : Closing.afterWord;
  }
  return Closing.none;
}

/** The class of the first terminal or comma among some marks, or 0. */
function pauseOf(from: i32, to: i32): i32 {
  for (let at = from; at < to; at++) if (isTerminal(kinds[at]) || kinds[at] === COMMA) return kinds[at];
  return 0;
}

function describeAhead(limit: i32): void {
  let shapes = 0;
  let pause = 0;
  let closing = Closing.none;
  let plainFrom = 0;
  let plainTo = 0;
  let plainPlace = 0;
  let third = 0;
  let isOwned = false;
  for (let place = 1, from = marksEnd(gap.next, limit); place <= WORDS; place++) {
    const to = wordEnd(from, limit);
    if (to === from) break;
    const next = marksEnd(to, limit);
    const ownPause = pauseOf(to, next);
    shapes = (shapes << CLASS_BITS) | kinds[from];
    if (place === 3) third = hashWord(from, to);
    if (pause === 0 && ownPause !== 0) pause = (place << CLASS_BITS) | ownPause;
    if (closing === Closing.none) closing = closingOf(to, next);
    if (plainPlace === 0 && !isOwned && (kinds[from] === LOWER || kinds[from] === LETTER)) {
      plainFrom = from;
      plainTo = to;
      plainPlace = (place << CLASS_BITS) | ownPause;
    }
    // In "Ada's father said", the second word still belongs to the name.
    isOwned = kinds[from] === UPPER && to - from > 2 && kinds[to - 2] === APOSTROPHE;
    from = next;
  }
  atoms[GapAtom.aheadShapes] = shapes;
  atoms[GapAtom.aheadPause] = pause;
  atoms[GapAtom.aheadClosing] = closing;
  atoms[GapAtom.aheadThird] = third;
  atoms[GapAtom.aheadWord] = hashWord(plainFrom, plainTo);
  atoms[GapAtom.aheadEnding] = hashWord(max(plainFrom, plainTo - ENDING_LENGTH), plainTo);
  atoms[GapAtom.aheadPlace] = plainPlace;
}

function describeBehind(): void {
  let shapes = 0;
  let third = 0;
  for (let place = 1, to = gap.prevTo; place <= WORDS; place++) {
    const from = wordStart(to, gap.floor);
    if (from === to) break;
    shapes = (shapes << CLASS_BITS) | kinds[from];
    if (place === 3) third = hashWord(from, to);
    to = marksStart(from, gap.floor);
  }
  atoms[GapAtom.behindShapes] = shapes;
  atoms[GapAtom.behindThird] = third;
}

function describeQuotation(): void {
  const openedAt = quotation.openedAt;
  const isNear = atoms[GapAtom.quoteLead] !== Lead.none && openedAt >= gap.floor;
  let words = 0;
  let capitals = 0;
  for (let at = openedAt + 1; isNear && at < gap.end && words < MAX_QUOTED_WORDS; at++) {
    if (!isWordClass(kinds[at])) continue;
    words++;
    capitals += <i32>(kinds[at] === UPPER && words > 1);
    at = wordEnd(at, gap.end) - 1;
  }
  const leadTo = isNear ? marksStart(openedAt, gap.floor) : gap.floor;
  atoms[GapAtom.quoteWord] = hashWord(wordStart(leadTo, gap.floor), leadTo);
  atoms[GapAtom.quoteMark] = isNear ? codes[openedAt] : 0;
  atoms[GapAtom.quoteShape] = 2 * words + <i32>(words > 1 && 2 * capitals >= words - 1);
}

/** Fills the atoms up to a reach. False when the text does not yet go far enough. */
export function read(reach: i32): bool {
  if (reach === NEAR) return true;
  if (!readFar()) return false;
  if (reach < WIDE || gap.reach === WIDE) return true;
  const limit = horizon();
  if (limit === WAIT) return false;
  describeAhead(limit);
  describeBehind();
  describeQuotation();
  gap.reach = WIDE;
  return true;
}
