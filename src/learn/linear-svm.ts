import type { Columns } from "./columns.js";
import { commonIds, range, toColumns } from "./columns.js";
import { finiteNumber, finiteNumbers, packedTable } from "./field-schemas.js";
import type { LearnerDefinition } from "./learner.js";
import type { WeightTable } from "./packed-table.js";
import { lookUp, packWeights, weightOf } from "./packed-table.js";
import type { Classifier, Examples, OnProgress, Rows } from "./rows.js";
import type { Standardisation } from "./standardisation.js";
import { standardisation, standardisationFits, standardisationSchema, standardised } from "./standardisation.js";
import type { Hyperplane, SvmOptions } from "./svm-solver.js";
import { solveSvm } from "./svm-solver.js";

export interface LinearSvmData extends WeightTable, Standardisation {
  readonly learner: "svm";
  readonly bias: number;
  readonly valueWeights: readonly number[];
}

class LinearSvm implements Classifier {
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
      // Adds 1 for each column but 0, with no branch.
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
  solveSvm(plane, examples, options.cost ?? 0.05, options, onProgress);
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

export const linearSvm: LearnerDefinition<LinearSvmData, SvmOptions> = {
  name: "svm",
  train: trainLinearSvm,
  optionsFor: ({ seed }) => ({ seed }),
  load: (data) => new LinearSvm(data),
  schema: () => ({
    table: packedTable(),
    unit: finiteNumber(),
    bias: finiteNumber(),
    valueWeights: finiteNumbers(),
    ...standardisationSchema(),
  }),
  fits: (data, _, valueWidth) => data.valueWeights.length === valueWidth && standardisationFits(data, valueWidth),
  explain: weightOf,
};
