// Puts the values of a gap's atoms into plain words.

import { GapAtom, MarkAtom, Part, WordAtom } from "../generated/scanner-memory.js";
import { LABEL_ROLES, LabelRole, LineFit, RunCase, Shape, Spacing } from "../text/kernel/atom-values.js";
import { BANG, COLON, COMMA, DOT, ELLIPSIS, QUESTION, SEMICOLON, STOP } from "../text/kernel/classes.js";
import { LEADING, NUMERIC, TRAILING } from "../text/kernel/constants.js";
import { WORD_PARTS } from "../text/kernel/scanner-kernel.js";
import type { Surroundings } from "../text/splitter.js";
import { quoted } from "./verdict.js";

export type Topic = "prev" | "next" | "behind" | "ahead" | "run" | "quote" | "bracket" | "line" | "list";

/** The words for a fact, given the weight that it turned out to have. */
export type Fact = string | ((weight: number) => string);

type Phrases = Readonly<Record<number, string | undefined>>;

const MARKS: Phrases = {
  [DOT]: "A full stop",
  [QUESTION]: "A question mark",
  [BANG]: "An exclamation mark",
  [ELLIPSIS]: "An ellipsis",
  [STOP]: "A sentence mark",
  [COLON]: "A colon",
  [SEMICOLON]: "A semicolon",
  [COMMA]: "A comma",
};

const SPACES: Phrases = {
  [Spacing.none]: "no space",
  [Spacing.single]: "a space",
  [Spacing.double]: "two spaces",
  [Spacing.wide]: "a wide space",
  [Spacing.lineBreak]: "a line break",
};

const SHAPES: readonly (readonly [string, ...Shape[]])[] = [
  ["a word in lower case", Shape.lower, Shape.lowerMixed],
  ["a word with a capital", Shape.capitalised, Shape.upperMixed],
  ["a word in capitals", Shape.capitals],
  ["a single capital", Shape.initial],
  ["a single letter", Shape.letter],
  ["a number", Shape.smallNumber, Shape.number, Shape.year, Shape.compoundNumber, Shape.digitMixed],
  ["a word with dots", Shape.dottedCapitals, Shape.dottedLower, Shape.dottedMixed, Shape.dottedCaseless],
  ["an address or a file name", Shape.address, Shape.domain],
  ["a Roman numeral", Shape.roman],
];
const ORDINARY_SHAPES = [Shape.lower, Shape.capitalised];
const UNSPACED_SHAPES = [Shape.han, Shape.kana, Shape.phrasal];

const shapeName = (shape: Shape): string | undefined => SHAPES.find((row) => row.includes(shape))?.[0];

const ABBREVIATIONS: Phrases = {
  [LEADING]: "is a known abbreviation",
  [NUMERIC]: "is a known abbreviation before numbers",
  [TRAILING]: "is a known abbreviation that may end a sentence",
};

// The levels of a word in the lexicon, from src/train/lexicon.ts. Level 0 means that too little is known.
const LEVELS = { seldom: 2, often: 5, mostlyCapitalised: 6, oftenDotted: 2 };
const howOften = (level: number): string =>
  level <= LEVELS.seldom ? "seldom" : level < LEVELS.often ? "sometimes" : "often";

/**
 * Which way a level points: 1 for a cut, -1 against. The mark and the other words can turn a word's weight round, and
 * "seldom ends a sentence" would then be no reason for it.
 */
const leaningOf = (level: number): number =>
  level === 0 ? 0 : level <= LEVELS.seldom ? -1 : Number(level >= LEVELS.often);

/** By the bins of `wordCountBin` in the scanner. */
const RUN_WORDS = ["1", "2", "3", "4 or 5", "6 to 8", "9 to 12", "13 to 17", "18 to 27", "over 27"];

const RUN_CASES: Phrases = {
  [RunCase.titleCase]: ", with capitals as in a title",
  [RunCase.startsLower]: ", and began in lower case",
};

const LINE_FITS: Phrases = {
  [LineFit.muchRoom]: "The line ends early, as if on purpose",
  [LineFit.someRoom]: "The next word would have fitted on the line",
  [LineFit.full]: "The line is full, as in wrapped text",
};

/** For a word whose weight the model learnt, and about which the lexicon has nothing telling. */
const effectOf = (weight: number): string => `makes a cut ${weight > 0 ? "more" : "less"} likely`;

