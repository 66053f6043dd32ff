import { PASSES_AFTER_AT, PASSES_BEFORE_AT } from "../../src/generated/scanner-memory";
import {
  BULLET,
  CLASS_MASK,
  COLON,
  COMMA,
  DASH,
  DIGIT,
  HYPHEN,
  JOINER,
  LOWER,
  PHRASAL,
  SEMICOLON,
  SPACE,
  SYMBOL,
  UPPER,
} from "../../src/text/kernel/classes";
import { isAddedBetween, isShutAtLoneSpace, useWordLevels } from "./gate";
import { history } from "./history";
import { kindsFrom, LANES, lookUpClasses } from "./vectors";
import { isWordClass, kinds, Region } from "./window";

// The fast loop, which runs over text where the gate is shut. It passes from one character to the next if the bits of
// the first one's class in `passesBefore` and those of the second one's in `passesAfter` have a bit in common.

const passesBefore = changetype<Region<u8>>(PASSES_BEFORE_AT);
const passesAfter = changetype<Region<u8>>(PASSES_AFTER_AT);

const WITHIN_WORDS = 1;
const INTO_SPACE = 2;
const OUT_OF_SPACE = 4;

/** The marks that open nothing, close nothing and end no sentence by themselves, a bit for each. */
const PLAIN_MARKS =
  (1 << COMMA) |
  (1 << HYPHEN) |
  (1 << DASH) |
  (1 << COLON) |
  (1 << SEMICOLON) |
  (1 << JOINER) |
  (1 << SYMBOL) |
  (1 << BULLET);

function passWithinWords(): void {
  for (let kind = LOWER; kind <= CLASS_MASK; kind++) {
    passesBefore[kind] = isWordClass(kind) || (PLAIN_MARKS >>> kind) & 1 ? WITHIN_WORDS : 0;
    passesAfter[kind] = passesBefore[kind];
  }
  for (let last = LOWER; last <= CLASS_MASK; last++) {
    for (let first = LOWER; first <= CLASS_MASK; first++) {
      if (!isAddedBetween(last, first) || (passesBefore[last] & passesAfter[first]) === 0) continue;
      // Marks are rarer than letters, so it is at the mark that the loop stops.
      if (isWordClass(last) && !isWordClass(first)) passesAfter[first] = 0;
      else passesBefore[last] = 0;
    }
  }
}

function passSpaces(): void {
  passesAfter[SPACE] = INTO_SPACE;
  passesBefore[SPACE] = OUT_OF_SPACE;
  let passesCommas = true;
  for (let first = LOWER; first <= PHRASAL; first++) {
    // The history counts capitals.
    let isShut = first !== UPPER;
    for (let last = LOWER; last <= DIGIT; last++) isShut = isShut && isShutAtLoneSpace(last, first);
    if (!isShut) continue;
    passesAfter[first] |= OUT_OF_SPACE;
    passesCommas = passesCommas && isShutAtLoneSpace(COMMA, first);
  }
  for (let last = LOWER; last <= DIGIT; last++) passesBefore[last] |= INTO_SPACE;
  if (passesCommas) passesBefore[COMMA] |= INTO_SPACE;
}

/** To be called once the gate's tables are in place. */
export function useGate(): void {
  useWordLevels();
  passWithinWords();
  passSpaces();
}

function skipOneByOne(from: i32): i32 {
  let at = from;
  let spaces = 0;
  let commas = 0;
  for (let before = history.before; passesBefore[before] & passesAfter[kinds[at]]; at++) {
    before = kinds[at];
    spaces += <i32>(before === SPACE);
    commas |= <i32>(before === COMMA);
  }
  history.passPlain(spaces, commas);
  return at;
}

function skipVectors(from: i32): i32 {
  let at = from;
  let spaces = 0;
  let commas = 0;
  let before = i8x16.replace_lane(kindsFrom(at - 1), 0, <i8>history.before);
  let stops: i32;
  do {
    const own = kindsFrom(at);
    const passes = v128.and(lookUpClasses(PASSES_BEFORE_AT, before), lookUpClasses(PASSES_AFTER_AT, own));
    stops = i8x16.bitmask(i8x16.eq(passes, i8x16.splat(0)));
    const passed = (stops - 1) & ~stops;
    spaces += popcnt(passed & i8x16.bitmask(i8x16.eq(own, i8x16.splat(<i8>SPACE))));
    commas |= passed & i8x16.bitmask(i8x16.eq(own, i8x16.splat(<i8>COMMA)));
    before = kindsFrom(at + LANES - 1);
    at += LANES;
  } while (stops === 0);
  history.passPlain(spaces, <i32>(commas !== 0));
  return at - LANES + ctz(stops);
}

/** Moves on to the next character that needs a look. The class past the window's end is 0, which stops it. */
export function skipPlain(from: i32): i32 {
  if ((passesBefore[history.before] & passesAfter[kinds[from]]) === 0) return from;
  let at: i32;
  if (ASC_FEATURE_SIMD) at = skipVectors(from);
  else at = skipOneByOne(from);
  history.before = kinds[at - 1];
  return at;
}
