import type { GateData } from "../model/data.js";
import { isWordClass } from "./characters.js";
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
  HYPHEN,
  JOINER,
  LETTER,
  LOWER,
  OPEN_BRACKET,
  OPEN_QUOTE,
  QUOTE,
  SEMICOLON,
  STOP,
  UPPER,
} from "./kernel/classes.js";
import {
  AFTER_CASELESS,
  AFTER_DOTS,
  AFTER_LABEL,
  AFTER_TERMINAL,
  ALWAYS,
  IF_WIDE,
  IF_WORDS_ALLOW,
  OUTSIDE_ACRONYM,
} from "./kernel/conditions.js";
import { CLASS_PAIRS, LEVEL_BITS, LEVEL_MASK, LEVEL_PAIRS } from "./kernel/constants.js";

// The gates that models start from. `GateData` says what the tables mean.

export const pairOf = (last: number, first: number): number => (last << CLASS_BITS) | first;

const byClasses = (cell: (last: number, first: number) => number): Int8Array =>
  new Int8Array(CLASS_PAIRS).map((_, pair) => cell(pair >> CLASS_BITS, pair & CLASS_MASK));

/** Marks after which a word in lower case goes on with the sentence, unless a terminal stands before them. */
const LEADS_ON = [COLON, SEMICOLON, DASH, QUOTE, APOSTROPHE, CLOSE_QUOTE, JOINER];

function atSpace(last: number, first: number): number {
  if (last > DIGIT && last !== COMMA && last !== HYPHEN) {
    if (first === LOWER && last === CLOSE_BRACKET) return AFTER_TERMINAL | AFTER_LABEL;
    return first === LOWER && LEADS_ON.includes(last) ? AFTER_TERMINAL : ALWAYS;
  }
  if (first === LOWER || first === LETTER) return 0;
  // Digits may be a citation mark after a full stop.
  if (last === HYPHEN || (last === DIGIT && first === UPPER)) return ALWAYS;
  if (first <= DIGIT) return IF_WIDE | IF_WORDS_ALLOW;
  return first === OPEN_BRACKET || first === JOINER ? IF_WIDE : ALWAYS;
}

function afterTerminal(terminal: number, first: number): number {
  if (first === COMMA || first === COLON || first === SEMICOLON) return 0;
  if (terminal === STOP || (first > DIGIT && isWordClass(first))) return ALWAYS;
  const ifWide = terminal === ELLIPSIS || first === DIGIT ? 0 : IF_WIDE;
  const opens = first === UPPER || first === LETTER;
  if (terminal === DOT) return ifWide | (opens ? OUTSIDE_ACRONYM : 0);
  const isOpener = first === OPEN_QUOTE || first === OPEN_BRACKET;
  return opens || isOpener || (terminal !== ELLIPSIS && isWordClass(first)) ? ALWAYS : ifWide;
}

/** Levels of the lexicon's statistics. */
const NAME_CASE = 6;
const RARE_STARTER = 3;
/** A bit for each level but those of words that hardly ever end a sentence. Level 0 is that of unknown words. */
const LIKELY_ENDERS = 0b11111001;

/** Format 1 stored no gate, and had this one. It may never change. */
export const format1Gate = (): GateData => ({
  spaced: byClasses(atSpace),
  afterTerminal: byClasses(afterTerminal),
  joined: new Int8Array(CLASS_PAIRS),
  wordLevels: new Int8Array(LEVEL_PAIRS).map((_, pair) =>
    pair >> LEVEL_BITS >= NAME_CASE && (pair & LEVEL_MASK) <= RARE_STARTER ? 0 : LIKELY_ENDERS,
  ),
});

/** Where a new model starts from. It also looks at a word right after three dots, and at a number right after a Korean stop. */
export function standardGate(): GateData {
  const gate = format1Gate();
  gate.afterTerminal[pairOf(DOT, DIGIT)] |= AFTER_CASELESS;
  for (const first of [UPPER, LETTER]) gate.afterTerminal[pairOf(DOT, first)] |= AFTER_DOTS;
  return gate;
}
