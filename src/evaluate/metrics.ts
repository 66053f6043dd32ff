export interface Counts {
  readonly hits: number;
  readonly inserted: number;
  readonly missed: number;
}

/** Shares from 0 to 1; NIST error can pass 1. A ratio with nothing to count is null. */
export interface Metrics extends Counts {
  readonly precision: number | null;
  readonly recall: number | null;
  readonly f1: number | null;
  readonly nist: number | null;
}

export type Objective = "f1" | "nist";

const ratio = (top: number, bottom: number): number | null => (bottom === 0 ? null : top / bottom);

export function metricsOf({ hits, inserted, missed }: Counts): Metrics {
  return {
    hits,
    inserted,
    missed,
    precision: ratio(hits, hits + inserted),
    recall: ratio(hits, hits + missed),
    f1: ratio(2 * hits, 2 * hits + inserted + missed),
    nist: ratio(inserted + missed, hits + missed),
  };
}

export const percent = (share: number | null): string => (share === null ? "n/a" : (100 * share).toFixed(1));

export function countAt(probabilities: ArrayLike<number>, labels: ArrayLike<number>, threshold: number): Metrics {
  let [hits, inserted, missed] = [0, 0, 0];
  for (let gap = 0; gap < labels.length; gap++) {
    if (probabilities[gap] < threshold) missed += labels[gap];
    else if (labels[gap]) hits++;
    else inserted++;
  }
  return metricsOf({ hits, inserted, missed });
}

const STEPS = 100;

/** The metrics at each threshold from 0.01 to 0.99. */
export function sweep(
  probabilities: ArrayLike<number>,
  labels: ArrayLike<number>,
): (Metrics & { threshold: number })[] {
  const [negatives, positives] = [new Int32Array(STEPS), new Int32Array(STEPS)];
  for (let gap = 0; gap < labels.length; gap++)
    (labels[gap] ? positives : negatives)[Math.min(STEPS - 1, Math.floor(probabilities[gap] * STEPS))]++;
  const sum = (counts: Int32Array): number => counts.reduce((total, count) => total + count, 0);
  return Array.from({ length: STEPS - 1 }, (_, k) => ({
    threshold: (k + 1) / STEPS,
    ...metricsOf({
      hits: sum(positives.subarray(k + 1)),
      inserted: sum(negatives.subarray(k + 1)),
      missed: sum(positives.subarray(0, k + 1)),
    }),
  }));
}

/** The best threshold for each objective; among equals, the one nearest to a half. */
export function tuneThresholds(probabilities: ArrayLike<number>, labels: ArrayLike<number>): Record<Objective, number> {
  const points = sweep(probabilities, labels).sort((a, b) => Math.abs(a.threshold - 0.5) - Math.abs(b.threshold - 0.5));
  const best = (merit: (point: Metrics) => number): number =>
    points.reduce((a, b) => (merit(b) > merit(a) ? b : a)).threshold;
  return { f1: best(({ f1 }) => f1 ?? 0), nist: best(({ inserted, missed }) => -inserted - missed) };
}

/** For each tenth of the probability range that is in use: its size, mean probability and share of boundaries. */
export function reliability(
  probabilities: ArrayLike<number>,
  labels: ArrayLike<number>,
): { count: number; predicted: number; observed: number }[] {
  const bins = Array.from({ length: 10 }, () => ({ count: 0, predicted: 0, observed: 0 }));
  for (let gap = 0; gap < labels.length; gap++) {
    const bin = bins[Math.min(9, Math.floor(probabilities[gap] * 10))];
    bin.count++;
    bin.predicted += probabilities[gap];
    bin.observed += labels[gap];
  }
  return bins
    .filter(({ count }) => count > 0)
    .map(({ count, predicted, observed }) => ({ count, predicted: predicted / count, observed: observed / count }));
}

/** Expected calibration error. */
export function calibrationError(probabilities: ArrayLike<number>, labels: ArrayLike<number>): number | null {
  const bins = reliability(probabilities, labels);
  return ratio(
    bins.reduce((sum, { count, predicted, observed }) => sum + count * Math.abs(predicted - observed), 0),
    labels.length,
  );
}
