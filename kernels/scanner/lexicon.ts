import { ENGLISH, GapAtom, MODEL_AT, RECENT_AT, WordAtom } from "../../src/generated/scanner-memory";
import { DOT } from "../../src/text/kernel/classes";
import {
  ANY_LANGUAGE,
  CASE_SHIFT,
  DOTTED_MASK,
  DOTTED_SHIFT,
  ENDER_SHIFT,
  LEADING,
  LEVEL_MASK,
  NAME_SHIFT,
  NO_LANGUAGE,
  RECENT_WORDS,
  STARTER_SHIFT,
  TRAILING,
} from "../../src/text/kernel/constants";
import { isOwnAbbreviation } from "./host";
import { lookUp, mix } from "./tables";
import { hashWord } from "./tokens";
import { atoms, kinds, lettersStart } from "./window";

/** A slot of the cache holds a word's hash, its statistics, and 1 more than its kind in any language's list, or 0. */
const SLOT_BYTES = 8;
const STATISTICS_OFFSET = 4;
const LISTED_OFFSET = 6;
/** The lowest bits of an FNV hash are poorly mixed, so they do not choose the slot. */
const WEAK_HASH_BITS = 8;

let size: u32 = 2;
let hasOwnAbbreviations = false;

/** The lexicon lies first among the model's tables. */
export function useLexicon(length: u32): void {
  size = length;
}

export function useLanguage(language: i32, ownAbbreviations: bool): void {
  atoms[GapAtom.language] = language;
  hasOwnAbbreviations = ownAbbreviations;
}

function slotOf(word: i32): usize {
  return RECENT_AT + <usize>((word >>> WEAK_HASH_BITS) & (RECENT_WORDS - 1)) * SLOT_BYTES;
}

export function statisticsOf(word: i32): i32 {
  // Common words come from a small cache, since the lexicon is too large to stay near the processor.
  const slot = slotOf(word);
  if (load<i32>(slot) === word && word !== 0) return load<i16>(slot, STATISTICS_OFFSET);
  const statistics = lookUp(MODEL_AT, size, mix(word));
  store<i32>(slot, word);
  store<i16>(slot, statistics, STATISTICS_OFFSET);
  store<i16>(slot, 0, LISTED_OFFSET);
  return statistics;
}

/** The id is that of `abbreviationId` in src/text/lexicon.ts. */
function listedIn(word: i32, language: i32): i32 {
  return lookUp(MODEL_AT, size, mix(mix(word) + language + 1));
}

function listedAnywhere(word: i32): i32 {
  const slot = slotOf(word);
  if (load<i32>(slot) !== word) return listedIn(word, ANY_LANGUAGE);
  if (load<i16>(slot, LISTED_OFFSET) === 0) store<i16>(slot, 1 + listedIn(word, ANY_LANGUAGE), LISTED_OFFSET);
  return load<i16>(slot, LISTED_OFFSET) - 1;
}

/** Without a language, English abbreviations count as the text's own. Another language's have kinds of their own. */
function listedKind(word: i32): i32 {
  const anywhere = listedAnywhere(word);
  if (anywhere === 0) return 0;
  const language = atoms[GapAtom.language] === NO_LANGUAGE ? ENGLISH : atoms[GapAtom.language];
  const own = listedIn(word, language);
  return own === 0 ? anywhere + TRAILING : own;
}

/** Looks up the word, or else its part after a hyphen or apostrophe, as in "ex-Gov." and "l'art.". */
function abbreviationKind(word: i32, from: i32, to: i32): i32 {
  const whole = listedKind(word);
  if (whole !== 0) return whole;
  let part = lettersStart(to, from);
  while (part > from && kinds[part - 1] <= DOT) part--;
  return part > from && to - part > 1 ? listedKind(hashWord(part, to)) : 0;
}

/** Fills the atoms that the lexicon has for a word, after `describeWord`. No character at or past `limit` is read. */
export function lookUpWord(from: i32, to: i32, part: i32, limit: i32): void {
  const word = atoms[part + WordAtom.word];
  let statistics = statisticsOf(word);
  let listed = 0;
  if (to < limit && kinds[to] === DOT) {
    listed = abbreviationKind(word, from, to);
    // The caller's word outranks whatever the training text showed.
    if (hasOwnAbbreviations && isOwnAbbreviation(word)) {
      listed = LEADING;
      statistics = 0;
    }
  }
  atoms[part + WordAtom.listed] = listed;
  atoms[part + WordAtom.capitalisation] = (statistics >> CASE_SHIFT) & LEVEL_MASK;
  atoms[part + WordAtom.starter] = (statistics >> STARTER_SHIFT) & LEVEL_MASK;
  atoms[part + WordAtom.ender] = (statistics >> ENDER_SHIFT) & LEVEL_MASK;
  atoms[part + WordAtom.dotted] = (statistics >> DOTTED_SHIFT) & DOTTED_MASK;
  atoms[part + WordAtom.name] = (statistics >> NAME_SHIFT) & 1;
}
