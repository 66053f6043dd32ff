import * as v from "valibot";
import { finiteNumber } from "./field-schemas.js";
import type { LearnerDefinition } from "./learner.js";
import { GOLDEN_RATIO, mix } from "./math.js";
import type { Classifier, Examples, OnProgress, Rows } from "./rows.js";
import type { Standardisation } from "./standardisation.js";
import { standardisation, standardisationFits, standardisationSchema, standardised } from "./standardisation.js";
import type { Hyperplane, SvmOptions } from "./svm-solver.js";
import { solveSvm } from "./svm-solver.js";

export interface QuadraticSvmData extends Standardisation {
  readonly learner: "svm2";
  /** Weights of the hashed degree-2 feature map; the length is a power of two. */
  readonly weights: Int16Array;
  readonly unit: number;
}

/** The explicit feature map of the kernel (1 + x·y)², one row at a time, with its terms hashed into slots. */
class QuadraticMap {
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
        slots[size] = mix(ids[a] + Math.imul(ids[b], GOLDEN_RATIO)) & mask;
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

class QuadraticSvm implements Classifier {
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

const MAX_SLOT_BITS = 22;
const MAX_INT16 = 32_767;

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
  solveSvm(plane, examples, options.cost ?? 0.5 / termCount, { maxEpochs: 40, ...options }, onProgress);
  const unit = weights.reduce((largest, weight) => Math.max(largest, Math.abs(weight)), 1e-9) / MAX_INT16;
  return {
    learner: "svm2",
    ...scaling,
    unit,
    weights: new Int16Array(weights.map((weight) => Math.round(weight / unit))),
  };
}

export const quadraticSvm: LearnerDefinition<QuadraticSvmData, SvmOptions> = {
  name: "svm2",
  train: trainQuadraticSvm,
  optionsFor: ({ seed }) => ({ seed }),
  load: (data) => new QuadraticSvm(data),
  schema: () => ({ weights: v.instance(Int16Array), unit: finiteNumber(), ...standardisationSchema() }),
  fits: (data, _, valueWidth) =>
    Number.isInteger(Math.log2(data.weights.length)) && standardisationFits(data, valueWidth),
};
