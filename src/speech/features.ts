import { badOption } from "../errors.js";
import { clampTo, hashText, rank } from "../learn/math.js";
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
  /** The tokens, folded. */
  forms?: readonly string[];
  tags?: readonly string[];
  prosody?: Prosody;
  /** Log-odds from the stages so far. */
  prior?: Float32Array;
  /** Their log-odds for the side tasks. */
  side?: Float32Array;
}

export function gatherEvidence(words: readonly Word[], open = false, reading?: Reading): Evidence {
  const units = toUnits(words, reading);
  const turn = Int32Array.from(units.owners, (owner, i) => {
    const [speaker, next] = [words[owner].speaker, words[units.owners[i + 1]]?.speaker];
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

const binned = (values: Float32Array | undefined, cuts: readonly number[]): Int32Array =>
  Int32Array.from(values ?? [], (value) => (Number.isNaN(value) ? 0 : 1 + rank(cuts, value)));
const hashed = (texts: readonly string[] = [], part = (text: string): string => text): Int32Array =>
  new Int32Array(texts.length).map((_, i) => hashText(part(texts[i])));
/** A duration that runs to the next start is another measure, so it gets other bins. */
const byEnding = (bins: Int32Array, { style }: Evidence): Int32Array =>
  bins.map((bin, i) => (style[i] === TimeStyle.startsOnly ? -bin : bin));

type Atom = (evidence: Evidence) => Int32Array;

function ofForms(part?: (form: string) => string): Atom {
  return (evidence) => {
    evidence.forms ??= evidence.tokens.map(foldedForm);
    return hashed(evidence.forms, part);
  };
}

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
  size: ({ tokens }) => binned(Float32Array.from(tokens, speakingTime), [0.2, 0.3, 0.45, 0.65]),
  style: ({ style }) => style,
  turn: ({ turn }) => turn,
  edge: ({ turn, open }) =>
    turn.map((_, i) => (i === 0 ? Edge.first : 0) + (i === turn.length - 1 && !open ? Edge.last : 0)),
  prior: ({ prior }) => binned(prior, [-6, -4.5, -3, -2, -1, 0, 1, 2, 3]),
  comma: ({ side }) =>
    binned(
      side?.filter((_, at) => at % SIDE_TASKS === SIDE.comma),
      [-4, -2.5, -1, 0, 1.5],
    ),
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

/** An atom beyond either end of the speech. */
const OUTSIDE = -99;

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

  constructor(private readonly set: FeatureSet) {
    const references = [...new Set(set.templates.flatMap(atomsOf))];
    this.atoms = references.map((reference) => parse(reference, ATOMS));
    this.values = set.values.map((reference) => parse(reference, VALUES));
    this.templates = new Templates(set.templates, (reference) => references.indexOf(reference));
  }

  extract(evidence: Evidence): Rows {
    const count = evidence.tokens.length;
    const rows = createRows(count, this.set.templates.length, this.values.length);
    const computed = new Map(
      [...new Set(this.atoms.map(({ name }) => name))].map((name) => [name, ATOMS[name](evidence)]),
    );
    const columns = this.atoms.map(({ name }) => computed.get(name) as Int32Array);
    const window = new Int32Array(columns.length);
    for (let row = 0; row < count; row++) {
      for (let k = 0; k < window.length; k++) {
        const at = row + this.atoms[k].offset;
        window[k] = at >= 0 && at < columns[k].length ? columns[k][at] : OUTSIDE;
      }
      this.templates.hash(window, rows.ids, row * rows.idWidth);
    }
    this.values.forEach(({ name, offset }, k) => {
      const column = VALUES[name](evidence) ?? [];
      for (let row = 0; row < count; row++) rows.values[row * rows.valueWidth + k] = column[row + offset] ?? Number.NaN;
    });
    return rows;
  }
}
