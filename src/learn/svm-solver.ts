import { Random } from "./random.js";
import type { Examples, OnProgress } from "./rows.js";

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
export interface Hyperplane {
  score(row: number): number;
  squaredNorm(): number;
  add(amount: number): void;
}

/** Dual coordinate descent on the hinge loss, with shrinking (Hsieh and others, 2008). */
export function solveSvm(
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
