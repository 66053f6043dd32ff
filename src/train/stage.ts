import { type Combination, combineAll, fitCombination, RULES, type Rule } from "../combine/combine.js";
import { tuneThresholds } from "../evaluate/metrics.js";
import type { ClassifierData } from "../learn/learners.js";
import { createClassifier } from "../learn/learners.js";
import { logit, sigmoid, softplus } from "../learn/math.js";
import { type MaxEntOptions, trainMaxEnt } from "../learn/maxent.js";
import { calibrated, fitCalibration, logisticRegression, UNCALIBRATED } from "../learn/regression.js";
import type { Examples, OnProgress } from "../learn/rows.js";
import type { FeatureSet, Member, StageData } from "../model/data.js";
import { Ensemble } from "../model/ensemble.js";
import { withoutContext } from "./examples.js";

/** A member with its calibrated probabilities for the dev decisions. */
export interface Candidate extends Member {
  readonly probabilities: Float32Array;
}

/** Calibrates on dev, which the classifier has not seen. */
export function calibrateMember(classifier: ClassifierData, dev: Examples): Candidate {
  const all = new Float32Array(dev.count);
  createClassifier(classifier).score(dev, all);
  const scores = withoutContext(all, dev);
  const calibration = fitCalibration(scores, withoutContext(dev.labels, dev));
  return { classifier, calibration, probabilities: scores.map((score) => sigmoid(calibrated(calibration, score))) };
}

export function logLoss(logOdds: Float32Array, labels: Uint8Array): number {
  return logOdds.reduce((sum, score, row) => sum + softplus(labels[row] ? -score : score), 0) / labels.length;
}

const ALONE: Combination = { rule: "average", parameters: [] };

function combined(
  set: FeatureSet,
  candidates: readonly Candidate[],
  labels: Uint8Array,
  rule: Rule,
): { stage: StageData; loss: number } {
  const columns = candidates.map(({ probabilities }) => probabilities);
  const alone = candidates.length === 1;
  const combination = alone
    ? ALONE
    : fitCombination(
        rule,
        columns,
        labels,
        columns.map((column) => tuneThresholds(column, labels).f1),
      );
  const logOdds = combineAll(combination, columns).map(logit);
  // Calibration would move the point at which a vote is carried.
  const calibration = alone || rule === "vote" ? UNCALIBRATED : fitCalibration(logOdds, labels);
  const members = candidates.map(({ classifier, calibration: own }) => ({ classifier, calibration: own }));
  return {
    stage: { ...set, members, combination, calibration },
    loss: logLoss(
      logOdds.map((score) => calibrated(calibration, score)),
      labels,
    ),
  };
}

/**
 * Combines members by `rule`. Without one, it takes whichever rule or lone member has the least log loss on dev,
 * which is steadier on little data than F1. Each fitted parameter costs 1, as in Akaike's criterion.
 * A vote gives no probability to take the log loss of, so it is used only when it is named.
 */
export function assembleStage(
  set: FeatureSet,
  candidates: readonly Candidate[],
  dev: Examples,
  rule?: Rule,
): StageData {
  const labels = withoutContext(dev.labels, dev);
  if (rule) return combined(set, candidates, labels, rule).stage;
  const choices = [
    ...candidates.map((one) => combined(set, [one], labels, "average")),
    ...RULES.filter((each) => each !== "vote").map((each) => combined(set, candidates, labels, each)),
  ];
  const cost = ({ stage, loss }: (typeof choices)[number]): number =>
    loss * labels.length + stage.combination.parameters.length;
  return choices.reduce((best, choice) => (cost(choice) < cost(best) ? choice : best)).stage;
}

export function loneStage(set: FeatureSet, member: Member): StageData {
  return { ...set, members: [member], combination: ALONE, calibration: UNCALIBRATED };
}

/** One MaxEnt classifier, whose probabilities need no calibration. With `residual`, it corrects the stages before it. */
export function maxEntStage(
  set: FeatureSet,
  examples: Examples,
  options: MaxEntOptions,
  onProgress?: OnProgress,
): StageData {
  const member = { classifier: trainMaxEnt(examples, options, onProgress), calibration: UNCALIBRATED };
  return { ...loneStage(set, member), carry: options.residual ? 1 : undefined };
}

export function stageLogOdds(stage: StageData, examples: Examples): Float32Array {
  const logOdds = new Float32Array(examples.count);
  new Ensemble(stage).score(examples, logOdds);
  return logOdds.map((own, row) => own + (stage.carry ?? 0) * (examples.priors?.[row] ?? 0));
}

/** Weighs a stage against the ones before it, by logistic regression on dev. */
export function blendWithPriors(stage: StageData, dev: Examples): StageData {
  const columns = [dev.priors as Float32Array, stageLogOdds({ ...stage, carry: 0 }, dev)].map((column) =>
    withoutContext(column, dev),
  );
  const [constant, carry, weight] = logisticRegression(columns, withoutContext(dev.labels, dev));
  const scaled = ({ slope, intercept }: Member["calibration"]): Member["calibration"] => ({
    slope: slope * weight,
    intercept: intercept * weight + constant,
  });
  if (stage.members.length > 1) return { ...stage, carry, calibration: scaled(stage.calibration) };
  return {
    ...stage,
    carry,
    members: stage.members.map((member) => ({ ...member, calibration: scaled(member.calibration) })),
  };
}

/** Whether a stage cuts by its members' majority, and so has no threshold to tune. */
export const decidesByVote = ({ combination, hiddenEvents }: StageData): boolean =>
  combination.rule === "vote" && !hiddenEvents;

/** Turns a vote's share into a probability, for a language model to observe. */
export function withCalibratedVote(stage: StageData, dev: Examples): StageData {
  const shares = withoutContext(stageLogOdds(stage, dev), dev);
  return { ...stage, calibration: fitCalibration(shares, withoutContext(dev.labels, dev)) };
}
