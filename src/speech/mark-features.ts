// What the mark model reads. It is shipped and never saved by users, so these atoms may change with it.

import { endsInClauseMark, endsInQuestion, endsInTerminal } from "../language/marks.js";
import { clampTo, hashText, rank } from "../learn/math.js";
import { createRows, type Rows, SIDE_TASKS } from "../learn/rows.js";
import { Templates } from "../model/templates.js";
import { SIDE } from "./labels.js";
import type { Scores } from "./model.js";
import { givenText } from "./spelling.js";
import { coreOf } from "./units.js";
import { measuredPause, type Word } from "./words.js";

/** The marks that are there are the ones that were meant, though some may be missing; or they may be wrong, too. */
export type Trust = "meant" | "fallible";

/** All that is known of each word and the gap after it. */
export interface MarkEvidence {
  readonly words: readonly Word[];
  /** What the speech model made of the words without their marks and capitals. */
  readonly speech: Scores;
  /** What `readMarks` gave. */
  readonly written: Float32Array;
  /** 1 where a caption or a line ends. */
  readonly breaks?: Uint8Array;
  readonly trust: Trust;
}

function markOf(text: string): string {
  if (/(\.\.|…)\W{0,3}$/.test(text.slice(-8))) return "ellipsis";
  if (endsInTerminal(text)) return endsInQuestion(text) ? "question" : text.endsWith(";") ? "clause" : "stop";
  if (endsInClauseMark(text)) return /[,，、،]$/.test(text) ? "comma" : "clause";
  return /[\p{L}\p{M}\p{N}%]$/u.test(text.slice(-2)) ? "none" : "other";
}

function caseOf(text: string): string {
  const core = coreOf(text);
  if (/^\p{Ll}/u.test(core)) return "lower";
  if (!/^\p{Lu}/u.test(core)) return "none";
  return core.length > 1 && !/\p{Ll}/u.test(core) ? "upper" : "capital";
}

const END_CUTS = [-7, -6, -5, -4, -3.2, -2.4, -1.6, -0.8, 0, 0.8, 1.6, 2.4, 3.2, 4];
const SIDE_CUTS = [-4, -2.5, -1, 0.5, 2];

/** 0 stands for a measure that is missing, as the side tasks of a model without a network are. */
const binOf = (cuts: readonly number[], value: number): number => (Number.isFinite(value) ? 1 + rank(cuts, value) : 0);

const ATOMS: Record<string, (evidence: MarkEvidence, i: number) => number> = {
  trust: ({ trust }) => hashText(trust),
  mark: ({ words }, i) => hashText(markOf(givenText(words[i]))),
  case: ({ words }, i) => hashText(caseOf(givenText(words[i]))),
  nextCase: ({ words }, i) => (i + 1 < words.length ? hashText(caseOf(givenText(words[i + 1]))) : 0),
  written: ({ written }, i) => binOf([-4, -2, -1, 0, 1, 2, 4, 6], written[i]),
  break: ({ breaks }, i) => (breaks ? 1 + breaks[i] : 0),
  pause: ({ words }, i) => (i + 1 < words.length ? binOf([0.05, 0.25, 0.6], measuredPause(words[i], words[i + 1])) : 0),
  end: ({ speech }, i) => binOf(END_CUTS, speech.logOdds[i]),
  roughEnd: ({ speech }, i) => binOf([-4, -2, 0], speech.logOdds[i]),
  comma: ({ speech }, i) => binOf(SIDE_CUTS, speech.side[i * SIDE_TASKS + SIDE.comma]),
  capital: ({ speech }, i) => binOf(SIDE_CUTS, speech.side[i * SIDE_TASKS + SIDE.capital]),
  nextCapital: ({ speech }, i) => binOf(SIDE_CUTS, speech.side[(i + 1) * SIDE_TASKS + SIDE.capital]),
};
const ATOM_NAMES = Object.keys(ATOMS);

export const MARK_TEMPLATES: readonly string[] = [
  "trust+mark+nextCase",
  "trust+mark+roughEnd",
  "trust+mark+pause",
  "trust+written",
  "end",
  "mark+comma",
  "case+capital",
  "nextCase+nextCapital",
  "break+roughEnd",
];

/** The furthest from 0 that the log-odds which the mark model corrects may lie. */
const MOST_PRIOR = 9;

/** The log-odds that the mark model corrects: the text model's at a mark that is meant. */
export const markPriors = ({ speech, written, trust }: MarkEvidence): Float32Array =>
  written.map((own, i) => clampTo(MOST_PRIOR, trust === "meant" && !Number.isNaN(own) ? own : speech.logOdds[i]));

/** A row for each word, from `first` on. */
export function markRows(evidence: MarkEvidence, names: readonly string[], first = 0): Rows {
  const templates = new Templates(names, (atom) => ATOM_NAMES.indexOf(atom));
  const readers = Object.values(ATOMS);
  const rows = createRows(evidence.words.length - first, names.length, 0);
  const atoms = new Int32Array(readers.length);
  for (let row = 0; row < rows.count; row++) {
    for (let k = 0; k < readers.length; k++) atoms[k] = readers[k](evidence, first + row);
    templates.hash(atoms, rows.ids, row * rows.idWidth);
  }
  return rows;
}
