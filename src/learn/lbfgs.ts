import type { OnProgress } from "./rows.js";

export interface Objective {
  /** Returns the value at `x` and writes the gradient. */
  evaluate(x: Float64Array, gradient: Float64Array): number;
  /** Writes the Hessian's diagonal at the point last evaluated. */
  curvature(diagonal: Float64Array): void;
}

export interface StopRule {
  readonly maxIterations: number;
  /** Stops when an iteration gains less than this share of the value. */
  readonly tolerance: number;
  readonly onProgress?: OnProgress;
}

const MEMORY = 10;
const SUFFICIENT_DECREASE = 1e-4;

interface Correction {
  readonly step: Float32Array;
  readonly change: Float32Array;
  curvature: number;
}

type Vector = Float32Array | Float64Array;

function dot(a: Vector, b: Float64Array): number {
  let sum = 0;
  for (let i = 0; i < a.length; i++) sum += a[i] * b[i];
  return sum;
}

function addScaled(target: Float64Array, scale: number, source: Vector): void {
  for (let i = 0; i < target.length; i++) target[i] += scale * source[i];
}

/** The two-loop recursion: multiplies `vector` by the estimate of the inverse Hessian. */
function applyInverseHessian(vector: Float64Array, history: readonly Correction[], diagonal: Float64Array): void {
  const alphas: number[] = [];
  for (let k = history.length - 1; k >= 0; k--) {
    alphas[k] = dot(history[k].step, vector) / history[k].curvature;
    addScaled(vector, -alphas[k], history[k].change);
  }
  const last = history.at(-1);
  let scale = 0.1;
  if (last) {
    let norm = 0;
    for (let i = 0; i < vector.length; i++) norm += last.change[i] ** 2 / diagonal[i];
    scale = last.curvature / norm;
  }
  for (let i = 0; i < vector.length; i++) vector[i] *= scale / diagonal[i];
  history.forEach(({ step, change, curvature }, k) => {
    addScaled(vector, alphas[k] - dot(change, vector) / curvature, step);
  });
}

/** Minimises a convex objective by L-BFGS, in place from `x`. Returns the least value found. */
export function minimise(objective: Objective, x: Float64Array, rule: StopRule): number {
  const size = x.length;
  const [gradient, previous, direction, diagonal] = [0, 0, 0, 0].map(() => new Float64Array(size));
  const history: Correction[] = [];
  let value = objective.evaluate(x, gradient);
  for (let iteration = 0, stalls = 0; iteration < rule.maxIterations && stalls < 3; iteration++) {
    if (iteration < 3 || iteration % 5 === 0) {
      // Feature counts span many orders of magnitude; a damped diagonal evens them out.
      objective.curvature(diagonal);
      for (let i = 0; i < size; i++) diagonal[i] **= 0.6;
    }
    direction.set(gradient);
    applyInverseHessian(direction, history, diagonal);
    const slope = dot(direction, gradient);
    if (!(slope > 0)) break;

    previous.set(gradient);
    let length = 1;
    addScaled(x, -length, direction);
    let next = objective.evaluate(x, gradient);
    while (!(next <= value - SUFFICIENT_DECREASE * length * slope) && length > 1e-12) {
      addScaled(x, length * 0.7, direction);
      length *= 0.3;
      next = objective.evaluate(x, gradient);
    }
    const reused = history.length === MEMORY ? history.shift() : undefined;
    const correction = reused ?? { step: new Float32Array(size), change: new Float32Array(size), curvature: 0 };
    let curvature = 0;
    for (let i = 0; i < size; i++) {
      correction.step[i] = -length * direction[i];
      correction.change[i] = gradient[i] - previous[i];
      curvature += correction.step[i] * correction.change[i];
    }
    correction.curvature = curvature;
    if (curvature > 0) history.push(correction);
    stalls = value - next < rule.tolerance * Math.abs(value) ? stalls + 1 : 0;
    value = next;
    rule.onProgress?.((iteration + 1) / rule.maxIterations);
  }
  return value;
}
