import { MarkAtom, WordAtom } from "../../src/generated/scanner-memory";
import { Shape } from "../../src/text/kernel/atom-values";
import {
  APOSTROPHE,
  BREAK,
  CLASS_BITS,
  CLOSE_QUOTE,
  COLON,
  COMMA,
  DIGIT,
  DOT,
  ELLIPSIS,
  FOLDED_SHIFT,
  HAN,
  HYPHEN,
  INVISIBLE,
  JOINER,
  KANA,
  LOWER,
  NOTE,
  OPEN_QUOTE,
  PHRASAL,
  SEMICOLON,
  SPACE,
  UPPER,
  VOWEL,
} from "../../src/text/kernel/classes";
import { SCRIPT_BLOCK_BITS } from "../../src/text/kernel/constants";
import { Block, Code } from "./codes";
import { labelOfLetter, NO_LABEL } from "./labels";
import { HASH_START, hashStep } from "./tables";
import {
  atoms,
  codes,
  infos,
  isQuote,
  isTerminal,
  isUnspaced,
  isWhite,
  isWordClass,
  kinds,
  lettersEnd,
  lettersStart,
} from "./window";

// Finds and describes the words around a gap and the runs of marks between them.

/** The classes that may stand inside a word, a bit for each. */
const INNER = (1 << DOT) | (1 << APOSTROPHE) | (1 << HYPHEN) | (1 << JOINER) | (1 << INVISIBLE);
const MAX_WORD = 40;
const MAX_MARKS = 12;
/** Between the dots of an acronym such as "Ph.D" there are at most this many letters. */
const MAX_ACRONYM_PART = 3;

/** The `script` atom. Other alphabets have the number of their block. */
enum Script {
  latin,
  cjk,
  hangul,
}

/** Scripts without spaces have no words to find; a few characters stand in for one. */
function unspacedLength(kind: i32): i32 {
  return kind === PHRASAL ? 6 : 2;
}

/** Where the word that ends at `to` starts; `to` if none does. */
export function wordStart(to: i32, floor: i32): i32 {
  if (to <= floor || !isWordClass(kinds[to - 1])) return to;
  const last = kinds[to - 1];
  let start = to - 1;
  if (isUnspaced(last)) {
    while (start > floor && to - start < unspacedLength(last) && isUnspaced(kinds[start - 1])) start--;
    return start;
  }
  const stop = max(floor, to - MAX_WORD);
  start = lettersStart(to, stop);
  for (let at = start - 1; at >= stop; at--) {
    const kind = kinds[at];
    if (kind <= DIGIT) start = at;
    else if (!((INNER >>> kind) & 1) || start - at > 2) break;
  }
  return start;
}

/** Where the word that starts at `from` ends; `from` if none does. */
export function wordEnd(from: i32, limit: i32): i32 {
  if (from >= limit || !isWordClass(kinds[from])) return from;
  const first = kinds[from];
  let end = from + 1;
  if (isUnspaced(first)) {
    while (end < limit && end - from < unspacedLength(first) && isUnspaced(kinds[end])) end++;
    return end;
  }
  const stop = min(limit, from + MAX_WORD);
  end = lettersEnd(from, stop);
  for (let at = end; at < stop; at++) {
    const kind = kinds[at];
    if (kind <= DIGIT) end = at + 1;
    else if (!((INNER >>> kind) & 1) || at - end > 1) break;
  }
  return end;
}

export function marksStart(to: i32, floor: i32): i32 {
  const stop = max(floor, to - MAX_MARKS);
  let at = to;
  while (at > stop && !isWordClass(kinds[at - 1])) at--;
  return at;
}

export function marksEnd(from: i32, limit: i32): i32 {
  const stop = min(limit, from + MAX_MARKS);
  let at = from;
  while (at < stop && !isWordClass(kinds[at])) at++;
  return at;
}

