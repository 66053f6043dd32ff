import { readFileSync } from "node:fs";
import { expect, it } from "vitest";
import { commonIds, quantileCuts, range, toColumns } from "../../src/learn/columns.js";
import { createClassifier } from "../../src/learn/learners.js";
import { trainLinearSvm } from "../../src/learn/linear-svm.js";
import { fitMaxEnt, trainMaxEnt } from "../../src/learn/maxent.js";
import { trainQuadraticSvm } from "../../src/learn/quadratic-svm.js";
import { standardisation, standardised } from "../../src/learn/standardisation.js";
import { noisyProblem, run, scratch } from "../../test/support.js";
import { liblinearWeights } from "../liblinear-weights.js";
import { sparseText } from "../sparse-text.js";

const file = scratch();
const problem = noisyProblem(1500);
const vocabulary = commonIds(problem, range(problem.idWidth), 1);

function scoresOf(classifier) {
  const scores = new Float32Array(problem.count);
  createClassifier(classifier).score(problem, scores);
  return scores;
}

/** LIBLINEAR's weights, turned to favour label 1, and its score for each row. */
function liblinear(text, ...flags) {
  expect(run("liblinear-train", [...flags, "-B", "1", "-e", "0.00001", file("data", text), file("model")]).status).toBe(
    0,
  );
  const weights = liblinearWeights(file("model"));
  const scoreOf = (line) =>
    line
      .split(" ")
      .slice(1)
      .reduce((sum, pair) => sum + weights[pair.split(":")[0] - 1] * pair.split(":")[1], weights.at(-1));
  return { weights, scores: text.trim().split("\n").map(scoreOf) };
}

const furthest = (ours, theirs) => Math.max(...theirs.map((score, row) => Math.abs(score - ours[row])));

it("MaxEnt reaches LIBLINEAR's objective value and predictions", () => {
  const columns = toColumns(problem, vocabulary, quantileCuts(problem, 10));
  const { weights, scores } = liblinear(sparseText(columns, problem.labels), "-s", "0", "-c", "0.5");
  const objective =
    weights.reduce((sum, w) => sum + (w * w) / 2, 0) +
    scores.reduce((sum, score, row) => sum + 0.5 * Math.log1p(Math.exp(problem.labels[row] ? -score : score)), 0);
  expect(fitMaxEnt(columns, problem, 0.5, { maxIterations: 500, tolerance: 1e-10 }).objective / objective).toBeCloseTo(
    1,
    6,
  );
  expect(furthest(scoresOf(trainMaxEnt(problem, { variance: 0.5, minCount: 1 })), scores)).toBeLessThan(0.05);
});

const scaling = standardisation(problem);
const svmText = sparseText(toColumns(problem, vocabulary, []), problem.labels, (row) =>
  [0, 1].map((k) => standardised(scaling, k, problem.values[2 * row + k])),
);
const exact = { cost: 0.1, minCount: 1, tolerance: 1e-4, maxEpochs: 5000 };

it("the linear SVM gives LIBLINEAR's scores", () => {
  expect(
    furthest(scoresOf(trainLinearSvm(problem, exact)), liblinear(svmText, "-s", "3", "-c", "0.1").scores),
  ).toBeLessThan(0.02);
});

it("the degree-2 SVM gives LIBSVM's scores", () => {
  expect(
    run("svm-train", ["-t", "1", "-d", "2", "-g", "1", "-r", "1", "-c", "0.1", file("data", svmText), file("model")])
      .status,
  ).toBe(0);
  const parse = (line) => ({
    head: Number(line.split(" ")[0]),
    x: new Map(
      line
        .trim()
        .split(" ")
        .slice(1)
        .map((pair) => pair.split(":").map(Number)),
    ),
  });
  const [header, body] = readFileSync(file("model"), "utf8").split("\nSV\n");
  const vectors = body.trim().split("\n").map(parse);
  const kernel = (a, b) => [...a].reduce((sum, [k, value]) => sum + value * (b.get(k) ?? 0), 1) ** 2;
  const sign = /^label 1/m.test(header) ? 1 : -1;
  const scores = svmText
    .trim()
    .split("\n")
    .map(parse)
    .map(
      ({ x }) =>
        sign * vectors.reduce((sum, own) => sum + own.head * kernel(own.x, x), -Number(/rho (\S+)/.exec(header)[1])),
    );
  // LIBSVM leaves its bias out of the penalty, and a few of our terms share a slot, so the optima are only close.
  const ours = scoresOf(trainQuadraticSvm(problem, exact));
  expect(scores.reduce((sum, score, row) => sum + Math.abs(score - ours[row]), 0) / scores.length).toBeLessThan(0.03);
});
