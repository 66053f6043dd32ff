import { DOT } from "../../src/text/kernel/classes";
import {
  ANY_LANGUAGE,
  CASE,
  CASE_SHIFT,
  DOTTED,
  DOTTED_SHIFT,
  ENDER,
  ENDER_SHIFT,
  LANGUAGE,
  LEADING,
  LISTED,
  MODEL_AT,
  NO_LANGUAGE,
  RECENT_AT,
  RECENT_WORDS,
  STARTER,
  STARTER_SHIFT,
  TRAILING,
  WORD,
} from "../../src/text/layout";
import { isOwnAbbreviation } from "./host";
import { HASH_START, hashStep, lookUp, mix } from "./tables";
import { describeWord, hashWord } from "./tokens";
import { atoms, kinds } from "./window";

let size: u32 = 2;
let hasOwnAbbreviations = false;

/** The lexicon lies first among the model's tables. */
export function useLexicon(length: u32, language: i32, ownAbbreviations: bool): void {
  size = length;
  atoms[LANGUAGE] = language;
  hasOwnAbbreviations = ownAbbreviations;
}

export function statisticsOf(word: i32): i32 {
  // Common words come from a small cache, since the lexicon is too large to stay near the processor.
  const slot = (<usize>((word >>> 8) & (RECENT_WORDS - 1))) << 3;
  if (load<i32>(slot, RECENT_AT) === word && word !== 0) return load<i32>(slot, RECENT_AT + 4);
  const statistics = lookUp(MODEL_AT, size, mix(word));
  store<i32>(slot, word, RECENT_AT);
  store<i32>(slot, statistics, RECENT_AT + 4);
  return statistics;
}

/** Without a language, English abbreviations count as the text's own. Another language's have kinds of their own. */
function listedKind(word: i32): i32 {
  const anywhere = lookUp(MODEL_AT, size, mix(mix(word) + ANY_LANGUAGE + 1));
  if (anywhere === 0) return 0;
  const language = atoms[LANGUAGE] === NO_LANGUAGE ? hashStep(hashStep(HASH_START, 101), 110) : atoms[LANGUAGE];
  const own = lookUp(MODEL_AT, size, mix(mix(word) + language + 1));
  return own === 0 ? anywhere + TRAILING : own;
}

/** Looks up the word, or else its part after a hyphen or apostrophe, as in "ex-Gov." and "l'art.". */
function abbreviationKind(word: i32, from: i32, to: i32): i32 {
  const whole = listedKind(word);
  if (whole !== 0) return whole;
  let part = to;
  while (part > from && kinds[part - 1] <= DOT) part--;
  return part > from && to - part > 1 ? listedKind(hashWord(part, to)) : 0;
}

/** Fills a word's atoms. No character at or past `limit` is read. */
export function readWord(from: i32, to: i32, slot: i32, limit: i32): void {
  describeWord(from, to, slot);
  const word = atoms[slot + WORD];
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
  atoms[slot + LISTED] = listed;
  atoms[slot + CASE] = (statistics >> CASE_SHIFT) & 7;
  atoms[slot + STARTER] = (statistics >> STARTER_SHIFT) & 7;
  atoms[slot + ENDER] = (statistics >> ENDER_SHIFT) & 7;
  atoms[slot + DOTTED] = (statistics >> DOTTED_SHIFT) & 3;
}
