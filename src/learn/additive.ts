import * as v from "valibot";
import { binOf, type Columns } from "./columns.js";
import { finiteNumber, finiteNumbers, packedTable } from "./field-schemas.js";
import type { LearnerDefinition } from "./learner.js";
import { lookUp, packWeights, type WeightTable, weightOf } from "./packed-table.js";
import type { Classifier, Rows } from "./rows.js";

/** A weight for each id and a step function of each value: the form that MaxEnt and boosted stumps both take. */
export interface AdditiveData extends WeightTable {
  readonly learner: "maxent" | "boost";
  readonly bias: number;
  /** `weights` holds the weight of a missing value, then one for each bin. */
  readonly steps: readonly { readonly cuts: readonly number[]; readonly weights: readonly number[] }[];
}

export function packAdditive(
  learner: AdditiveData["learner"],
  { ids, binStarts }: Columns,
  cuts: readonly (readonly number[])[],
  weights: Float64Array,
  bias: number,
): AdditiveData {
  const steps = cuts.map((own, k) => ({
    cuts: own,
    weights: [...weights.subarray(binStarts[k], binStarts[k] + own.length + 2)],
  }));
  return { learner, bias, steps, ...packWeights(ids, weights) };
}

class Additive implements Classifier {
  constructor(private readonly data: AdditiveData) {}

  score({ count, ids, idWidth, values, valueWidth }: Rows, scores: Float32Array): void {
    const { table, unit, bias, steps } = this.data;
    for (let row = 0; row < count; row++) {
      let levels = 0;
      for (let at = row * idWidth, end = at + idWidth; at < end; at++) levels += lookUp(table, ids[at]);
      let score = bias + levels * unit;
      for (let k = 0; k < valueWidth; k++)
        score += steps[k].weights[binOf(steps[k].cuts, values[row * valueWidth + k])];
      scores[row] = score;
    }
  }
}

/** All that the learners of this form share. */
export const ADDITIVE_FORM: Pick<LearnerDefinition<AdditiveData, object>, "load" | "schema" | "fits" | "explain"> = {
  load: (data) => new Additive(data),
  schema: () => ({
    table: packedTable(),
    unit: finiteNumber(),
    bias: finiteNumber(),
    steps: v.array(v.object({ cuts: finiteNumbers(), weights: finiteNumbers() })),
  }),
  fits: ({ steps }, _, valueWidth) =>
    steps.length === valueWidth && steps.every(({ cuts, weights }) => weights.length === cuts.length + 2),
  explain: weightOf,
};
