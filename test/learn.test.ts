import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { calibrationError } from "../src/evaluate/metrics.js";
import { trainBoost } from "../src/learn/boost.js";
import { quantileCuts } from "../src/learn/columns.js";
import { createClassifier, LEARNERS, learnerNamed } from "../src/learn/learners.js";
import { mix } from "../src/learn/math.js";
import { trainMaxEnt } from "../src/learn/maxent.js";
import { scalarBackend } from "../src/learn/network/backends.js";
import { TrainableStack } from "../src/learn/network/backward.js";
import { trainNetwork } from "../src/learn/network/fit.js";
import { Network } from "../src/learn/network/network.js";
import { forward, OUTPUTS, packWeights } from "../src/learn/network/stack.js";
import { lookUp, packTable } from "../src/learn/packed-table.js";
import { Random } from "../src/learn/random.js";
import { createExamples } from "../src/learn/rows.js";
import { trainTagger } from "../src/tag/perceptron.js";
import { Tagger } from "../src/tag/tagger.js";
import { calibrateMember } from "../src/train/stage.js";
import { noisyProblem } from "./support.js";

function scoresOf(classifier, rows) {
  const scores = new Float32Array(rows.count);
  classifier.score(rows, scores);
  return scores;
}

const accuracy = (scores, labels) =>
  scores.filter((score, row) => score > 0 === (labels[row] === 1)).length / labels.length;

describe.each(LEARNERS)("%s", (learner) => {
  const options = { sequential: false, rounds: 200, minCount: 1, embedding: 16, layers: [16] };

  it("overfits a tiny set", () => {
    const tiny = noisyProblem(40, { levels: 5000 });
    expect(
      accuracy(
        scoresOf(
          createClassifier(learnerNamed(learner).train(tiny, { ...options, variance: 100, cost: 10, epochs: 300 })),
          tiny,
        ),
        tiny.labels,
      ),
    ).toBe(1);
  });

  it("generalises, repeats, and is calibrated", () => {
    // On fewer dev rows, chance alone gives most of the calibration error that is allowed.
    const [train, dev] = [noisyProblem(4000, { seed: 1 }), noisyProblem(16_000, { seed: 2 })];
    const classifier = learnerNamed(learner).train(train, options);
    const { probabilities } = calibrateMember(classifier, dev);
    // The network reads no continuous values.
    expect(
      accuracy(
        probabilities.map((p) => p - 0.5),
        dev.labels,
      ),
    ).toBeGreaterThan(learner === "network" ? 0.75 : 0.87);
    expect(calibrationError(probabilities, dev.labels)).toBeLessThan(0.03);
    expect(learnerNamed(learner).train(train, options)).toEqual(classifier);
  });
});

it("boosts as a naive real AdaBoost does", () => {
  const problem = noisyProblem(300, { levels: 5 });
  const rows = [...problem.labels.keys()];
  const stumps = [
    ...[...new Set(problem.ids)].map((id) => (row) => Number(problem.ids.subarray(row * 4, row * 4 + 4).includes(id))),
    ...quantileCuts(problem, 64).flatMap((cuts, k) =>
      cuts.map(
        (cut) => (row) => (Number.isNaN(problem.values[row * 2 + k]) ? 2 : Number(problem.values[row * 2 + k] >= cut)),
      ),
    ),
  ];
  const scores = rows.map(() => 0);
  for (let round = 0; round < 15; round++) {
    const weights = rows.map((row) => Math.exp(problem.labels[row] ? -scores[row] : scores[row]));
    const total = weights.reduce((sum, weight) => sum + weight);
    const [best] = stumps
      .map((stump) => {
        const mass = [0, 1, 2].map(() => [0, 0]);
        for (const row of rows) mass[stump(row)][problem.labels[row]] += weights[row] / total;
        return { stump, mass, z: mass.reduce((sum, [no, yes]) => sum + Math.sqrt(no * yes), 0) };
      })
      .sort((a, b) => a.z - b.z);
    for (const row of rows)
      scores[row] +=
        Math.log((best.mass[best.stump(row)][1] + 1 / 600) / (best.mass[best.stump(row)][0] + 1 / 600)) / 2;
  }
  const ours = scoresOf(createClassifier(trainBoost(problem, { rounds: 15, minCount: 1 })), problem);
  for (const row of rows) expect(ours[row]).toBeCloseTo(scores[row], 2);
});

