import { GAP_AT, GapAtom, HISTORY_AT } from "../../src/generated/scanner-memory";
import { Spacing } from "../../src/text/kernel/atom-values";
import {
  APOSTROPHE,
  CLOSE_BRACKET,
  CLOSE_QUOTE,
  COMMA,
  DIGIT,
  DOT,
  ELLIPSIS,
  EMOJI,
  HYPHEN,
  INVISIBLE,
  LOWER,
  NOTE,
  QUOTE,
  SPACE,
} from "../../src/text/kernel/classes";
import { ADDED } from "../../src/text/kernel/conditions";
import { classify } from "./classify";
import { Code } from "./codes";
import { gap, LOOK_BACK, readNear, WAIT } from "./gap";
import { gateAtSpace, isAddedBefore, isOpenAfterTerminal, OPEN, SHUT } from "./gate";
import { history } from "./history";
import { visitParagraphEnd } from "./host";
import { useLanguage } from "./lexicon";
import { skipPlain } from "./skip";
import { scoreGap, useStages } from "./stages";
import { atoms, breaksAt, codes, isHighSurrogate, isTerminal, isWhite, isWordClass, kinds } from "./window";

/** White space this long ends a sentence, as a blank line does, so that a stream need not hold it. */
const MAX_WHITE = 256;
const WIDE_SPACE = 4;
const MIN_SPACES_IN_CLAUSE = 2;
/** The most characters after "[" in a citation that follows a terminal. */
const MAX_NOTE = 5;
/** A gap may lie a few characters before the place where the scan goes on. */
const LOOK_BACK_SLACK = 8;

/** The classes that stay with the terminal before them, a bit for each. */
const CLINGS =
  (1 << CLOSE_QUOTE) | (1 << CLOSE_BRACKET) | (1 << APOSTROPHE) | (1 << EMOJI) | (1 << INVISIBLE) | (1 << NOTE);

let joinsPages = false;

/** Whether a sentence may go on across a form feed and the blank lines around it. */
export function usePages(joins: bool): void {
  joinsPages = joins;
}

function spacingOf(end: i32, next: i32, breaks: i32): Spacing {
  if (breaks > 0) return Spacing.lineBreak;
  return next - end >= WIDE_SPACE || codes[end] === Code.tab ? Spacing.wide : min(<i32>Spacing.double, next - end);
}

/** False when the text does not yet reach far enough. */
function score(end: i32, next: i32, breaks: i32, isAdded: bool): bool {
  gap.end = end;
  gap.next = next;
  gap.breaks = breaks;
  if (!readNear(history.paragraphStart)) return false;
  const spacing = spacingOf(end, next, breaks);
  atoms[GapAtom.white] = spacing;
  atoms[GapAtom.space] = breaks > 0 && kinds[next - 1] === SPACE ? Spacing.indented : spacing;
  atoms[GapAtom.added] = <i32>isAdded;
  atoms[GapAtom.doubled] = <i32>(end - gap.prevTo > 1 && codes[end - 1] === codes[end - 2]);
  history.describe();
  return scoreGap();
}

function visit(end: i32, next: i32, breaks: i32): bool {
  if (!score(end, next, breaks, false)) return false;
  history.pass();
  return true;
}

/** Moves on to a character after white space. A mark there is left for the next step. */
function arriveAt(at: i32): i32 {
  history.terminal = 0;
  history.before = isWordClass(kinds[at]) ? kinds[at] : INVISIBLE;
  return isWordClass(kinds[at]) ? at + 1 : at;
}

/**
 * For a blank line at `at`: where the text goes on if this is a page break in mid-sentence, 0 if it is none, or WAIT.
 * Only a line of several words that stops short of any final mark makes a stream wait for a form feed.
 */
function pageTop(end: i32, at: i32): i32 {
  const last = kinds[end - 1];
  const hasWords = history.spaces >= MIN_SPACES_IN_CLAUSE || history.isLongLine(end);
  const isUnfinished = (isWordClass(last) || last === COMMA || last === HYPHEN) && hasWords;
  let hasFormFeed = false;
  for (let next = end; next - end < MAX_WHITE; next++) {
    if (next > at && !hasFormFeed && !isUnfinished) break;
    if (next === gap.length) return gap.final ? 0 : WAIT;
    if (!isWhite(kinds[next])) return hasFormFeed && (isUnfinished || kinds[next] === LOWER) ? next : 0;
    if (codes[next] === Code.formFeed) hasFormFeed = true;
  }
  return 0;
}

