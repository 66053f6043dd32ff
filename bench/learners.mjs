// Training time beside Debian's liblinear-tools, to an objective value at least as good as its own.

import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { liblinearWeights } from "../checks/liblinear-weights.ts";
import { sparseText } from "../checks/sparse-text.ts";
import { ROOT } from "../recipes/corpora.ts";
import { examplesOf } from "../recipes/speech/examples.ts";
import { commonIds, range, toColumns } from "../src/learn/columns.ts";
import { fitLinearSvm } from "../src/learn/linear-svm.ts";
import { fitMaxEnt } from "../src/learn/maxent.ts";
import { WP } from "../src/speech/feature-sets.ts";
import { measured, race, records, run, scratch } from "./measure.mjs";

const NAMES = ["earnings21-kaldi", "earnings22"].map((name) => `speech/en/${name}.train`);
const examples = examplesOf(
  NAMES.flatMap(records).map(({ words }) => words),
  { templates: [...WP.templates, "pause[0]"], values: [] },
);
examples.weights.fill(1);
const matrix = toColumns(examples, commonIds(examples, range(examples.idWidth), 2), []);
const [data, model] = ["data", "model"].map((name) => join(scratch, name));
writeFileSync(data, sparseText(matrix, examples.labels));
console.log(`${examples.count} examples, ${matrix.dimension} features`);

/** `weights[0]` is the bias. */
function objective(weights, cost, loss) {
  let value = weights.reduce((sum, weight) => sum + (weight * weight) / 2, 0);
  for (let row = 0; row < matrix.count; row++) {
    const score = matrix.columns
      .subarray(row * matrix.width, (row + 1) * matrix.width)
      .reduce((sum, column) => sum + (column && weights[column]), weights[0]);
    value += cost * loss(examples.labels[row] ? score : -score);
  }
  return value;
}

function compare(name, solver, cost, loss, settings, fit) {
  const { theirs } = race(
    { theirs: () => run("liblinear-train", ["-q", "-s", solver, "-c", `${cost}`, "-B", "1", data, model]) },
    1,
  );
  const weights = liblinearWeights(model);
  const target = objective([weights.pop(), ...weights], cost, loss);
  for (const setting of settings) {
    let found;
    const { ours } = race(
      {
        ours: () => {
          found = fit(setting);
        },
      },
      1,
    );
    const value = objective(found, cost, loss);
    if (value > target && setting !== settings.at(-1)) continue;
    console.log(
      `${name}: ${ours.toFixed(1)} s to ${value.toFixed(1)}; liblinear ${theirs.toFixed(1)} s, with reading its file, to ${target.toFixed(1)}; ${(ours / theirs).toFixed(2)}x`,
    );
    return;
  }
}

compare(
  "MaxEnt",
  "0",
  0.2,
  (margin) => Math.log1p(Math.exp(-margin)),
  [20, 25, 30, 35, 40, 55, 75, 100, 150],
  (maxIterations) => fitMaxEnt(matrix, examples, 0.2, { maxIterations, tolerance: 0 }).weights,
);
compare(
  "linear SVM",
  "3",
  0.05,
  (margin) => Math.max(0, 1 - margin),
  [0.1, 0.05, 0.02],
  (tolerance) => {
    const { weights, denseWeights } = fitLinearSvm(
      matrix,
      examples,
      { means: [], deviations: [] },
      { cost: 0.05, tolerance, maxEpochs: 1000 },
    );
    return weights.with(0, denseWeights[0]);
  },
);

const files = NAMES.map((name) => join(ROOT, `${name}.jsonl.gz`));
const { seconds, peak } = measured(["train", ...files, "--language-model", "--output", model]);
console.log(`endmark train, all four learners and the language model: ${seconds.toFixed(0)} s, ${peak} MB`);