function prevFact(atoms: Int32Array, word: string, weight: number): string {
  const value = (atom: WordAtom): number => atoms[Part.prev + atom];
  const [listed, shape, ender] = [value(WordAtom.listed), value(WordAtom.shape), value(WordAtom.ender)];
  if (listed > 0) return `${quoted(word)} ${ABBREVIATIONS[listed] ?? "is an abbreviation in another language"}`;
  const hasDot = atoms[Part.trail + MarkAtom.terminal] === DOT;
  const form = ORDINARY_SHAPES.includes(shape) ? undefined : shapeName(shape);
  const facts = [
    form ? `is ${form}` : hasDot && weight > 0 && "is not a listed abbreviation",
    hasDot && weight < 0 && value(WordAtom.dotted) >= LEVELS.oftenDotted
      ? "often has a dot inside a sentence"
      : ender > 0 && leaningOf(ender) * weight >= 0 && `${howOften(ender)} ends a sentence`,
  ];
  return `${quoted(word)} ${facts.filter(Boolean).join(", and ") || `as the last word ${effectOf(weight)}`}`;
}

function nextFact(atoms: Int32Array, word: string, weight: number): string {
  const value = (atom: WordAtom): number => atoms[Part.next + atom];
  const starter = value(WordAtom.starter);
  if (weight < 0 && value(WordAtom.capitalisation) >= LEVELS.mostlyCapitalised)
    return `${quoted(word)} usually has a capital even inside a sentence`;
  const isTelling = starter > 0 && leaningOf(starter) * weight >= 0;
  return `${quoted(word)} ${isTelling ? `${howOften(starter)} starts a sentence` : `as the next word ${effectOf(weight)}`}`;
}

function runFact(atoms: Int32Array): string {
  const run = "text since the last stop or line break";
  // The scanner counts words by their spaces.
  if (UNSPACED_SHAPES.includes(atoms[Part.prev + WordAtom.shape])) return `The ${run}`;
  const words = atoms[GapAtom.runWords];
  if (words === 0) return `The ${run} is one word`;
  return `The ${run} has ${RUN_WORDS[words]} words${RUN_CASES[atoms[GapAtom.runCase]] ?? ""}`;
}

function enclosureFact(name: string, open: number, lead: number): string | undefined {
  if (open > 0) return `The gap is inside ${name}`;
  return lead > 0 ? `The gap comes right after ${name}` : undefined;
}

function listFact(roles: number): string | undefined {
  if (roles >= LABEL_ROLES) return "The mark may belong to the label of a list item";
  return roles === LabelRole.none ? undefined : "The label of a list item may follow";
}

/** What the gap itself looks like, and a fact for each topic on which there is something to say. */
export function factsOf({ atoms, wordAt }: Surroundings): { gap: string; facts: Partial<Record<Topic, Fact>> } {
  const [prev2, prev, next, next2] = WORD_PARTS.map(wordAt);
  const following = next === undefined ? "code" : shapeName(atoms[Part.next + WordAtom.shape]);
  const isLineEnd = atoms[GapAtom.white] === Spacing.lineBreak;
  return {
    gap: `${MARKS[atoms[Part.trail + MarkAtom.terminal]] ?? "No sentence mark"} and ${SPACES[atoms[GapAtom.white]]}${following ? `, then ${following}` : ""}`,
    facts: {
      prev:
        prev === undefined
          ? "Code stands before the gap"
          : prev
            ? (weight) => prevFact(atoms, prev, weight)
            : undefined,
      next: next ? (weight) => nextFact(atoms, next, weight) : undefined,
      behind: prev2 ? `The words further back, such as ${quoted(prev2)}` : undefined,
      ahead: next2 ? `The words further on, such as ${quoted(next2)}` : undefined,
      run: runFact(atoms),
      quote: enclosureFact("a quotation", atoms[GapAtom.quote], atoms[GapAtom.quoteLead]),
      bracket: enclosureFact("brackets", atoms[GapAtom.bracket], atoms[GapAtom.bracketLead]),
      line: isLineEnd ? (LINE_FITS[atoms[GapAtom.lineFit]] ?? "The length and indent of the line") : undefined,
      list: listFact(atoms[GapAtom.list]),
    },
  };
}
