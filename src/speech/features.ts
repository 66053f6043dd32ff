import { badOption } from "../errors.js";
import { binOf } from "../learn/columns.js";
import { clampTo, hashText } from "../learn/math.js";
import { createRows, type Rows, SIDE_TASKS } from "../learn/rows.js";
import type { FeatureSet } from "../model/data.js";
import { atomsOf, Templates } from "../model/templates.js";
import { SIDE } from "./labels.js";
import { PROSODY_NAMES, type Prosody } from "./prosody.js";
import { measureOverrun, measureTiming, TimeStyle, type Timing } from "./timing.js";
import { type Reading, speakingTime, toUnits, type Units } from "./units.js";
import { endingOf, foldedForm, openingOf } from "./word-forms.js";
import type { Word } from "./words.js";

const Turn = { unknown: 0, continues: 1, changes: 2 } as const;
/** The `edge` atom is the sum of those that hold. */
const Edge = { first: 1, last: 2 } as const;

/** Everything known about one stretch of speech, unit by unit. */
export interface Evidence extends Units, Timing {
  /** A `Turn`. */
  readonly turn: Int32Array;
  /** More words are still to come. */
  readonly open?: boolean;
  /** The tokens, folded as they are needed. */
  forms?: string[];
  tags?: readonly string[];
  prosody?: Prosody;
  /** Log-odds from the stages so far. */
  prior?: Float32Array;
  /** Their log-odds for the side tasks. */
  side?: Float32Array;
}

export function gatherEvidence(words: readonly Word[], open = false, reading?: Reading): Evidence {
  const units = toUnits(words, reading);
  const turn = new Int32Array(units.owners.length).map((_, i) => {
    const { speaker } = words[units.owners[i]];
    const next = i + 1 < units.owners.length ? words[units.owners[i + 1]].speaker : undefined;
    return speaker == null || next == null ? Turn.unknown : speaker === next ? Turn.continues : Turn.changes;
  });
  return { ...units, ...measureTiming(units), turn, open };
}

const PAUSES = [
  0.005, 0.025, 0.055, 0.095, 0.145, 0.205, 0.275, 0.355, 0.445, 0.545, 0.665, 0.815, 1.005, 1.305, 1.805, 3, 6,
];
const DURATIONS = [
  0.045, 0.085, 0.125, 0.165, 0.215, 0.275, 0.345, 0.425, 0.515, 0.625, 0.755, 0.915, 1.15, 1.5, 2.2, 4,
];
const LENGTHENINGS = [-0.25, -0.16, -0.1, -0.05, -0.015, 0.02, 0.06, 0.11, 0.17, 0.25, 0.35, 0.5, 0.7, 1, 1.5, 2.5];

/** An atom's value at each unit. It is asked only for the units that the rows read. */
type Column = (unit: number) => number;
type Atom = (evidence: Evidence) => Column;

/** An atom beyond either end of the speech, or one that the evidence lacks. */
const OUTSIDE = -99;

const binned = (values: Float32Array | undefined, cuts: readonly number[]): Column =>
  values ? (unit) => binOf(cuts, values[unit]) : () => OUTSIDE;
const hashed = (texts: readonly string[] | undefined, part = (text: string): string => text): Column =>
  texts ? (unit) => hashText(part(texts[unit])) : () => OUTSIDE;
/** A duration that runs to the next start is another measure, so it gets other bins. */
const byEnding =
  (bins: Column, { style }: Evidence): Column =>
  (unit) =>
    style[unit] === TimeStyle.startsOnly ? -bins(unit) : bins(unit);

function ofForms(part = (form: string): string => form): Atom {
  return (evidence) => {
    evidence.forms ??= new Array(evidence.tokens.length);
    const { forms, tokens } = evidence;
    return (unit) => {
      forms[unit] ??= foldedForm(tokens[unit]);
      return hashText(part(forms[unit]));
    };
  };
}

const SIZES = [0.2, 0.3, 0.45, 0.65];
const COMMA_LOG_ODDS = [-4, -2.5, -1, 0, 1.5];

