import { Code } from "./codes";

// The `label` atom numbers the words that could label a list item, so that the next label is one more.
// Numbers stand for themselves, up to 99, and the letters a to z follow on from 101.

export const NO_LABEL = 0;
const FIRST_NUMBER = 1;
const FIRST_LETTER = 101;

export function labelOfLetter(code: i32): i32 {
  return FIRST_LETTER + code - Code.smallA;
}

export function isLetterLabel(label: i32): bool {
  return label >= FIRST_LETTER;
}

export function opensList(label: i32): bool {
  return label === FIRST_NUMBER || label === FIRST_LETTER;
}
