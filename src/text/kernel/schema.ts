import { CLASS_PAIRS, CLASSES, FAR, LEVEL_PAIRS, NEAR, RECENT_WORDS, WIDE, WINDOW_LENGTH } from "./constants.js";

// The one description of the memory that JavaScript shares with the scanner in kernels/. From it, the build generates
// offsets and names for both languages, the scanner's size checks, and the table in docs/features.md.
// Rows may come in any order. Saved models depend only on an atom's name and its values.

/** A fact about a gap, from which features are made. */
export interface Atom {
  /** As templates spell it. */
  readonly name: string;
  /** Its name in code, where that is not `name` in camel case. */
  readonly identifier?: string;
  readonly meaning: string;
  /** The look at a gap that fills it, if that is not the first and cheapest. */
  readonly reach?: number;
  /** Filled by JavaScript, so the scanner cannot run a stage that uses it. */
  readonly hosted?: boolean;
}

/** The text around a gap, in reading order. The gap lies between `trail` and `lead`. */
export const PARTS: readonly { name: string; holds: "word" | "marks"; reach?: number }[] = [
  { name: "earlier", holds: "marks", reach: FAR },
  { name: "prev2", holds: "word", reach: FAR },
  { name: "before", holds: "marks", reach: FAR },
  { name: "prev", holds: "word" },
  { name: "trail", holds: "marks" },
  { name: "lead", holds: "marks" },
  { name: "next", holds: "word" },
  { name: "after", holds: "marks" },
  { name: "next2", holds: "word", reach: FAR },
  { name: "later", holds: "marks", reach: FAR },
];

/** Each word has these, as in `prev.shape`. */
export const WORD_ATOMS: readonly Atom[] = [
  {
    name: "word",
    meaning:
      "The word in lower case, with every digit read as the same one. Two characters count as a word in Chinese, and six in Thai.",
  },
  {
    name: "shape",
    meaning: "Whether it is capitalised, an initial, a number, a dotted acronym, an address and so on.",
  },
  { name: "length", meaning: "Its length, and whether it has a vowel." },
  { name: "script", meaning: "The Unicode block of its first character." },
  {
    name: "case",
    identifier: "capitalisation",
    meaning: "How often the lexicon saw it capitalised inside a sentence.",
  },
  { name: "starter", meaning: "How often the lexicon saw it start a sentence." },
  { name: "ender", meaning: "How often the lexicon saw it end a sentence." },
  { name: "dotted", meaning: "How often the lexicon saw a dot after it inside a sentence." },
  { name: "name", meaning: "Whether the lexicon mostly saw it beside another capitalised word, as part of a name." },
  {
    name: "listed",
    meaning:
      "Whether it is a listed abbreviation, in this language or another, and whether it is of the kind that never ends a sentence, that stands before a number or that may end one.",
  },
  { name: "label", meaning: "The number that it stands for, if it could label a list item, as `3` or `c` could." },
  { name: "prefix", reach: FAR, meaning: "Its first three characters." },
  { name: "suffix", reach: FAR, meaning: "Its last three characters." },
  { name: "opening", reach: FAR, meaning: "Its first two characters." },
  { name: "ending", reach: FAR, meaning: "Its last two characters." },
  { name: "tag", reach: FAR, hosted: true, meaning: "Its part of speech, in a model that has a tagger." },
];

/** Each run of marks has these, as in `trail.terminal`. */
export const MARK_ATOMS: readonly Atom[] = [
  { name: "marks", meaning: "The classes of all the marks, in order." },
  {
    name: "terminal",
    meaning: "The class of the last terminal or comma among the marks, or else that of a colon or semicolon.",
  },
  { name: "edge", meaning: "The mark that is nearest to the gap in `trail` and `lead`, and the last one elsewhere." },
];

export const GAP_ATOMS: readonly Atom[] = [
  {
    name: "space",
    meaning: "The white space in the gap: none, one space, two, a wide one, a line break or an indented one.",
  },
  { name: "white", meaning: "The white space in the gap, with all line breaks counted as one kind." },
  { name: "doubled", meaning: "Whether the mark before the gap comes twice, as the hyphens of a typed dash do." },
  {
    name: "added",
    meaning: "Whether the gap is scored only because sentences end at gaps of its kind in a user's training data.",
  },
  { name: "quote", meaning: "Whether a quotation is open, and how far back it began." },
  {
    name: "quote.lead",
    meaning: "What stood before the latest quotation, and whether that is still open or has just closed.",
  },
  { name: "quote.word", reach: WIDE, meaning: "The word before that quotation." },
  { name: "quote.mark", reach: WIDE, meaning: "The mark that opened that quotation." },
  {
    name: "quote.shape",
    reach: WIDE,
    meaning: "The number of words in that quotation so far, and whether most are capitalised.",
  },
  { name: "bracket", meaning: "Whether a bracket or a tag is open, and how far back it began." },
  {
    name: "bracket.lead",
    meaning: "What stood before the latest bracket, and whether that is still open or has just closed.",
  },
  { name: "ahead.shapes", reach: WIDE, meaning: "The class of the first character of each of the next four words." },
  {
    name: "ahead.pause",
    reach: WIDE,
    meaning: "The first terminal or comma in the next four words, and which word it follows.",
  },
  {
    name: "ahead.closing",
    reach: WIDE,
    meaning:
      "Whether a quotation or bracket closes in the next four words, and whether a word, a comma or a terminal comes just before.",
  },
  {
    name: "ahead.word",
    reach: WIDE,
    meaning:
      "The first of the next four words that has no capital and follows no possessive name. It is often a verb, as in “Ada's father said”.",
  },
  { name: "ahead.ending", reach: WIDE, meaning: "That word's last two characters." },
  {
    name: "ahead.place",
    reach: WIDE,
    meaning: "How far that word is from the gap, and any terminal or comma after it.",
  },
  { name: "ahead.third", reach: WIDE, meaning: "The third word after the gap." },
  { name: "behind.shapes", reach: WIDE, meaning: "The class of the first character of each of the last four words." },
  { name: "behind.third", reach: WIDE, meaning: "The third word before the gap." },
  { name: "list", meaning: "Whether the word on either side opens or continues the numbering of a list." },
  { name: "run.words", meaning: "The number of words in the run." },
  { name: "run.opener", meaning: "What began the run: a paragraph, a line, a terminal or a list label." },
  { name: "run.case", meaning: "Whether the run began in lower case, or else how many of its words are capitalised." },
  { name: "run.commas", meaning: "Whether the run has a comma." },
  { name: "run.word", reach: FAR, meaning: "The run's first word, if that lies within 160 characters." },
  { name: "line.length", meaning: "At a line break, the length of the line." },
  { name: "line.fit", meaning: "At a line break, whether the next word would have fitted on the line." },
  { name: "line.indent", meaning: "At a line break, whether the next line is indented more, less or equally." },
  { name: "line.opener", meaning: "The class of the line's first character." },
  { name: "line.before", meaning: "How the line before this one ended." },
  {
    name: "habit",
    identifier: "documentCasing",
    meaning: "Whether one of the last two runs began in lower case.",
  },
  { name: "phrase", meaning: "The distance from the previous gap." },
  { name: "language", meaning: "The language that the caller named." },
  { name: "prior", meaning: "How likely the model's earlier stages found a sentence end here." },
];

