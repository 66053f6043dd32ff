import { ADDITIVE_FORM, type AdditiveData, packAdditive } from "./additive.js";
import { type Columns, commonIds, quantileCuts, range, toColumns } from "./columns.js";
import { minimise, type StopRule } from "./lbfgs.js";
import type { LearnerDefinition } from "./learner.js";
import { FEW_ROWS } from "./learner.js";
import type { Examples, OnProgress } from "./rows.js";

export interface MaxEntOptions {
  /** Variance of the Gaussian prior on each weight; LIBLINEAR's C. */
  readonly variance?: number;
  readonly minCount?: number;
  /** Keeps only this many of the most useful ids, and fits them again. */
  readonly maxFeatures?: number;
  readonly maxIterations?: number;
  /** Learns a correction to the examples' `priors`. */
  readonly residual?: boolean;
}

const BINS = 10;

interface Targets {
  readonly labels: Uint8Array;
  readonly weights: Float32Array;
  readonly offsets?: Float32Array;
}

/** Minimises |w|²/2 + variance × log loss. Column 0, which no feature owns, holds the bias. */
export function fitMaxEnt(
  { count, width, columns, dimension }: Columns,
  { labels, weights: rowWeights, offsets }: Targets,
  variance: number,
  rule: StopRule,
): { weights: Float64Array; objective: number; curvature: Float64Array } {
  const rowCurvature = new Float32Array(count);
  const evaluate = (x: Float64Array, gradient: Float64Array): number => {
    let value = 0;
    for (let i = 0; i < dimension; i++) value += (x[i] * x[i]) / 2;
    gradient.set(x);
    const bias = x[0];
    let biasGradient = bias;
    x[0] = 0;
    for (let row = 0; row < count; row++) {
      const from = row * width;
      const to = from + width;
      let score = offsets ? bias + offsets[row] : bias;
      for (let at = from; at < to; at++) score += x[columns[at]];
      const sign = labels[row] * 2 - 1;
      const margin = sign * score;
      const odds = Math.exp(-Math.abs(margin));
      const cost = variance * rowWeights[row];
      const wrong = (margin > 0 ? odds : 1) / (1 + odds);
      value += cost * (Math.log(1 + odds) + Math.max(0, -margin));
      rowCurvature[row] = cost * wrong * (1 - wrong);
      const pull = -sign * cost * wrong;
      biasGradient += pull;
      for (let at = from; at < to; at++) gradient[columns[at]] += pull;
    }
    x[0] = bias;
    gradient[0] = biasGradient;
    return value;
  };
  const curvature = (diagonal: Float64Array): void => {
    diagonal.fill(1);
    let total = 1;
    for (let row = 0; row < count; row++) {
      total += rowCurvature[row];
      for (let at = row * width, to = at + width; at < to; at++) diagonal[columns[at]] += rowCurvature[row];
    }
    diagonal[0] = total;
  };
  const weights = new Float64Array(dimension);
  const objective = minimise({ evaluate, curvature }, weights, rule);
  const diagonal = new Float64Array(dimension);
  curvature(diagonal);
  return { weights, objective, curvature: diagonal };
}

export function trainMaxEnt(examples: Examples, options: MaxEntOptions = {}, onProgress?: OnProgress): AdditiveData {
  const { variance = 0.3, minCount = 2, maxFeatures = Number.POSITIVE_INFINITY, maxIterations = 150 } = options;
  const targets = { ...examples, offsets: options.residual ? examples.priors : undefined };
  const cuts = quantileCuts(examples, BINS);
  const vocabulary = commonIds(examples, range(examples.idWidth), minCount);
  const passes = vocabulary.length > maxFeatures ? 2 : 1;
  const rule = (pass: number): StopRule => ({
    maxIterations,
    tolerance: 5e-5,
    onProgress: (done) => onProgress?.((pass + done) / passes),
  });

  let columns = toColumns(examples, vocabulary, cuts);
  let fit = fitMaxEnt(columns, targets, variance, rule(0));
  if (passes === 2) {
    // To second order, dropping a weight raises the objective by this much.
    const worth = Float64Array.from(vocabulary, (_, i) => fit.weights[i + 1] ** 2 * fit.curvature[i + 1]);
    const least = worth.slice().sort()[worth.length - maxFeatures];
    columns = toColumns(
      examples,
      vocabulary.filter((_, i) => worth[i] >= least),
      cuts,
    );
    fit = fitMaxEnt(columns, targets, variance, rule(1));
  }
  return packAdditive("maxent", columns, cuts, fit.weights, fit.weights[0]);
}

export const maxEnt: LearnerDefinition<AdditiveData, MaxEntOptions> = {
  ...ADDITIVE_FORM,
  name: "maxent",
  train: trainMaxEnt,
  optionsFor: ({ kind, rows }) => ({ variance: kind === "text" ? 0.5 : 0.2, minCount: rows < FEW_ROWS ? 1 : 2 }),
};