const ATOMS: Record<string, Atom> = {
  word: ({ tokens }) => hashed(tokens),
  suffix: ({ tokens }) => hashed(tokens, (token) => token.slice(-3)),
  prefix: ({ tokens }) => hashed(tokens, (token) => token.slice(0, 3)),
  form: ofForms(),
  ending1: ofForms((form) => endingOf(form, 1)),
  ending2: ofForms((form) => endingOf(form, 2)),
  ending3: ofForms((form) => endingOf(form, 3)),
  ending4: ofForms((form) => endingOf(form, 4)),
  opening2: ofForms((form) => openingOf(form, 2)),
  opening4: ofForms((form) => openingOf(form, 4)),
  tag: ({ tags }) => hashed(tags),
  pause: ({ pause }) => binned(pause, PAUSES),
  roughPause: ({ pause }) => binned(pause, [0.025, 0.205, 0.505, 1.005]),
  relativePause: ({ relativePause }) => binned(relativePause, [0.05, 0.3, 0.55, 0.8, 1.1, 1.5, 2.2]),
  duration: (evidence) => byEnding(binned(evidence.duration, DURATIONS), evidence),
  lengthening: (evidence) => byEnding(binned(evidence.lengthening, LENGTHENINGS), evidence),
  overrun: (evidence) => byEnding(binned(measureOverrun(evidence), LENGTHENINGS), evidence),
  size:
    ({ tokens }) =>
    (unit) =>
      binOf(SIZES, Math.fround(speakingTime(tokens[unit]))),
  style:
    ({ style }) =>
    (unit) =>
      style[unit],
  turn:
    ({ turn }) =>
    (unit) =>
      turn[unit],
  edge:
    ({ turn, open }) =>
    (unit) =>
      (unit === 0 ? Edge.first : 0) + (unit === turn.length - 1 && !open ? Edge.last : 0),
  prior: ({ prior }) => binned(prior, [-6, -4.5, -3, -2, -1, 0, 1, 2, 3]),
  comma: ({ side }) => (side ? (unit) => binOf(COMMA_LOG_ODDS, side[unit * SIDE_TASKS + SIDE.comma]) : () => OUTSIDE),
};

const VALUES: Record<string, (evidence: Evidence) => ArrayLike<number> | undefined> = {
  // A logarithm keeps a minute's silence from swamping the SVM's standardisation.
  pause: ({ pause }) => pause.map((seconds) => Math.log1p(10 * Math.min(seconds, 10))),
  duration: ({ duration }) => duration.map((seconds) => Math.min(seconds, 2)),
  lengthening: ({ lengthening }) => lengthening.map((seconds) => Math.min(seconds, 1.5)),
  relativePause: ({ relativePause }) => relativePause.map((ratio) => Math.min(ratio, 5)),
  prior: ({ prior }) => prior?.map((logOdds) => clampTo(8, logOdds)),
  ...Object.fromEntries(PROSODY_NAMES.map((name) => [name, ({ prosody }: Evidence) => prosody?.[name]])),
};

/** `word[0]` is the word before the gap and `word[1]` the one after; `pause[0]` is the gap's own pause. */
function parse(reference: string, known: object): { name: string; offset: number } {
  const [, name, offset] = /^(\w+)\[(-?\d)\]$/.exec(reference) ?? [];
  if (!Object.hasOwn(known, name))
    throw badOption(
      `unknown speech feature "${reference}"; use NAME[OFFSET] with one of ${Object.keys(known).join(", ")}`,
    );
  return { name, offset: Number(offset) };
}

/** Turns evidence into rows, one a unit. */
export class SpeechFeatures {
  private readonly atoms: { name: string; offset: number }[];
  private readonly values: { name: string; offset: number }[];
  private readonly templates: Templates;
  /** The atoms' names, each once, and their furthest offset. */
  private readonly names: string[];
  private readonly reach: number;

  constructor(private readonly set: FeatureSet) {
    const references = [...new Set(set.templates.flatMap(atomsOf))];
    this.atoms = references.map((reference) => parse(reference, ATOMS));
    this.names = [...new Set(this.atoms.map(({ name }) => name))];
    this.reach = Math.max(0, ...this.atoms.map(({ offset }) => Math.abs(offset)));
    this.values = set.values.map((reference) => parse(reference, VALUES));
    this.templates = new Templates(set.templates, (reference) => references.indexOf(reference));
  }

  /** Leaves out the units before `first`. */
  extract(evidence: Evidence, first = 0): Rows {
    const { atoms, reach } = this;
    const { length } = evidence.tokens;
    const count = length - first;
    const rows = createRows(count, this.set.templates.length, this.values.length);
    const span = count + 2 * reach;
    const columns = new Int32Array(this.names.length * span).fill(OUTSIDE);
    this.names.forEach((name, k) => {
      const column = ATOMS[name](evidence);
      for (let unit = Math.max(0, first - reach); unit < length; unit++)
        columns[k * span + reach + unit - first] = column(unit);
    });
    const starts = atoms.map(({ name, offset }) => this.names.indexOf(name) * span + reach + offset);
    const window = new Int32Array(atoms.length);
    for (let row = 0; row < count; row++) {
      for (let k = 0; k < window.length; k++) window[k] = columns[starts[k] + row];
      this.templates.hash(window, rows.ids, row * rows.idWidth);
    }
    this.values.forEach(({ name, offset }, k) => {
      const column = VALUES[name](evidence) ?? [];
      for (let row = 0; row < count; row++)
        rows.values[row * rows.valueWidth + k] = column[first + row + offset] ?? Number.NaN;
    });
    return rows;
  }
}