/** The same for any letter case and any digits. */
export function hashWord(from: i32, to: i32): i32 {
  let hash = HASH_START;
  for (let at = from; at < to; at++) hash = hashStep(hash, infos[codes[at]] >>> FOLDED_SHIFT);
  return hash;
}

/** Whether it has only I, V and X. */
function isRoman(from: i32, to: i32): bool {
  for (let at = from; at < to; at++)
    if (codes[at] !== Code.capitalI && codes[at] !== Code.capitalV && codes[at] !== Code.capitalX) return false;
  return true;
}

/** The longest stretch without a dot. */
function longestPart(from: i32, to: i32): i32 {
  let longest = 0;
  for (let at = from, length = 0; at < to; at++) {
    length = kinds[at] === DOT ? 0 : length + 1;
    longest = max(longest, length);
  }
  return longest;
}

/** `seen` has a bit for each class after the first character. */
function shapeOf(from: i32, to: i32, seen: i32): Shape {
  const first = kinds[from];
  const length = to - from;
  const lower = (seen & (1 << LOWER)) !== 0;
  const upper = (seen & (1 << UPPER)) !== 0;
  const digit = (seen & (1 << DIGIT)) !== 0;
  if (first >= HAN) return first === HAN ? Shape.han : first === KANA ? Shape.kana : Shape.phrasal;
  if (first === DIGIT) {
    if (seen & ~(INNER | (1 << DIGIT))) return Shape.digitMixed;
    if (seen & INNER) return Shape.compoundNumber;
    return length <= 2 ? Shape.smallNumber : length === 4 ? Shape.year : Shape.number;
  }
  if (seen & (1 << DOT)) {
    const isLong = longestPart(from, to) > MAX_ACRONYM_PART;
    if (seen & (1 << JOINER) && isLong) return Shape.address;
    if (first > UPPER) return Shape.dottedCaseless;
    if (isLong || digit) return Shape.domain;
    return first === LOWER ? Shape.dottedLower : lower ? Shape.dottedMixed : Shape.dottedCapitals;
  }
  if (first > UPPER) return Shape.caseless;
  if (length === 1) return first === UPPER ? Shape.initial : Shape.letter;
  if (first === LOWER) return upper || digit ? Shape.lowerMixed : Shape.lower;
  if (digit || (lower && upper && !(seen & (1 << HYPHEN)))) return Shape.upperMixed;
  return lower ? Shape.capitalised : isRoman(from, to) ? Shape.roman : Shape.capitals;
}

function labelOf(from: i32, to: i32, shape: Shape): i32 {
  const code = codes[from];
  if (code >= Block.pastAscii) return NO_LABEL;
  if (shape === Shape.letter) return labelOfLetter(code);
  if (shape !== Shape.smallNumber) return NO_LABEL;
  return to - from === 1 ? code - Code.zero : (code - Code.zero) * 10 + codes[from + 1] - Code.zero;
}

function scriptOf(code: i32): i32 {
  if (code < Block.greek || (code >= Block.latinAdditional && code < Block.greekExtended)) return Script.latin;
  if (code < Block.cjk) return code >> SCRIPT_BLOCK_BITS;
  return code < Block.hangul ? Script.cjk : Script.hangul;
}

/** Lengths 6 and 7 share a bin, as do all longer ones. */
function wordLengthBin(length: i32): i32 {
  return min(length, 6) + <i32>(length > 7);
}

export function describeWord(from: i32, to: i32, part: i32): void {
  let hash = HASH_START;
  let seen = 0;
  let flags = 0;
  let code = 0;
  let shape = Shape.none;
  if (from < to) {
    code = codes[from];
    flags = infos[code];
    hash = hashStep(hash, flags >>> FOLDED_SHIFT);
    for (let at = from + 1; at < to; at++) {
      const info = infos[codes[at]];
      hash = hashStep(hash, info >>> FOLDED_SHIFT);
      flags |= info;
      seen |= 1 << kinds[at];
    }
    const isOrdinary = seen === 1 << LOWER && kinds[from] <= UPPER;
    shape = isOrdinary ? Shape.lower + (kinds[from] - LOWER) : shapeOf(from, to, seen);
  }
  const length = to - from;
  atoms[part + WordAtom.word] = hash;
  atoms[part + WordAtom.shape] = shape;
  atoms[part + WordAtom.length] = 2 * wordLengthBin(length) + <i32>((flags & VOWEL) !== 0);
  atoms[part + WordAtom.script] = scriptOf(code);
  atoms[part + WordAtom.label] = labelOf(from, to, shape);
}

