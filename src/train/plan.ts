import type { Rule } from "../combine/combine.js";
import { badOption } from "../errors.js";
import type { Learner } from "../learn/learners.js";
import { learnerNamed } from "../learn/learners.js";
import type { TrainingHost } from "../learn/network/host.js";
import type { Examples } from "../learn/rows.js";
import type { FeatureSet } from "../model/data.js";
import { NETWORK_INPUTS } from "../speech/feature-sets.js";
import type { Kind } from "./split-data.js";
import { type Candidate, calibrateMember } from "./stage.js";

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
  readonly host?: TrainingHost;
  readonly report: (step: string) => (done: number) => void;
}

export function featureSetNamed(choice: string | FeatureSet, named: Readonly<Record<string, FeatureSet>>): FeatureSet {
  if (typeof choice !== "string") return choice;
  if (!Object.hasOwn(named, choice.toLowerCase()))
    throw badOption(`features must be one of ${Object.keys(named).join(", ")}, not "${choice}"`);
  return named[choice.toLowerCase()];
}

/** Given the network's own inputs, or at least the words, a learner that sees neighbouring rows finds the rest. */
function sequenceInputsOf({ templates }: FeatureSet): number[] | undefined {
  const enough = [...NETWORK_INPUTS, "tag[0]", "turn[0]", "word[0]+roughPause[0]"];
  const inputs = templates.flatMap((name, k) => (enough.includes(name) ? [k] : []));
  return inputs.length > 0 ? inputs : undefined;
}

export function trainMembers(kind: Kind, plan: TrainingPlan, train: Examples, dev: Examples): Candidate[] {
  const task = {
    kind,
    rows: train.count,
    seed: plan.seed,
    host: plan.host,
    sequenceInputs: sequenceInputsOf(plan.set),
  };
  return plan.learners
    .map(learnerNamed)
    .map((learner) => calibrateMember(learner.train(train, learner.optionsFor(task), plan.report(learner.name)), dev));
}
