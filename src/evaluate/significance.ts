import { Random } from "../learn/random.js";
import { type Counts, type Metrics, metricsOf } from "./metrics.js";

/** Two-sided tail of the standard normal (Abramowitz and Stegun 26.2.17, within 2e-7). */
function twoSidedP(z: number): number {
  const t = 1 / (1 + 0.2316419 * Math.abs(z));
  const series = t * (0.31938153 + t * (-0.356563782 + t * (1.781477937 + t * (-1.821255978 + t * 1.330274429))));
  return Math.min(1, (2 * series * Math.exp((-z * z) / 2)) / Math.sqrt(2 * Math.PI));
}

/** The speech paper's Z-test: do two systems' error rates over the same number of gaps differ? Positive z favours `b`. */
export function zTest(a: Counts, b: Counts, gaps: number): { z: number; p: number } {
  const [rateA, rateB] = [a, b].map(({ inserted, missed }) => (inserted + missed) / gaps);
  const pooled = (rateA + rateB) / 2;
  const z = (rateA - rateB) / Math.sqrt((2 * pooled * (1 - pooled)) / gaps) || 0;
  return { z, p: twoSidedP(z) };
}

export function total(blocks: readonly Counts[]): Metrics {
  const sum = (key: keyof Counts): number => blocks.reduce((count, block) => count + block[key], 0);
  return metricsOf({ hits: sum("hits"), inserted: sum("inserted"), missed: sum("missed") });
}

const RESAMPLES = 1000;

/**
 * A 95% bootstrap interval for F1, or with `others` for their F1 less this one's, paired by block.
 * Blocks of neighbouring gaps are resampled whole, since their errors are not independent.
 */
export function bootstrapF1(blocks: readonly Counts[], others?: readonly Counts[]): [number, number] {
  const random = new Random(1);
  const draws = Float64Array.from({ length: RESAMPLES }, () => {
    const picks = blocks.map(() => random.below(blocks.length));
    const f1 = (own: readonly Counts[]): number => total(picks.map((pick) => own[pick])).f1 ?? 0;
    return others ? f1(others) - f1(blocks) : f1(blocks);
  }).sort();
  return [draws[Math.floor(0.025 * RESAMPLES)], draws[Math.ceil(0.975 * RESAMPLES) - 1]];
}
