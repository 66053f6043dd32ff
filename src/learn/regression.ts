import { sigmoid, softplus } from "./math.js";

// Regressions on a few dense predictors. Each returns a constant followed by one weight a predictor.

type Predictors = readonly ArrayLike<number>[];

/** Keeps the system solvable when predictors are constant or collinear. */
const RIDGE = 1e-6;

/** Solves the weighted normal equations (XᵀWX)b = Xᵀr by Gauss-Jordan elimination. */
function solveNormal(predictors: Predictors, weights: ArrayLike<number>, residuals: ArrayLike<number>): number[] {
  const size = predictors.length + 1;
  const system = Array.from({ length: size }, () => new Float64Array(size + 1));
  const x = new Float64Array(size).fill(1);
  for (let row = 0; row < residuals.length; row++) {
    for (let k = 1; k < size; k++) x[k] = predictors[k - 1][row];
    for (let a = 0; a < size; a++) {
      for (let b = 0; b < size; b++) system[a][b] += weights[row] * x[a] * x[b];
      system[a][size] += x[a] * residuals[row];
    }
  }
  system.forEach((pivot, a) => {
    pivot[a] += RIDGE;
    for (const other of system) {
      if (other === pivot) continue;
      const factor = other[a] / pivot[a];
      for (let b = a; b <= size; b++) other[b] -= factor * pivot[b];
    }
  });
  return system.map((equation, a) => equation[size] / equation[a]);
}

export function linearRegression(predictors: Predictors, targets: ArrayLike<number>): number[] {
  return solveNormal(predictors, new Float32Array(targets.length).fill(1), targets);
}

/** Newton-Raphson, with the step halved while it overshoots. Targets may lie between 0 and 1. */
export function logisticRegression(predictors: Predictors, targets: ArrayLike<number>): number[] {
  const curvatures = new Float64Array(targets.length);
  const residuals = new Float64Array(targets.length);
  const lossAt = (weights: readonly number[]): number => {
    let loss = 0;
    for (let row = 0; row < targets.length; row++) {
      let score = weights[0];
      for (let k = 0; k < predictors.length; k++) score += weights[k + 1] * predictors[k][row];
      const p = sigmoid(score);
      curvatures[row] = p * (1 - p);
      residuals[row] = targets[row] - p;
      loss += softplus(score) - targets[row] * score;
    }
    return loss;
  };
  let weights = new Array<number>(predictors.length + 1).fill(0);
  let loss = lossAt(weights);
  for (let iteration = 0; iteration < 50; iteration++) {
    const step = solveNormal(predictors, curvatures, residuals);
    const [start, before] = [weights, loss];
    for (let length = 1; length > 1e-6; length /= 2) {
      weights = start.map((weight, k) => weight + length * step[k]);
      loss = lossAt(weights);
      if (loss <= before) break;
    }
    if (before - loss < 1e-9 * (1 + loss)) break;
  }
  return weights;
}

/** Turns a score into log-odds. */
export interface Calibration {
  readonly slope: number;
  readonly intercept: number;
}

export const UNCALIBRATED: Calibration = { slope: 1, intercept: 0 };

export const calibrated = ({ slope, intercept }: Calibration, score: number): number => slope * score + intercept;

/** Platt scaling. His softened targets keep the slope finite when the scores separate the classes. */
export function fitCalibration(scores: ArrayLike<number>, labels: Uint8Array): Calibration {
  const positives = labels.reduce((sum, label) => sum + label, 0);
  const targets = Float64Array.from(labels, (label) =>
    label ? (positives + 1) / (positives + 2) : 1 / (labels.length - positives + 2),
  );
  const [intercept, slope] = logisticRegression([scores], targets);
  return { slope, intercept };
}