it("learns a product of features only with the degree-2 kernel", () => {
  const problem = noisyProblem(1000);
  problem.values.set(problem.values.map((value) => value || 0.5));
  problem.labels.set(problem.labels.map((_, row) => Number(problem.values[2 * row] * problem.values[2 * row + 1] > 0)));
  const reached = (learner) =>
    accuracy(scoresOf(createClassifier(learnerNamed(learner).train(problem, { cost: 1 })), problem), problem.labels);
  expect([reached("svm") < 0.75, reached("svm2") > 0.95]).toEqual([true, true]);
});

it("keeps MaxEnt's most useful features when it must drop some", () => {
  const problem = noisyProblem(2000);
  problem.labels.set(problem.labels.map((_, row) => Number(problem.ids[4 * row] === mix(1))));
  const pruned = trainMaxEnt(problem, { maxFeatures: 3 });
  expect(pruned.table.filter(Boolean)).toHaveLength(3);
  expect(accuracy(scoresOf(createClassifier(pruned), problem), problem.labels)).toBe(1);
});

it("averages the tagger's weights, so that wrong tags in its data hardly move it", () => {
  const random = new Random(1);
  const sentence = () => Array.from({ length: 10 }, () => random.pick(["cat", "dog", "ran", "sat"]));
  const tagOf = (word) => (word === "cat" || word === "dog" ? "NOUN" : "VERB");
  const noisy = Array.from({ length: 1000 }, () =>
    sentence().map((word) => ({ word, tag: random.chance(0.6) ? random.pick(["NOUN", "VERB"]) : tagOf(word) })),
  );
  const words = Array.from({ length: 100 }, sentence).flat();
  const right = new Tagger(trainTagger(noisy, 1, 2)).tag(words).filter((tag, i) => tag === tagOf(words[i]));
  expect(right.length / words.length).toBeGreaterThan(0.9);
});

it("makes ten bins, of which a very common value takes one", () => {
  const rows = createExamples(1000, 0, 1);
  rows.values.set(rows.values.map((_, row) => Math.max(0, row - 729)));
  expect(quantileCuts(rows, 10)).toEqual([[0.5, 30.5, 60.5, 90.5, 120.5, 150.5, 180.5, 210.5, 240.5]]);
});

it("finds in a packed table all that was put in, and nothing else", () => {
  fc.assert(
    fc.property(fc.array(fc.integer({ min: -2048, max: 2047 }), { maxLength: 300, size: "max" }), (values) => {
      const table = packTable(
        values.map((_, i) => mix(i + 1)),
        values,
      );
      expect([...values, 0, 0].map((_, i) => lookUp(table, mix(i + 1)))).toEqual([...values, 0, 0]);
    }),
  );
});

