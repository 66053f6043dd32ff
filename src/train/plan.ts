import type { Rule } from "../combine/combine.js";
import { badOption } from "../errors.js";
import type { Learner } from "../learn/classifier.js";
import type { Examples } from "../learn/rows.js";
import type { FeatureSet } from "../model/data.js";
import { NETWORK_INPUTS } from "../speech/feature-sets.js";
import type { Kind } from "./split-data.js";
import { type Candidate, calibrateMember, type LearnerOptions, TRAINERS } from "./stage.js";

export interface Progress {
  readonly step: string;
  /** The share of that step that is done, from 0 to 1. */
  readonly done: number;
}

/** What a training run is to do. */
export interface TrainingPlan {
  readonly set: FeatureSet;
  readonly learners: readonly Learner[];
  readonly rule?: Rule;
  readonly seed: number;
  readonly report: (step: string) => (done: number) => void;
}

export function featureSetNamed(choice: string | FeatureSet, named: Readonly<Record<string, FeatureSet>>): FeatureSet {
  if (typeof choice !== "string") return choice;
  if (!Object.hasOwn(named, choice.toLowerCase()))
    throw badOption(`features must be one of ${Object.keys(named).join(", ")}, not "${choice}"`);
  return named[choice.toLowerCase()];
}

/** Settings by the medium and the amount of data. */
function optionsFor(learner: Learner, kind: Kind, { set, seed }: TrainingPlan, rows: number): LearnerOptions {
  if (learner === "maxent") return { variance: kind === "text" ? 0.5 : 0.2, minCount: rows < 20_000 ? 1 : 2 };
  if (learner === "boost")
    return { rounds: Math.min(1500, 100 + Math.round(3 * Math.sqrt(rows))), minCount: rows < 20_000 ? 2 : 5 };
  if (learner !== "network") return { seed };
  const epochs = Math.max(4, Math.min(12, Math.round(600_000 / rows)));
  if (kind === "text")
    return { seed, epochs, sequential: false, embedding: 32, layers: [32], maxVocabulary: 2000, embeddingRate: 0.05 };
  // Given its own inputs, or at least the words, the network finds wider contexts by itself.
  const own = set.templates.flatMap((name, k) =>
    NETWORK_INPUTS.includes(name) || /^(tag|turn)\[0\]$|^word\[0\]\+roughPause\[0\]$/.test(name) ? [k] : [],
  );
  const large = rows > 2_000_000;
  return {
    seed,
    epochs,
    inputs: own.length > 0 ? own : undefined,
    embedding: large ? 64 : 48,
    layers: large ? [64, 48] : [48],
    dropout: 0.2,
    idDropout: 0.12,
    minCount: 4,
  };
}

export function trainMembers(kind: Kind, plan: TrainingPlan, train: Examples, dev: Examples): Candidate[] {
  return plan.learners.map((learner) =>
    calibrateMember(TRAINERS[learner](train, optionsFor(learner, kind, plan, train.count), plan.report(learner)), dev),
  );
}
