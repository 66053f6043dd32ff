import { ADDITIVE_FORM, type AdditiveData, packAdditive } from "./additive.js";
import { type Columns, commonIds, quantileCuts, range, toColumns } from "./columns.js";
import type { LearnerDefinition } from "./learner.js";
import { FEW_ROWS } from "./learner.js";
import type { Examples, OnProgress } from "./rows.js";

export interface BoostOptions {
  readonly rounds?: number;
  readonly minCount?: number;
}

/** Thresholds tried for each value. */
const THRESHOLDS = 64;
/** Once the stumps' outputs add up to this, the masses are counted afresh, which undoes rounding drift. */
const MAX_DRIFT = 8;

/** A stump as lists of columns, one a branch. Rows in none of them take a last, default branch. */
type Stump = readonly (readonly number[])[];

/**
 * AdaBoost's distribution over the rows, with each column's mass by class. A round reweights only the rows outside
 * the default branch; the others move together, through one scale a class.
 */
class Distribution {
  /** Negative and positive mass of each column, interleaved, before `scales`. */
  readonly mass: Float64Array;
  readonly totals = [0, 0];
  private readonly scales = [1, 1];
  private readonly rowMass: Float64Array;
  private readonly rowStarts: Int32Array;
  private readonly rowsByColumn: Int32Array;

  constructor(
    private readonly matrix: Columns,
    private readonly examples: Examples,
  ) {
    const { columns, dimension, width } = matrix;
    this.mass = new Float64Array(dimension * 2);
    this.rowMass = Float64Array.from(examples.weights.subarray(0, examples.count));
    this.rowStarts = new Int32Array(dimension + 1);
    for (const column of columns) this.rowStarts[column + 1]++;
    for (let column = 0; column < dimension; column++) this.rowStarts[column + 1] += this.rowStarts[column];
    const next = this.rowStarts.slice();
    this.rowsByColumn = new Int32Array(columns.length);
    for (let at = 0; at < columns.length; at++) this.rowsByColumn[next[columns[at]]++] = at / width;
  }

  recount(): void {
    const { rowMass, scales, totals } = this;
    const total = totals[0] * scales[0] + totals[1] * scales[1] || 1;
    this.mass.fill(0);
    this.totals.fill(0);
    for (let row = 0; row < rowMass.length; row++) {
      const scaled = (rowMass[row] * scales[this.examples.labels[row]]) / total;
      rowMass[row] = 0;
      this.addMass(row, scaled);
    }
    scales.fill(1);
  }

  /** Applies a stump with the outputs that minimise Z, and returns them, the default branch's last. */
  apply(stump: Stump): number[] {
    const { mass, totals, scales, rowMass } = this;
    const smoothing = (totals[0] * scales[0] + totals[1] * scales[1]) / (2 * rowMass.length);
    const branches = stump.map((columns) =>
      [0, 1].map((label) => columns.reduce((sum, c) => sum + mass[c * 2 + label], 0)),
    );
    branches.push([0, 1].map((label) => branches.reduce((rest, branch) => rest - branch[label], totals[label])));
    const outputs = branches.map(
      ([no, yes]) =>
        Math.log((Math.max(0, yes) * scales[1] + smoothing) / (Math.max(0, no) * scales[0] + smoothing)) / 2,
    );
    const fallback = outputs[stump.length];
    scales[0] *= Math.exp(fallback);
    scales[1] *= Math.exp(-fallback);
    stump.forEach((columns, branch) => {
      const growth = [Math.expm1(outputs[branch] - fallback), Math.expm1(fallback - outputs[branch])];
      for (const column of columns) {
        for (let at = this.rowStarts[column]; at < this.rowStarts[column + 1]; at++) {
          const row = this.rowsByColumn[at];
          this.addMass(row, rowMass[row] * growth[this.examples.labels[row]]);
        }
      }
    });
    return outputs;
  }

  rowsIn(columns: readonly number[]): number {
    return columns.reduce((sum, column) => sum + this.rowStarts[column + 1] - this.rowStarts[column], 0);
  }

  private addMass(row: number, amount: number): void {
    const { columns, width } = this.matrix;
    const { mass } = this;
    const label = this.examples.labels[row];
    this.rowMass[row] += amount;
    this.totals[label] += amount;
    for (let at = row * width, to = at + width; at < to; at++) mass[columns[at] * 2 + label] += amount;
  }
}

/** A branch's share of Schapire and Singer's Z, up to a factor that all stumps share. */
const impurity = (no: number, yes: number): number => Math.sqrt(Math.abs(no * yes));

function bestStump(distribution: Distribution, { ids, binStarts }: Columns, cuts: readonly number[][]): Stump {
  const { mass } = distribution;
  const [no, yes] = distribution.totals;
  let least = Number.POSITIVE_INFINITY;
  let best: Stump = [];
  for (let column = 1; column < ids.length; column++) {
    const z =
      impurity(mass[column * 2], mass[column * 2 + 1]) + impurity(no - mass[column * 2], yes - mass[column * 2 + 1]);
    if (z < least) [least, best] = [z, [[column]]];
  }
  binStarts.forEach((missing, k) => {
    const bins = range(cuts[k].length + 1).map((bin) => missing + 1 + bin);
    const [missingNo, missingYes] = [mass[missing * 2], mass[missing * 2 + 1]];
    for (let cut = 0, belowNo = 0, belowYes = 0; cut < bins.length; cut++) {
      belowNo += mass[bins[cut] * 2];
      belowYes += mass[bins[cut] * 2 + 1];
      const z =
        impurity(missingNo, missingYes) +
        impurity(belowNo, belowYes) +
        impurity(no - missingNo - belowNo, yes - missingYes - belowYes);
      if (z >= least) continue;
      least = z;
      // The fullest branch becomes the default, whose rows need no visit.
      const branches = [[missing], bins.slice(0, cut + 1), bins.slice(cut + 1)];
      best = branches.sort((a, b) => distribution.rowsIn(a) - distribution.rowsIn(b)).slice(0, 2);
    }
  });
  return best;
}

/** Real AdaBoost over stumps, as in BoosTexter: an id is present or absent; a value is missing, below or above. */
export function trainBoost(examples: Examples, options: BoostOptions = {}, onProgress?: OnProgress): AdditiveData {
  const { rounds = 1500, minCount = 5 } = options;
  const cuts = quantileCuts(examples, THRESHOLDS);
  const matrix = toColumns(examples, commonIds(examples, range(examples.idWidth), minCount), cuts);
  const distribution = new Distribution(matrix, examples);
  const weights = new Float64Array(matrix.dimension);
  let bias = 0;
  for (let round = 0, drift = MAX_DRIFT; round < rounds; round++) {
    if (drift >= MAX_DRIFT) {
      distribution.recount();
      drift = 0;
    }
    const stump = bestStump(distribution, matrix, cuts);
    const outputs = distribution.apply(stump);
    const fallback = outputs[stump.length];
    bias += fallback;
    drift += Math.max(...outputs.map(Math.abs));
    stump.forEach((columns, branch) => {
      for (const column of columns) weights[column] += outputs[branch] - fallback;
    });
    onProgress?.((round + 1) / rounds);
  }
  return packAdditive("boost", matrix, cuts, weights, bias);
}

export const boost: LearnerDefinition<AdditiveData, BoostOptions> = {
  ...ADDITIVE_FORM,
  name: "boost",
  train: trainBoost,
  optionsFor: ({ rows }) => ({
    rounds: Math.min(1500, 100 + Math.round(3 * Math.sqrt(rows))),
    minCount: rows < FEW_ROWS ? 2 : 5,
  }),
};
