import { type Columns, commonIds, range, toColumns } from "./columns.js";
import { packWeights } from "./packed-table.js";
import { Random } from "./random.js";
import type { Examples, OnProgress, Rows } from "./rows.js";
import { type LinearSvmData, QuadraticMap, type QuadraticSvmData, type Standardisation, standardised } from "./svm.js";

export interface SvmOptions {
  /** The cost of a margin violation, C. */
  readonly cost?: number;
  readonly minCount?: number;
  readonly maxEpochs?: number;
  /** Stops when the dual's projected gradients lie within this range. */
  readonly tolerance?: number;
  readonly seed?: number;
}

/** A weight vector as the solver sees it. `add` and `squaredNorm` concern the row last scored. */
interface Hyperplane {
  score(row: number): number;
  squaredNorm(): number;
  add(amount: number): void;
}

/** Dual coordinate descent on the hinge loss, with shrinking (Hsieh and others, 2008). */
function solve(
  plane: Hyperplane,
  { count, labels, weights }: Examples,
  cost: number,
  options: SvmOptions,
  onProgress?: OnProgress,
): void {
  const { maxEpochs = 200, tolerance = 0.1, seed = 1 } = options;
  const random = new Random(seed);
  const alphas = new Float64Array(count);
  const order = new Int32Array(count).map((_, row) => row).filter((row) => weights[row] > 0);
  let active = order.length;
  let [floor, ceiling] = [Number.NEGATIVE_INFINITY, Number.POSITIVE_INFINITY];
  for (let epoch = 0; epoch < maxEpochs; epoch++) {
    random.shuffle(order, active);
    let lowest = 0;
    let highest = 0;
    for (let at = 0; at < active; at++) {
      const row = order[at];
      const sign = labels[row] * 2 - 1;
      const alpha = alphas[row];
      const bound = cost * weights[row];
      const gradient = sign * plane.score(row) - 1;
      if (alpha === 0 ? gradient >= 0 : alpha === bound && gradient <= 0) {
        if (gradient > ceiling || gradient < floor) {
          order[at--] = order[--active];
          order[active] = row;
        }
        continue;
      }
      lowest = Math.min(lowest, gradient);
      highest = Math.max(highest, gradient);
      alphas[row] = Math.min(bound, Math.max(0, alpha - gradient / plane.squaredNorm()));
      plane.add((alphas[row] - alpha) * sign);
    }
    onProgress?.(Math.sqrt((epoch + 1) / maxEpochs));
    const settled = highest - lowest <= tolerance;
    if (settled && active === order.length) return;
    if (settled) active = order.length;
    floor = settled || lowest === 0 ? Number.NEGATIVE_INFINITY : lowest;
    ceiling = settled || highest === 0 ? Number.POSITIVE_INFINITY : highest;
  }
}

export function standardisation({ count, values, valueWidth }: Rows): Standardisation {
  const moments = range(valueWidth).map((k) => {
    let [known, sum, squares] = [0, 0, 0];
    for (let row = 0; row < count; row++) {
      const value = values[row * valueWidth + k];
      if (Number.isNaN(value)) continue;
      known++;
      sum += value;
      squares += value * value;
    }
    const mean = sum / known || 0;
    const deviation = Math.sqrt(squares / known - mean * mean);
    return { mean, deviation: deviation > 1e-6 ? deviation : 1 };
  });
  return { means: moments.map(({ mean }) => mean), deviations: moments.map(({ deviation }) => deviation) };
}

/** Returns the weights of the columns, and those of the standardised values followed by the bias. */
export function fitLinearSvm(
  { columns, width, dimension }: Columns,
  examples: Examples,
  scaling: Standardisation,
  options: SvmOptions,
  onProgress?: OnProgress,
): { weights: Float64Array; denseWeights: Float64Array } {
  const { valueWidth } = examples;
  const values = examples.values.map((value, at) => standardised(scaling, at % valueWidth, value));
  const weights = new Float64Array(dimension);
  const denseWeights = new Float64Array(valueWidth + 1);
  let current = 0;
  const plane: Hyperplane = {
    score(row) {
      current = row;
      let score = denseWeights[valueWidth];
      for (let at = row * width, to = at + width; at < to; at++) score += weights[columns[at]];
      for (let k = 0; k < valueWidth; k++) score += denseWeights[k] * values[row * valueWidth + k];
      return score;
    },
    squaredNorm() {
      let norm = 1;
      for (let at = current * width, to = at + width; at < to; at++) norm += -columns[at] >>> 31;
      for (let k = 0; k < valueWidth; k++) norm += values[current * valueWidth + k] ** 2;
      return norm;
    },
    add(amount) {
      for (let at = current * width, to = at + width; at < to; at++) weights[columns[at]] += amount;
      weights[0] = 0;
      for (let k = 0; k < valueWidth; k++) denseWeights[k] += amount * values[current * valueWidth + k];
      denseWeights[valueWidth] += amount;
    },
  };
  solve(plane, examples, options.cost ?? 0.05, options, onProgress);
  return { weights, denseWeights };
}

export function trainLinearSvm(examples: Examples, options: SvmOptions = {}, onProgress?: OnProgress): LinearSvmData {
  const matrix = toColumns(examples, commonIds(examples, range(examples.idWidth), options.minCount ?? 2), []);
  const scaling = standardisation(examples);
  const { weights, denseWeights } = fitLinearSvm(matrix, examples, scaling, options, onProgress);
  const valueWeights = [...denseWeights];
  const bias = valueWeights.pop() ?? 0;
  return { learner: "svm", ...scaling, ...packWeights(matrix.ids, weights), valueWeights, bias };
}

const MAX_SLOT_BITS = 22;

/** The kernel (1 + x·y)², solved as a linear problem over its feature map, which is never held whole. */
export function trainQuadraticSvm(
  examples: Examples,
  options: SvmOptions = {},
  onProgress?: OnProgress,
): QuadraticSvmData {
  const scaling = standardisation(examples);
  const termCount = QuadraticMap.size(examples.idWidth, examples.valueWidth);
  const weights = new Float32Array(2 ** Math.min(MAX_SLOT_BITS, Math.ceil(Math.log2(termCount * examples.count)) + 2));
  const map = new QuadraticMap(examples.idWidth, scaling, weights.length);
  const { slots, terms } = map;
  const plane: Hyperplane = {
    score(row) {
      map.expand(examples, row);
      return map.dot(weights);
    },
    squaredNorm() {
      let norm = 0;
      for (let k = 0; k < termCount; k++) norm += terms[k] * terms[k];
      return norm;
    },
    add(amount) {
      for (let k = 0; k < termCount; k++) weights[slots[k]] += amount * terms[k];
    },
  };
  solve(plane, examples, options.cost ?? 0.5 / termCount, { maxEpochs: 40, ...options }, onProgress);
  const unit = weights.reduce((largest, weight) => Math.max(largest, Math.abs(weight)), 1e-9) / 32767;
  return {
    learner: "svm2",
    ...scaling,
    unit,
    weights: new Int16Array(weights.map((weight) => Math.round(weight / unit))),
  };
}
