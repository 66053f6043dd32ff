import { expect, it } from "vitest";
import { combine, entropyWeights, fitCombination } from "../src/combine/combine.js";
import { carryLabels } from "../src/evaluate/align.js";
import { metricsOf, tuneThresholds } from "../src/evaluate/metrics.js";
import { bootstrapF1, zTest } from "../src/evaluate/significance.js";
import { labelSentences } from "../src/speech/labels.js";

// By the paper's equation 1, these have entropies of 0.46900, 1 and 0.72193 bits.
const VOTES = [0.9, 0.5, 0.2];

it("weighs by inverse entropy", () => {
  expect(entropyWeights(VOTES)).toEqual([0.472, 0.22137, 0.30663].map((weight) => expect.closeTo(weight, 4)));
  expect(entropyWeights([1, 0.5])[0]).toBeCloseTo(1, 4);
});

it.each([
  ["entropy-sum", [], 0.472 * 0.9 + 0.22137 * 0.5 + 0.30663 * 0.2],
  ["entropy-product", [], 1 / (1 + (0.1 ** 0.472 * 0.8 ** 0.30663) / (0.9 ** 0.472 * 0.2 ** 0.30663))],
  ["vote", [0.5, 0.6, 0.1], 2 / 3],
  ["vote", [0.95, 0.6, 0.1], 1 / 3],
  ["vote", [0.5, 0.4, 0.1], 1],
  ["average", [], 1.6 / 3],
  ["linear", [0.1, 0.5, 0.2, -1], 0.45],
  ["logistic", [-1, 2, 1, 0], 1 / (1 + Math.exp(-1.3))],
  ["stacked", [0, 1, 5, 1], 2.25 / 3.25],
])("combines by %s", (rule, parameters, expected) => {
  expect(combine({ rule, parameters }, VOTES)).toBeCloseTo(expected, 4);
});

it("fits the regressions that a two-by-two table implies", () => {
  const member = Float32Array.of(0, 0, 0, 0, 1, 1, 1, 1, 1);
  const labels = Uint8Array.of(1, 0, 0, 0, 1, 1, 1, 1, 0);
  const near = (values) => values.map((value) => expect.closeTo(value, 4));
  expect(fitCombination("linear", [member], labels, []).parameters).toEqual(near([0.25, 0.55]));
  expect(fitCombination("logistic", [member], labels, []).parameters).toEqual(near([Math.log(1 / 3), Math.log(12)]));
});

it("measures as the paper's equations 7 and 8 do", () => {
  expect(metricsOf({ hits: 6, inserted: 2, missed: 4 })).toMatchObject({
    precision: 0.75,
    recall: 0.6,
    f1: 2 / 3,
    nist: 0.6,
  });
  expect(metricsOf({ hits: 0, inserted: 0, missed: 3 }).precision).toBeNull();
});

it("tunes a threshold for each measure", () => {
  expect(tuneThresholds([0.9, 0.305, 0.305, 0.305, 0.305, 0.305, 0.1], [1, 1, 1, 0, 0, 0, 0])).toEqual({
    f1: 0.3,
    nist: 0.5,
  });
});

it("tests significance", () => {
  const { z, p } = zTest({ inserted: 60, missed: 60 }, { inserted: 40, missed: 40 }, 1000);
  expect([z, p]).toEqual([expect.closeTo(2.9814, 3), expect.closeTo(0.00287, 4)]);
  // F1 is here the share of 100 fair coins, whose 95% interval is 0.4 to 0.6.
  const blocks = Array.from({ length: 100 }, (_, k) => ({ hits: k % 2, inserted: 1 - (k % 2), missed: 1 - (k % 2) }));
  expect(bootstrapF1(blocks).map((end) => Math.round(end * 20))).toEqual([8, 12]);
  expect(bootstrapF1(blocks, blocks)).toEqual([0, 0]);
});

it("carries boundaries over a recogniser's errors", () => {
  const reference = labelSentences(["We met at 10. ", "It was cold outside. ", "Nobody came back."]);
  const heard = "uh we met at ten it was cold out side nobody back".split(" ").map((word) => ({ word }));
  expect(
    carryLabels(heard, reference)
      .filter(({ eos }) => eos)
      .map(({ word }) => word),
  ).toEqual(["ten", "side", "back"]);
  expect(() => carryLabels([{ word: "other" }], reference)).toThrow(/differ too much/);
});
