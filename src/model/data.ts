import type { Combination } from "../combine/combine.js";
import type { ClassifierData } from "../learn/learners.js";
import type { WeightTable } from "../learn/packed-table.js";
import type { Calibration } from "../learn/regression.js";
import type { NgramData } from "../lm/ngrams.js";

// What a model file holds. docs/model-format.md says how it is laid out and what may never change.

export interface Member {
  readonly classifier: ClassifierData;
  readonly calibration: Calibration;
}

export interface HiddenEventData {
  readonly ngrams: NgramData;
  /** The power to which the classifiers' likelihood ratio is raised. */
  readonly weight: number;
  /** Log-odds of a boundary before any evidence. */
  readonly prior: number;
  readonly calibration: Calibration;
}

export interface FeatureSet {
  /** Discrete features: atoms joined by "+". */
  readonly templates: readonly string[];
  /** Continuous features. */
  readonly values: readonly string[];
}

export interface StageScope {
  /** Runs only where the log-odds so far are closer to 0 than this. */
  readonly within?: number;
  /** The weight with which the log-odds so far are added to its own. Without it, they are replaced. */
  readonly carry?: number;
  /** Text: it was trained before the gate had added gaps, and does not score them. */
  readonly skipsAdded?: boolean;
  readonly needsAudio?: boolean;
  /** Speech: runs only where some word has a time. */
  readonly needsTimes?: boolean;
}

export interface StageData extends FeatureSet, StageScope {
  readonly members: readonly Member[];
  readonly combination: Combination;
  readonly calibration: Calibration;
  readonly hiddenEvents?: HiddenEventData;
}

export interface TaggerData extends WeightTable {
  readonly tags: readonly string[];
}

/**
 * Which gaps within a line a text model scores. The first three tables have a cell for each pair of character classes,
 * which holds some of the conditions in src/text/kernel/conditions.ts.
 */
export interface GateData {
  /** By the characters on each side of white space. */
  readonly spaced: Int8Array;
  /** By a terminal, and the character that follows it and its closing marks with no space. */
  readonly afterTerminal: Int8Array;
  /** By any two characters with no space between. */
  readonly joined: Int8Array;
  /** By the next word's `case` and `starter` levels: a bit for each `ender` level that the word before may have. */
  readonly wordLevels: Int8Array;
}

export interface ModelData {
  readonly kind: "text" | "speech";
  /** A BCP 47 tag; "und" for a model that serves any language. */
  readonly language: string;
  readonly trainingHash: string;
  /** The thresholds that gave the best F1, which is the default, and the best NIST error on dev. */
  readonly thresholds: { readonly f1: number; readonly nist: number };
  /** Speech: the default threshold after a word that has no times, where it differs. */
  readonly untimedThreshold?: number;
  readonly stages: readonly StageData[];
  readonly tagger?: TaggerData;
  /** Text: what is known about words, as a packed table. */
  readonly lexicon?: Int32Array;
  /** Text: format 1 has none. */
  readonly gate?: GateData;
  /** Text: the `>` of quoted mail is indentation, and a sentence may go on across a form feed. */
  readonly readsLayout?: boolean;
  /** Speech: each kana is read as a unit. */
  readonly splitsKana?: boolean;
  /** Speech: the spelling of words that are nearly always capitalised, parted by spaces. */
  readonly spellings?: string;
  /** Speech: the probabilities above which a comma and a question mark are restored. */
  readonly markThresholds?: { readonly comma: number; readonly question: number };
}
