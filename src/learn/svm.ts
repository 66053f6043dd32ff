import { mix } from "./math.js";
import { lookUp, type WeightTable } from "./packed-table.js";
import type { Classifier, Rows } from "./rows.js";

export interface Standardisation {
  readonly means: readonly number[];
  readonly deviations: readonly number[];
}

export interface LinearSvmData extends WeightTable, Standardisation {
  readonly learner: "svm";
  readonly bias: number;
  readonly valueWeights: readonly number[];
}

export interface QuadraticSvmData extends Standardisation {
  readonly learner: "svm2";
  /** Weights of the hashed degree-2 feature map; the length is a power of two. */
  readonly weights: Int16Array;
  readonly unit: number;
}

/** A missing value becomes the mean, 0, as in the speech paper. */
export function standardised({ means, deviations }: Standardisation, k: number, value: number): number {
  return Number.isNaN(value) ? 0 : (value - means[k]) / deviations[k];
}

export class LinearSvm implements Classifier {
  constructor(private readonly data: LinearSvmData) {}

  score({ count, ids, idWidth, values, valueWidth }: Rows, scores: Float32Array): void {
    const { table, unit, bias, valueWeights } = this.data;
    for (let row = 0; row < count; row++) {
      let score = bias;
      for (let k = 0; k < idWidth; k++) score += unit * lookUp(table, ids[row * idWidth + k]);
      for (let k = 0; k < valueWidth; k++)
        score += valueWeights[k] * standardised(this.data, k, values[row * valueWidth + k]);
      scores[row] = score;
    }
  }
}

/** The explicit feature map of the kernel (1 + x·y)², one row at a time, with its terms hashed into slots. */
export class QuadraticMap {
  readonly slots: Int32Array;
  readonly terms: Float32Array;
  /** The constant 1, then the standardised values. */
  private readonly dense: Float32Array;

  constructor(
    idWidth: number,
    private readonly scaling: Standardisation,
    private readonly slotCount: number,
  ) {
    this.dense = new Float32Array(scaling.means.length + 1).fill(1);
    this.slots = new Int32Array(QuadraticMap.size(idWidth, scaling.means.length));
    this.terms = new Float32Array(this.slots.length);
  }

  static size(idWidth: number, valueWidth: number): number {
    return ((idWidth + valueWidth + 1) * (idWidth + valueWidth + 2)) / 2;
  }

  expand({ ids, idWidth, values, valueWidth }: Rows, row: number): void {
    const { slots, terms, dense } = this;
    const mask = this.slotCount - 1;
    for (let k = 0; k < valueWidth; k++) dense[k + 1] = standardised(this.scaling, k, values[row * valueWidth + k]);
    let size = 0;
    for (let a = 0; a < dense.length; a++) {
      for (let b = a; b < dense.length; b++) {
        slots[size] = size & mask;
        terms[size++] = dense[a] * dense[b] * (a === b ? 1 : Math.SQRT2);
      }
    }
    for (let a = row * idWidth, end = a + idWidth; a < end; a++) {
      // An id's products with the values lie side by side, which keeps them in one cache line or two.
      for (let k = 0; k < dense.length; k++) {
        slots[size] = (ids[a] + k) & mask;
        terms[size++] = dense[k] * Math.SQRT2;
      }
      for (let b = a; b < end; b++) {
        slots[size] = mix(ids[a] + Math.imul(ids[b], 0x9e3779b1)) & mask;
        terms[size++] = a === b ? 1 : Math.SQRT2;
      }
    }
  }

  dot(weights: Float32Array | Int16Array): number {
    const { slots, terms } = this;
    let sum = 0;
    for (let k = 0; k < slots.length; k++) sum += weights[slots[k]] * terms[k];
    return sum;
  }
}

export class QuadraticSvm implements Classifier {
  private map?: QuadraticMap;

  constructor(private readonly data: QuadraticSvmData) {}

  score(rows: Rows, scores: Float32Array): void {
    const { weights, unit } = this.data;
    this.map ??= new QuadraticMap(rows.idWidth, this.data, weights.length);
    for (let row = 0; row < rows.count; row++) {
      this.map.expand(rows, row);
      scores[row] = unit * this.map.dot(weights);
    }
  }
}