describe("the network", () => {
  it("has the gradients that finite differences give", () => {
    const [steps, batch, embedding] = [5, 4, 8];
    const stack = new TrainableStack({ embedding, layers: [8, 16] }, steps, batch);
    const { floats, offsets } = stack;
    const random = new Random(1);
    const draws = (length) => Array.from({ length }, () => 0.4 * random.normal());
    floats.set(draws(offsets.weightCount));
    floats.set(draws(steps * batch * embedding), offsets.inputs);
    const pulls = draws(steps * batch * OUTPUTS);
    // The SIMD products round to 16 bits, which would drown a small difference, so the loss is taken in floats.
    const plain = scalarBackend(floats.length);
    plain.floats.set(floats);
    const loss = () => {
      packWeights(plain, offsets);
      forward(plain, offsets, steps, batch);
      return pulls.reduce((sum, pull, at) => sum + pull * plain.floats[offsets.outputs + at], 0);
    };
    stack.forward();
    floats.set(pulls, offsets.outputs);
    const inputGradient = stack.backward();
    const places = [
      ...Array.from({ length: offsets.weightCount }, (_, at) => [at, stack.gradient + at]),
      ...Array.from({ length: steps * batch * embedding }, (_, at) => [offsets.inputs + at, inputGradient + at]),
    ];
    for (const [at, gradient] of places) {
      const value = plain.floats[at];
      const [above, below] = [0.01, -0.01].map((step) => {
        plain.floats[at] = value + step;
        return loss();
      });
      plain.floats[at] = value;
      expect(Math.abs((above - below) / 0.02 - floats[gradient])).toBeLessThan(0.003);
    }
  });

  it("gives every row its context on both sides, wherever its window starts", () => {
    const rows = noisyProblem(300, { idWidth: 1, levels: 2 });
    const network = new Network(trainNetwork(rows, { embedding: 8, layers: [8], epochs: 1 }));
    const usual = scoresOf(network, rows);
    const unmoved = [...rows.ids.keys()].flatMap((changed) => {
      const scores = scoresOf(network, { ...rows, ids: rows.ids.with(changed, 0) });
      return [changed - 5, changed + 5].filter((row) => row in usual && scores[row] === usual[row]);
    });
    expect(unmoved).toEqual([]);
  });

  it("goes on from a carried state as if it had read the rows before", () => {
    const rows = noisyProblem(60, { idWidth: 1, levels: 4 });
    // In one layer, the forward state owes nothing to later rows.
    const network = new Network(trainNetwork(rows, { embedding: 8, layers: [8], epochs: 1 }));
    const carry = { before: new Map(), after: new Map(), rows: 25 };
    network.score({ ...rows, count: 33 }, new Float32Array(33), undefined, carry);
    const [later, scores] = [{ ...rows, count: 35, ids: rows.ids.subarray(25) }, new Float32Array(35)];
    network.score(later, scores, undefined, { before: carry.after, after: new Map(), rows: 0 });
    expect(scores).toEqual(scoresOf(network, rows).subarray(25));
    expect(scores).not.toEqual(scoresOf(network, later));
  });

  it("scores a window alike in any batch of windows", () => {
    const rows = noisyProblem(2000, { idWidth: 1, levels: 4 });
    const network = new Network(trainNetwork(rows, { embedding: 8, layers: [8, 8], epochs: 1 }));
    // Windows start every 76 rows, so this is the tenth, which lies in an inner batch.
    const alone = scoresOf(network, { ...rows, count: 96, ids: rows.ids.subarray(9 * 76) });
    expect(scoresOf(network, rows).subarray(9 * 76 + 10, 9 * 76 + 86)).toEqual(alone.subarray(10, 86));
  });

  it("learns from rows on both sides, alike in SIMD and plain JavaScript", () => {
    const random = new Random(1);
    const sequence = createExamples(3000, 1, 0);
    sequence.weights.fill(1);
    sequence.ids.set(sequence.ids.map(() => 1 + random.below(2)));
    sequence.labels.set(sequence.labels.map((_, row) => Number(sequence.ids[row - 2] === sequence.ids[row + 3])));
    const data = trainNetwork(sequence, {
      embedding: 8,
      layers: [16, 16],
      epochs: 100,
      rate: 0.02,
      idDropout: 0,
      dropout: 0,
    });
    const [fast, plain] = [new Network(data), new Network(data, scalarBackend)].map((network) =>
      scoresOf(network, sequence),
    );
    expect(accuracy(fast, sequence.labels)).toBeGreaterThan(0.97);
    expect(Math.max(...fast.map((score, row) => Math.abs(score - plain[row])))).toBeLessThan(0.02);
  });
});
