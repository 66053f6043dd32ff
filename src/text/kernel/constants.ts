// Limits and codes that JavaScript shares with the scanner in kernels/. Both sides compile this file.

/** Characters scanned at once, and room for those carried over from the block before. */
export const BLOCK_LENGTH = 8192;
export const WINDOW_LENGTH = BLOCK_LENGTH + 1024;

/** The scanner hashes this many templates at once, and multiplies this many of their atoms in each round. */
export const GROUP_TEMPLATES = 4;
export const TERMS_AT_ONCE = 3;

/** Slots in the scanner's cache of the lexicon; a power of two. */
export const RECENT_WORDS = 16384;

// A word's entry in the lexicon holds four levels: how often it is capitalised, starts a sentence, ends one, and has a
// dot inside one. Level 0 means that too little is known. A last bit marks the parts of names.
export const CASE_SHIFT = 0;
export const STARTER_SHIFT = 3;
export const ENDER_SHIFT = 6;
export const DOTTED_SHIFT = 9;
export const NAME_SHIFT = 11;
export const LEVEL_BITS = 3;
export const LEVEL_MASK = 7;
export const DOTTED_MASK = 3;

/** How an abbreviation is used: before anything, before a number, or perhaps last in its sentence. */
export const LEADING = 1;
export const NUMERIC = 2;
export const TRAILING = 3;

export const NO_LANGUAGE = 0;
export const ANY_LANGUAGE = 1;

/** The `script` atom of most alphabets is their code point without these bits: a block of 128. */
export const SCRIPT_BLOCK_BITS = 7;

/** The sizes of a gate's tables. */
export const CLASSES = 32;
export const CLASS_PAIRS = 1024;
export const LEVEL_PAIRS = 64;

/** How far a gap is read: one word on each side, two, or four. */
export const NEAR = 0;
export const FAR = 1;
export const WIDE = 2;
