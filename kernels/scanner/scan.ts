import { GapAtom, KINDS_AT, PAIRS_AT, PAIRS_BYTES } from "../../src/generated/scanner-memory";
import {
  APOSTROPHE,
  CLASS_BITS,
  CLASS_MASK,
  CLOSE_BRACKET,
  CLOSE_QUOTE,
  COLON,
  COMMA,
  DASH,
  DIGIT,
  DOT,
  ELLIPSIS,
  EMOJI,
  HYPHEN,
  INVISIBLE,
  JOINER,
  LETTER,
  LOWER,
  NOTE,
  OPEN_BRACKET,
  OPEN_QUOTE,
  QUOTE,
  SEMICOLON,
  SPACE,
  STOP,
  UPPER,
} from "../../src/text/kernel/classes";
import { Spacing } from "./bins";
import { Block, Code } from "./codes";
import { gap, isPlausible, LOOK_BACK, readNear, WAIT } from "./gap";
import { history } from "./history";
import { visitParagraphEnd } from "./host";
import { scoreGap } from "./stages";
import {
  atoms,
  breaksAt,
  classify,
  codes,
  isHighSurrogate,
  isTerminal,
  isUnspaced,
  isWhite,
  isWordClass,
  kinds,
  Region,
} from "./window";

/** White space this long ends a sentence, as a blank line does, so that a stream need not hold it. */
const MAX_WHITE = 256;
const WIDE_SPACE = 4;
/** The most characters after "[" in a citation that follows a terminal. */
const MAX_NOTE = 5;
/** A gap may lie a few characters before the place where the scan goes on. */
const LOOK_BACK_SLACK = 8;

/** The classes that stay with the terminal before them, a bit for each. */
const CLINGS =
  (1 << CLOSE_QUOTE) | (1 << CLOSE_BRACKET) | (1 << APOSTROPHE) | (1 << EMOJI) | (1 << INVISIBLE) | (1 << NOTE);

/** Marks after which a word in lower case goes on with the sentence, unless a terminal stands before them. */
const LEADS_ON =
  (1 << COLON) | (1 << SEMICOLON) | (1 << DASH) | (1 << QUOTE) | (1 << APOSTROPHE) | (1 << CLOSE_QUOTE) | (1 << JOINER);

/** The fast loop adds an action below `STOP_HERE` to its count of spaces. */
const COUNT_SPACE = 1;
const STOP_HERE = 2;

/** What to do at each pair of classes. Nearly every pair in prose needs no branch. */
const pairs = changetype<Region<u8>>(PAIRS_AT);

function actionAt(before: i32, kind: i32): i32 {
  if (before === 0 || kind === 0) return STOP_HERE;
  if (isWordClass(before) && isWordClass(kind)) return 0;
  if (before <= DIGIT && kind === SPACE) return COUNT_SPACE;
  return before === SPACE && (kind === LOWER || kind === LETTER) ? 0 : STOP_HERE;
}

for (let pair = 0; pair < PAIRS_BYTES; pair++) pairs[pair] = actionAt(pair >> CLASS_BITS, pair & CLASS_MASK);

function visit(end: i32, next: i32, breaks: i32): bool {
  gap.end = end;
  gap.next = next;
  gap.breaks = breaks;
  if (!readNear(history.paragraphStart)) return false;
  if (breaks > 0) atoms[GapAtom.space] = kinds[next - 1] === SPACE ? Spacing.indented : Spacing.lineBreak;
  else
    atoms[GapAtom.space] =
      next - end >= WIDE_SPACE || codes[end] === Code.tab ? Spacing.wide : min(<i32>Spacing.double, next - end);
  history.describe();
  if (!scoreGap()) return false;
  history.pass();
  return true;
}

/** Moves on to a character after white space. A mark there is left for the next step. */
function arriveAt(at: i32): i32 {
  history.terminal = 0;
  history.before = isWordClass(kinds[at]) ? kinds[at] : INVISIBLE;
  return isWordClass(kinds[at]) ? at + 1 : at;
}

