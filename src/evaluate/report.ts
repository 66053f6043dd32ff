import { runsOf } from "../lists.js";
import { type Counts, calibrationError, countAt, type Metrics, percent, tuneThresholds } from "./metrics.js";
import { countPoints, type Outcome, type Restored } from "./outcome.js";
import { bootstrapF1, total, zTest } from "./significance.js";

export interface Evaluation extends Metrics {
  readonly model: string;
  readonly f1Interval: readonly [number, number];
  /** Expected calibration error over all scored gaps, and over the cuts alone, whose probability a sentence carries. */
  readonly calibrationError: number | null;
  readonly cutCalibrationError: number | null;
  /** The thresholds that would have been best on this very data. */
  readonly bestThresholds: Readonly<Record<"f1" | "nist", { threshold: number; value: number | null }>>;
  readonly restored: Partial<Record<Restored, number | null>>;
  readonly errors: readonly { kind: "inserted" | "missed"; document: string; probability: number; context: string }[];
}

export interface Comparison {
  /** The second model's F1 less the first's. */
  readonly difference: number;
  readonly interval: readonly [number, number];
  readonly z: number;
  readonly p: number;
}

const MIN_BLOCKS = 20;

/** Blocks are cut by position, so that two models' blocks pair up. Little data gets shorter blocks. */
function blocksOf(outcomes: readonly Outcome[]): Counts[] {
  const wholeLength = outcomes.reduce((sum, { length }) => sum + length, 0);
  return outcomes.flatMap(({ points, length, blockLength: usual }) => {
    const blockLength = Math.min(usual, Math.ceil(wholeLength / MIN_BLOCKS) || 1);
    const blockOf = ({ position }: { position: number }): number => Math.floor(position / blockLength);
    const runs = new Map(runsOf(points, (a, b) => blockOf(a) === blockOf(b)).map((run) => [blockOf(run[0]), run]));
    return Array.from({ length: Math.ceil(length / blockLength) }, (_, block) => countPoints(runs.get(block) ?? []));
  });
}

export function summarise(model: string, outcomes: readonly Outcome[], errorCount: number): Evaluation {
  const blocks = blocksOf(outcomes);
  const points = outcomes.flatMap((outcome) => outcome.points);
  const columns = (own: typeof points): [number[], number[]] => [
    own.map(({ probability }) => probability),
    own.map(({ gold }) => Number(gold)),
  ];
  const all = columns(points);
  const { f1, nist } = tuneThresholds(...all);
  const marks = (["comma", "question mark", "capital"] as const).map(
    (mark) => [mark, outcomes.flatMap(({ restored }) => restored?.[mark] ?? [])] as const,
  );
  const errors = outcomes
    .flatMap((outcome) =>
      outcome.points.filter(({ found, gold }) => found !== gold).map((point) => ({ outcome, ...point })),
    )
    .sort((a, b) => Math.abs(b.probability - Number(b.gold)) - Math.abs(a.probability - Number(a.gold)))
    .slice(0, errorCount);
  return {
    model,
    ...total(blocks),
    f1Interval: bootstrapF1(blocks),
    calibrationError: calibrationError(...all),
    cutCalibrationError: calibrationError(...columns(points.filter(({ found }) => found))),
    bestThresholds: {
      f1: { threshold: f1, value: countAt(...all, f1).f1 },
      nist: { threshold: nist, value: countAt(...all, nist).nist },
    },
    restored: Object.fromEntries(
      marks.filter(([, counts]) => counts.length > 0).map(([mark, counts]) => [mark, total(counts).f1]),
    ),
    errors: errors.map(({ outcome, position, found, probability }) => ({
      kind: found ? "inserted" : "missed",
      document: outcome.id,
      probability,
      context: outcome.context(position),
    })),
  };
}

export function compare(first: readonly Outcome[], second: readonly Outcome[]): Comparison {
  const [a, b] = [blocksOf(first), blocksOf(second)];
  const gaps = first.reduce((sum, outcome) => sum + outcome.gaps, 0);
  return {
    difference: (total(b).f1 ?? 0) - (total(a).f1 ?? 0),
    interval: bootstrapF1(a, b),
    ...zTest(total(a), total(b), gaps),
  };
}

export function describeEvaluation(own: Evaluation): string {
  const { f1, nist } = own.bestThresholds;
  const marks = Object.entries(own.restored).map(([mark, value]) => `${mark} ${percent(value)}`);
  const lines = [
    own.model,
    `  F1 ${percent(own.f1)} (95% interval ${own.f1Interval.map(percent).join(" to ")})  precision ${percent(own.precision)}  recall ${percent(own.recall)}  NIST error ${percent(own.nist)}`,
    `  ${own.hits} right, ${own.inserted} inserted, ${own.missed} missed`,
    `  calibration error ${own.calibrationError?.toFixed(3) ?? "n/a"} over all gaps, ${own.cutCalibrationError?.toFixed(3) ?? "n/a"} over the cuts`,
    `  best on this data: F1 ${percent(f1.value)} at threshold ${f1.threshold}, NIST error ${percent(nist.value)} at ${nist.threshold}`,
    ...(marks.length > 0 ? [`  F1 of restoration: ${marks.join(", ")}`] : []),
    ...own.errors.map(
      ({ kind, probability, document, context }) =>
        `  ${kind.padEnd(8)} ${probability.toFixed(2)}  ${JSON.stringify(context)}  ${JSON.stringify(document)}`,
    ),
  ];
  return `${lines.join("\n")}\n`;
}

/** Whether the 95% interval of the difference in F1 leaves out 0. */
const isSignificant = ({ interval }: Comparison): boolean => interval[0] > 0 || interval[1] < 0;

/** The name of the model with the significantly higher F1, if there is one. */
export const betterOf = ([first, second]: readonly string[], comparison: Comparison): string | null =>
  isSignificant(comparison) ? (comparison.difference > 0 ? second : first) : null;

export function describeComparison(names: readonly string[], comparison: Comparison): string {
  const { difference, interval, z, p } = comparison;
  const sign = difference > 0 ? 1 : -1;
  const [ahead, behind] = sign > 0 ? names.toReversed() : names;
  const [least, most] = interval.map((bound) => sign * bound).sort((a, b) => a - b);
  const lead = percent(Math.abs(difference));
  const verdict = isSignificant(comparison)
    ? `${ahead} is better than ${behind}, by ${lead} points of F1`
    : difference === 0
      ? "neither model is better: their F1 is the same"
      : `neither model is clearly better: ${ahead} leads ${behind} by ${lead} points of F1, which may be chance`;
  return [
    verdict,
    `  95% interval of the lead, by a paired bootstrap: ${percent(least)} to ${percent(most)}`,
    `  Z-test on the numbers of errors: z = ${(sign * z).toFixed(2)}, p = ${p.toFixed(4)}\n`,
  ].join("\n");
}
