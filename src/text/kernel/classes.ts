// Character classes, shared with the scanner in kernels/. Their numbers are hashed into features, so saved models
// depend on them.

export const LOWER = 1;
export const UPPER = 2;
/** A letter without case, in a script that puts spaces between words. */
export const LETTER = 3;
export const DIGIT = 4;
export const HAN = 5;
export const KANA = 6;
/** Thai and the other scripts that put spaces only between phrases. */
export const PHRASAL = 7;
/** Accents, joiners, direction marks and the second half of a surrogate pair. */
export const INVISIBLE = 8;
export const SPACE = 9;
export const BREAK = 10;
export const DOT = 11;
export const QUESTION = 12;
export const BANG = 13;
export const ELLIPSIS = 14;
/** Any other sentence terminal. */
export const STOP = 15;
export const COLON = 16;
export const SEMICOLON = 17;
export const COMMA = 18;
export const HYPHEN = 19;
export const DASH = 20;
export const QUOTE = 21;
export const APOSTROPHE = 22;
export const OPEN_QUOTE = 23;
export const CLOSE_QUOTE = 24;
export const OPEN_BRACKET = 25;
export const CLOSE_BRACKET = 26;
export const BULLET = 27;
export const EMOJI = 28;
/** What joins the parts of an address or identifier. */
export const JOINER = 29;
export const SYMBOL = 30;
/** A footnote or citation mark. */
export const NOTE = 31;

// A character's "info" packs three facts: its class in the lowest bits, a flag for a vowel, and its folded form, which
// is lower case with all digits alike.
export const CLASS_BITS = 5;
export const CLASS_MASK = 31;
export const VOWEL = 32;
export const FOLDED_SHIFT = 8;