/** For white space within a line: 0 where no sentence ends, whatever the words are; otherwise 1, or WAIT. */
function isWorthReading(end: i32, next: i32): i32 {
  const last = kinds[end - 1];
  const first = kinds[next];
  if (last > DIGIT && last !== COMMA && last !== HYPHEN) {
    // A bracket may close a list's label or an emoticon, unless a longer word stands before it.
    const closesWord =
      last === CLOSE_BRACKET &&
      end - history.paragraphStart > 4 &&
      kinds[end - 2] <= DIGIT &&
      kinds[end - 3] <= DIGIT &&
      kinds[end - 4] !== SPACE;
    return <i32>(first !== LOWER || history.terminal !== 0 || !(closesWord || (LEADS_ON >>> last) & 1));
  }
  if (first === LOWER || first === LETTER) return 0;
  if (next - end > 1 || last === HYPHEN) return 1;
  // Digits may be a citation mark after a full stop.
  if (first <= DIGIT) return last === DIGIT && first === UPPER ? 1 : isPlausible(end, next, history.paragraphStart);
  return <i32>(first !== OPEN_BRACKET && first !== JOINER);
}

/** `counted` is 1 if the fast loop has already counted this space. */
function crossWhite(end: i32, counted: i32): i32 {
  let next = end;
  let breaks = 0;
  for (; next < gap.length && isWhite(kinds[next]); next++) {
    breaks += breaksAt(next);
    if (breaks < 2 && next - end < MAX_WHITE) continue;
    visitParagraphEnd(end);
    history.before = 0;
    return next;
  }
  if (next === gap.length) return gap.final ? next : WAIT;
  const worthReading = breaks > 0 ? 1 : isWorthReading(end, next);
  if (worthReading === WAIT) return WAIT;
  history.spaces -= counted;
  if (worthReading === 0) history.passWord(kinds[next]);
  else if (!visit(end, next, breaks)) {
    history.spaces += counted;
    return WAIT;
  }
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

/** For a character that follows a terminal with no space between. */
function couldStartSentence(at: i32, kind: i32): bool {
  const terminal = history.terminal;
  const terminalAt = history.terminalAt;
  if (kind === COMMA || kind === COLON || kind === SEMICOLON || at - terminalAt > LOOK_BACK) return false;
  if (
    terminal === STOP ||
    (terminal !== ELLIPSIS && codes[terminalAt] > Block.generalPunctuation && kind !== DIGIT) ||
    isUnspaced(kind)
  )
    return true;
  const opens =
    kind === UPPER || kind === LETTER || codes[at] === Code.invertedQuestion || codes[at] === Code.invertedBang;
  if (terminal !== DOT)
    return opens || (terminal !== ELLIPSIS && isWordClass(kind)) || kind === OPEN_QUOTE || kind === OPEN_BRACKET;
  // A dot after a single letter is inside an acronym.
  return (
    opens &&
    terminalAt - history.paragraphStart >= 2 &&
    kinds[terminalAt - 2] !== DOT &&
    !isWhite(kinds[terminalAt - 2])
  );
}

function crossCharacter(at: i32, kind: i32): i32 {
  const isMark = !isWordClass(kind);
  if (isMark && at + 1 === gap.length && !gap.final) return WAIT;
  if (
    history.terminal !== 0 &&
    !isTerminal(kind) &&
    !((CLINGS >>> kind) & 1) &&
    !(kind === QUOTE && history.isQuoted(at))
  ) {
    const afterNote = codes[at] === Code.openSquare ? noteEnd(at) : at;
    if (afterNote !== at) return afterNote;
    if (couldStartSentence(at, kind) && !visit(at, at, 0)) return WAIT;
    history.terminal = 0;
  }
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
  // The commonest stop needs nothing but a note.
  if (
    kinds[at] === COMMA &&
    <u32>(history.before - LOWER) < <u32>DIGIT &&
    kinds[at + 1] === SPACE &&
    kinds[at + 2] === LOWER &&
    at + 2 < gap.length
  ) {
    history.passComma();
    return arriveAt(at + 2);
  }
  if (history.before === SPACE) return crossWhite(at - 1, 1);
  if (history.before !== 0) return isWhite(kinds[at]) ? crossWhite(at, 0) : crossCharacter(at, kinds[at]);
  let start = at;
  while (start < gap.length && isWhite(kinds[start])) start++;
  if (start === gap.length) return start;
  history.startParagraph(start);
  return arriveAt(start);
}

/** Runs over words and the single spaces between them, to the next character that needs a look. */
function skipPlain(from: i32): i32 {
  let row = history.before << CLASS_BITS;
  let spaces = 0;
  let at = from;
  // The class past the end is 0, which stops the loop.
  for (; ; at++) {
    const kind = <i32>load<u8>(at, KINDS_AT);
    const action = <i32>load<u8>(row + kind, PAIRS_AT);
    if (action === STOP_HERE) break;
    spaces += action;
    row = kind << CLASS_BITS;
  }
  history.spaces += spaces;
  history.before = row >> CLASS_BITS;
  return at;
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
