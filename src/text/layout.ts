// The layout of the memory that JavaScript shares with the scanner in kernels/. Both sides compile this file.

// Atoms are the facts about one gap; atoms.ts names them in this order. First, offsets within a word's atoms.
export const WORD = 0;
export const SHAPE = 1;
export const LENGTH = 2;
export const SCRIPT = 3;
export const CASE = 4;
export const STARTER = 5;
export const ENDER = 6;
export const DOTTED = 7;
export const LISTED = 8;
export const LABEL = 9;
export const SUFFIX = 10;
export const ENDING = 11;
export const PREFIX = 12;
export const OPENING = 13;
export const TAG = 14;

// Offsets within the atoms of a run of marks.
export const MARKS = 0;
export const TERMINAL = 1;
export const EDGE = 2;

// The text around a gap:  earlier  prev2  before  prev  trail | lead  next  after  next2  later
export const PREV2 = 0;
export const PREV = 15;
export const NEXT = 30;
export const NEXT2 = 45;
export const EARLIER = 60;
export const BEFORE = 63;
export const TRAIL = 66;
export const LEAD = 69;
export const AFTER = 72;
export const LATER = 75;

// The gap's own atoms.
export const LANGUAGE = 78;
export const WHITE = 79;
export const QUOTED = 80;
export const BRACKETED = 81;
export const LIST = 82;
export const HABIT = 83;
export const PRIOR = 84;
export const PHRASE = 85;
export const RUN_WORDS = 86;
export const RUN_OPENER = 87;
export const RUN_CASE = 88;
export const RUN_COMMAS = 89;
export const LINE_LENGTH = 90;
export const LINE_FIT = 91;
export const LINE_OPENER = 92;
export const LINE_BEFORE = 93;
export const RUN_WORD = 94;

/** Characters scanned at once, and room for those carried over from the block before. */
export const BLOCK_LENGTH = 8192;
export const WINDOW_LENGTH = BLOCK_LENGTH + 1024;
/** 32-bit words of a scanner's state, which JavaScript keeps between pushes. */
export const STATE_LENGTH = 32;

/** The most atoms in a template that the scanner hashes by itself. */
export const UNROLLED_ATOMS = 6;

// Byte addresses. Below the first lie the scanner's constants.
export const ATOMS_AT = 4096;
export const STATE_AT = ATOMS_AT + 512;
/** Where each of the four words starts and ends. */
export const SPANS_AT = STATE_AT + 4 * STATE_LENGTH;
export const PAIRS_AT = SPANS_AT + 128;
export const CODES_AT = PAIRS_AT + 1024;
export const KINDS_AT = CODES_AT + 2 * WINDOW_LENGTH;
export const INFOS_AT = KINDS_AT + WINDOW_LENGTH;
export const RECENT_WORDS = 4096;
export const RECENT_AT = INFOS_AT + 4 * 0x10000;
/** The model's tables follow. */
export const MODEL_AT = RECENT_AT + 8 * RECENT_WORDS;

// The bits of a word's entry in the lexicon: how often it is capitalised, starts a sentence, ends one, and has a dot
// inside one.
export const CASE_SHIFT = 0;
export const STARTER_SHIFT = 3;
export const ENDER_SHIFT = 6;
export const DOTTED_SHIFT = 9;

/** How an abbreviation is used: before anything, before a number, or perhaps last in its sentence. */
export const LEADING = 1;
export const NUMERIC = 2;
export const TRAILING = 3;

export const NO_LANGUAGE = 0;
export const ANY_LANGUAGE = 1;
