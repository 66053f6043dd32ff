import { clampProbability, logit, sigmoid } from "../learn/math.js";
import { linearRegression, logisticRegression } from "../learn/regression.js";

/** All but the last are the speech paper's. `stacked` is a logistic regression on log-odds. */
export const RULES = ["entropy-sum", "entropy-product", "vote", "average", "linear", "logistic", "stacked"] as const;
export type Rule = (typeof RULES)[number];

/** A vote gives the share of members that vote for a cut, and this share carries it. */
export const MAJORITY = 0.5;

export interface Combination {
  readonly rule: Rule;
  /** For a vote, each member's threshold. For a regression, a constant and each member's weight. */
  readonly parameters: readonly number[];
}

function inverseEntropy(probability: number): number {
  const p = clampProbability(probability);
  return -1 / (p * Math.log2(p) + (1 - p) * Math.log2(1 - p));
}

/** The speech paper's equation 2. */
export function entropyWeights(probabilities: readonly number[]): number[] {
  const inverses = probabilities.map(inverseEntropy);
  const total = inverses.reduce((sum, inverse) => sum + inverse, 0);
  return inverses.map((inverse) => inverse / total);
}

/** One boundary probability from each member's. */
export function combine({ rule, parameters }: Combination, probabilities: readonly number[]): number {
  const sum = (term: (p: number, member: number) => number): number =>
    probabilities.reduce((total, p, member) => total + term(p, member), 0);
  switch (rule) {
    case "entropy-sum":
      return sum((p) => inverseEntropy(p) * p) / sum(inverseEntropy);
    case "entropy-product":
      // With two classes, the normalised weighted product is a weighted mean of log-odds.
      return sigmoid(sum((p) => inverseEntropy(p) * logit(p)) / sum(inverseEntropy));
    case "vote":
      return sum((p, member) => Number(p >= parameters[member])) / probabilities.length;
    case "average":
      return sum((p) => p) / probabilities.length;
    case "linear":
      return Math.min(1, Math.max(0, parameters[0] + sum((p, member) => parameters[member + 1] * p)));
    case "logistic":
      return sigmoid(parameters[0] + sum((p, member) => parameters[member + 1] * p));
    case "stacked":
      return sigmoid(parameters[0] + sum((p, member) => parameters[member + 1] * logit(p)));
  }
}

/** Combines whole columns of probabilities, one column a member. */
export function combineAll(combination: Combination, members: readonly Float32Array[]): Float32Array {
  const probabilities = members.map(() => 0);
  return members[0].map((_, row) => {
    for (let member = 0; member < members.length; member++) probabilities[member] = members[member][row];
    return combine(combination, probabilities);
  });
}

/** Fits a rule on held-out probabilities. `thresholds` are the members' own, for a vote. */
export function fitCombination(
  rule: Rule,
  members: readonly Float32Array[],
  labels: Uint8Array,
  thresholds: readonly number[],
): Combination {
  if (rule === "vote") return { rule, parameters: thresholds };
  if (rule === "linear") return { rule, parameters: linearRegression(members, labels) };
  if (rule === "logistic") return { rule, parameters: logisticRegression(members, labels) };
  if (rule === "stacked")
    return {
      rule,
      parameters: logisticRegression(
        members.map((own) => own.map(logit)),
        labels,
      ),
    };
  return { rule, parameters: [] };
}

export function parameterCount(rule: Rule, members: number): number {
  if (rule === "vote") return members;
  return rule === "linear" || rule === "logistic" || rule === "stacked" ? members + 1 : 0;
}