/** Every atom under its full name, in the order in which they lie in memory. */
export const ALL_ATOMS: readonly Atom[] = [
  ...PARTS.flatMap((part) =>
    (part.holds === "word" ? WORD_ATOMS : MARK_ATOMS).map((atom) => ({
      ...atom,
      name: `${part.name}.${atom.name}`,
      reach: part.reach ?? atom.reach ?? NEAR,
    })),
  ),
  ...GAP_ATOMS,
];

export const FIELD_BYTES = { f64: 8, i32: 4, u32: 4, usize: 4 } as const;
export type FieldType = keyof typeof FIELD_BYTES;

/** Records that both sides read or write, field by field. */
export const STRUCTS: Readonly<Record<string, Readonly<Record<string, FieldType>>>> = {
  /** A stage that is one table of weights. The scanner runs these without JavaScript. */
  LinearStage: {
    unit: "f64",
    bias: "f64",
    slope: "f64",
    intercept: "f64",
    carry: "f64",
    within: "f64",
    table: "usize",
    tableLength: "u32",
    /** The upper half of a number's product with this, shifted right, is its quotient by the table's length. */
    reciprocal: "u32",
    reciprocalShift: "i32",
    /** Where the templates lie; see kernels/scanner/weights.ts. */
    program: "usize",
    programEnd: "usize",
    scratch: "usize",
    reach: "i32",
    skipsAdded: "i32",
    readsPrior: "i32",
    /** The address of the next stage, or 0. */
    following: "usize",
  },
  /** Where the four words around the current gap start and end in the window. */
  WordSpans: {
    prev2From: "i32",
    prev2To: "i32",
    prevFrom: "i32",
    prevTo: "i32",
    nextFrom: "i32",
    nextTo: "i32",
    next2From: "i32",
    next2To: "i32",
  },
};

export interface Region {
  /** It gives the constants `NAME_AT` and `NAME_BYTES`. */
  readonly name: string;
  readonly bytes: number;
  /** The scanner's own class that lies there, and its file. The build fails if the class outgrows `bytes`. */
  readonly holds?: { readonly type: string; readonly file: string };
}

const UTF16_UNITS = 0x10000;
const ASCII_CHARACTERS = 0x80;

/** The scanner's memory, from address 0. The model's tables follow, at `MODEL_AT`. */
export const REGIONS: readonly Region[] = [
  /** Whatever constant data the compiler emits. */
  { name: "STATIC_DATA", bytes: 4096 },
  { name: "ATOMS", bytes: Int32Array.BYTES_PER_ELEMENT * ALL_ATOMS.length },
  /** JavaScript keeps a copy of these three between pushes. */
  { name: "HISTORY", bytes: 128, holds: { type: "History", file: "history" } },
  { name: "QUOTATION", bytes: 16, holds: { type: "Enclosure", file: "enclosure" } },
  { name: "BRACKET", bytes: 16 },
  { name: "GAP", bytes: 128, holds: { type: "Gap", file: "gap" } },
  /** The model's gate, and what follows from it for the scanner's fast loop. */
  { name: "SPACED", bytes: CLASS_PAIRS },
  { name: "AFTER_TERMINAL", bytes: CLASS_PAIRS },
  { name: "JOINED", bytes: CLASS_PAIRS },
  { name: "WORD_LEVELS", bytes: LEVEL_PAIRS },
  { name: "PASSES_BEFORE", bytes: CLASSES },
  { name: "PASSES_AFTER", bytes: CLASSES },
  /** The window of text, and the class of each of its characters. */
  { name: "CODES", bytes: Uint16Array.BYTES_PER_ELEMENT * WINDOW_LENGTH },
  { name: "KINDS", bytes: WINDOW_LENGTH },
  /** The info of each UTF-16 unit that has been seen; see classes.ts. */
  { name: "INFOS", bytes: Int32Array.BYTES_PER_ELEMENT * UTF16_UNITS },
  { name: "ASCII", bytes: ASCII_CHARACTERS },
  /** A cache of the lexicon: pairs of a word's hash and its statistics. */
  { name: "RECENT", bytes: 2 * Int32Array.BYTES_PER_ELEMENT * RECENT_WORDS },
];