/** `counted` is 1 if the fast loop has already counted this space. */
function crossWhite(end: i32, counted: i32): i32 {
  let next = end;
  let breaks = 0;
  for (; next < gap.length && isWhite(kinds[next]); next++) {
    breaks += breaksAt(next);
    if (breaks < 2 && next - end < MAX_WHITE) continue;
    const top = joinsPages ? pageTop(end, next) : 0;
    if (top === WAIT) return WAIT;
    if (top !== 0) {
      next = top;
      break;
    }
    visitParagraphEnd(end);
    history.before = 0;
    return next;
  }
  if (next === gap.length) return gap.final ? next : WAIT;
  const gate = breaks > 0 ? OPEN : gateAtSpace(end, next);
  if (gate === WAIT) return WAIT;
  history.spaces -= counted;
  if (gate !== SHUT && !score(end, next, min(breaks, 1), gate === ADDED)) {
    history.spaces += counted;
    return WAIT;
  }
  if (gate === OPEN) history.pass();
  else history.passWord(kinds[next]);
  return arriveAt(next);
}

/** The end of a citation such as "[12]" at `at`, or `at` if there is none. */
function noteEnd(at: i32): i32 {
  for (let inside = at + 1; inside <= at + MAX_NOTE; inside++) {
    if (inside === gap.length) return gap.final ? at : WAIT;
    if (codes[inside] === Code.closeSquare) return inside + 1;
    if (kinds[inside] > DIGIT) break;
  }
  return at;
}

function crossCharacter(at: i32, kind: i32): i32 {
  const isMark = !isWordClass(kind);
  if (isMark && at + 1 === gap.length && !gap.final) return WAIT;
  const leavesTerminal =
    history.terminal !== 0 &&
    !isTerminal(kind) &&
    !((CLINGS >>> kind) & 1) &&
    !(kind === QUOTE && history.isQuoted(at));
  const afterNote = leavesTerminal && codes[at] === Code.openSquare ? noteEnd(at) : at;
  if (afterNote !== at) return afterNote;
  if (leavesTerminal && isOpenAfterTerminal(at)) {
    if (!visit(at, at, 0)) return WAIT;
  } else if (isAddedBefore(at) && !score(at, at, 0, true)) return WAIT;
  if (leavesTerminal) history.terminal = 0;
  if (isMark) {
    const after = at + 1 < gap.length ? kinds[at + 1] : SPACE;
    const before = at > history.paragraphStart ? kinds[at - 1] : SPACE;
    const closesLabel =
      (kind === DOT || kind === CLOSE_BRACKET) &&
      before === LOWER &&
      after === SPACE &&
      history.expectsLabel(codes[at - 1]);
    // In "a) one b) two", only the bracket shows that the space before "b" was worth a look.
    const followsWord =
      closesLabel && at - 3 >= history.paragraphStart && codes[at - 2] === Code.space && kinds[at - 3] <= DIGIT;
    if (followsWord && !visit(at - 2, at - 1, 0)) return WAIT;
    history.noteMark(at, kind, before, after);
    if (isTerminal(kind)) {
      history.terminal = kind === DOT && history.terminal === DOT ? ELLIPSIS : kind;
      history.terminalAt = at;
    }
  }
  history.before = kind;
  return at + 1;
}

/** Deals with a character that the fast loop stopped at. It changes nothing when it has to wait. */
function step(at: i32): i32 {
  if (history.before === SPACE) return crossWhite(at - 1, 1);
  if (history.before !== 0) return isWhite(kinds[at]) ? crossWhite(at, 0) : crossCharacter(at, kinds[at]);
  let start = at;
  while (start < gap.length && isWhite(kinds[start])) start++;
  if (start === gap.length) return start;
  history.startParagraph(start);
  return arriveAt(start);
}

/** Readies the scanner for a piece of text. Unless the piece opens its text, JavaScript then puts the history back. */
export function begin(language: i32, ownAbbreviations: bool, stages: usize, floor: f64): void {
  useLanguage(language, ownAbbreviations);
  useStages(stages, floor);
  for (let at = HISTORY_AT; at < GAP_AT; at += sizeof<f64>()) store<f64>(at, 0);
}

/** Scans the window from where the last scan stopped. Returns how many characters to drop before the next. */
export function scan(loaded: i32, final: bool): i32 {
  // Half a surrogate pair is no character yet.
  const length = !final && loaded > 0 && isHighSurrogate(codes[loaded - 1]) ? loaded - 1 : loaded;
  classify(length);
  kinds[length] = 0;
  gap.length = length;
  gap.final = final;
  let at = history.position;
  while (at < length) {
    at = skipPlain(at);
    const resume = at < length ? step(at) : at;
    if (resume === WAIT) break;
    at = resume;
  }
  const dropped = max(0, at - LOOK_BACK - LOOK_BACK_SLACK);
  history.position = at;
  history.shift(dropped);
  return dropped;
}