export function describeAffixes(from: i32, to: i32, part: i32): void {
  const shape = atoms[part + WordAtom.shape];
  // One Han character, kana or Korean syllable says as much as a few letters.
  const short = shape === Shape.han || shape === Shape.kana || atoms[part + WordAtom.script] === Script.hangul ? 1 : 2;
  const long = shape === Shape.phrasal ? 4 : short + 1;
  atoms[part + WordAtom.ending] = hashWord(max(from, to - short), to);
  atoms[part + WordAtom.suffix] = hashWord(max(from, to - long), to);
  atoms[part + WordAtom.opening] = hashWord(from, min(to, from + short));
  atoms[part + WordAtom.prefix] = hashWord(from, min(to, from + long));
}

function endsClause(kind: i32): bool {
  return <u32>(kind - DOT) <= <u32>(COMMA - DOT);
}

/**
 * Describes a run of marks by its classes, with repeats and styles of quotation mark evened out.
 * Its edge is the character nearest to the gap, and a citation mark after the run counts when `noted`.
 */
export function describeMarks(from: i32, to: i32, part: i32, edgeIsLast: bool, noted: bool): void {
  const kind = from < to ? kinds[from] : 0;
  // Nearly every run is empty, or one space or mark.
  if (to - from > 1 || noted || kind === INVISIBLE || isQuote(kind)) describeRun(from, to, part, edgeIsLast, noted);
  else {
    atoms[part + MarkAtom.marks] = kind;
    atoms[part + MarkAtom.terminal] = select<i32>(kind, 0, endsClause(kind));
    atoms[part + MarkAtom.edge] = select<i32>(codes[from], 0, kind > BREAK);
  }
}

function describeRun(from: i32, to: i32, part: i32, edgeIsLast: bool, noted: bool): void {
  let signature = 0;
  let terminal = 0;
  let last = 0;
  let edge = 0;
  for (let at = from; at < to; at++) {
    let kind = kinds[at];
    if (kind === INVISIBLE) continue;
    const code = codes[at];
    if (!isWhite(kind) && (edgeIsLast || edge === 0)) edge = code;
    if (isQuote(kind)) {
      const opens = isWhite(last) || (!edgeIsLast && at === from);
      const loose = opens && (at + 1 === to ? edgeIsLast : isWhite(kinds[at + 1]));
      // Only a mark with space on both sides needs its own form to tell which way it faces.
      if (!loose) kind = opens || (code >= Block.cjk && kind === OPEN_QUOTE) ? OPEN_QUOTE : CLOSE_QUOTE;
    }
    if (kind === DOT && (last === DOT || last === ELLIPSIS)) kind = ELLIPSIS;
    if (isTerminal(kind) || kind === COMMA || ((kind === COLON || kind === SEMICOLON) && !isTerminal(terminal)))
      terminal = kind;
    if (kind === last || (kind === SPACE && last === BREAK)) continue;
    // A line break takes the place of the space before it, and an ellipsis that of its first dot.
    if ((kind === BREAK && last === SPACE) || (kind === ELLIPSIS && last === DOT)) signature >>>= CLASS_BITS;
    signature = (signature << CLASS_BITS) | kind;
    last = kind;
  }
  atoms[part + MarkAtom.marks] = noted && last !== NOTE ? (signature << CLASS_BITS) | NOTE : signature;
  atoms[part + MarkAtom.terminal] = terminal;
  atoms[part + MarkAtom.edge] = edge;
}
