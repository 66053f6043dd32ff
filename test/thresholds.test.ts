import { readFileSync } from "node:fs";
import { describe, expect, it } from "vitest";
import { countAt, tuneThresholds } from "../src/evaluate/metrics.js";
import { speechOutcome } from "../src/evaluate/outcome.js";
import { summarise } from "../src/evaluate/report.js";
import { runGrid } from "../src/experiment/grid.js";
import { loadTextModel, split } from "../src/index.js";
import { readModel, writeModel } from "../src/model/file.js";
import { explainSpeech, loadSpeechModel, segmentSpeech } from "../src/speech.js";
import { train } from "../src/train.js";
import { noisyProblem, noisySpeech, toySentences, toySpeech, unlabelled } from "./support.js";

const shippedWith = (name, fields) => writeModel({ ...readModel(readFileSync(`models/${name}.endmark`)), ...fields });

const [data, devWords] = [[{ words: noisySpeech(4000, 1) }], noisySpeech(3000, 2)];
const dev = [{ words: devWords }];
const labels = devWords.slice(0, -1).map(({ eos }) => Number(eos !== undefined));
const decisionsOnDev = async (bytes) =>
  explainSpeech(unlabelled(devWords), { model: await loadSpeechModel(bytes) }).decisions.slice(0, -1);

describe("by default, a model cuts at", () => {
  it("its threshold for F1, in text", () => {
    const count = (thresholds) =>
      split("It rained. We left.", { model: loadTextModel(shippedWith("text-en", { thresholds })) }).length;
    expect([count({ f1: 0.5, nist: 1 }), count({ f1: 1, nist: 0.5 })]).toEqual([2, 1]);
  });

  it.each([
    [{ thresholds: { f1: 0, nist: 1 }, untimedThreshold: 1 }, [10, 1]],
    [{ thresholds: { f1: 1, nist: 0 }, untimedThreshold: 0 }, [1, 10]],
    [{ thresholds: { f1: 0, nist: 1 } }, [10, 10]],
  ])("its threshold for F1 after a timed word, and its untimed one otherwise (%#)", async (fields, counts) => {
    const model = await loadSpeechModel(shippedWith("speech-timing", fields));
    const timed = unlabelled(toySpeech(3)).slice(0, 10);
    expect([timed, timed.map(({ word }) => ({ word }))].map((words) => segmentSpeech(words, { model }).length)).toEqual(
      counts,
    );
  });
});

describe("each measure has its own threshold", async () => {
  const result = await train(data, { dev, learners: ["maxent"], languageModel: false });
  const probabilities = (await decisionsOnDev(result.bytes)).map(({ probability }) => probability);
  const steps = Array.from({ length: 99 }, (_, k) => countAt(probabilities, labels, (k + 1) / 100));
  const best = { f1: Math.max(...steps.map(({ f1 }) => f1)), nist: Math.min(...steps.map(({ nist }) => nist)) };

  it("in a trained model", () => {
    const { f1, nist } = readModel(result.bytes).thresholds;
    expect(f1).toBeLessThan(nist);
    expect({ f1: countAt(probabilities, labels, f1).f1, nist: countAt(probabilities, labels, nist).nist }).toEqual(
      best,
    );
    expect(result.dev.f1).toBe(best.f1);
    expect(result.summary).toContain(`${f1} for F1 and ${nist} for NIST`);
  });

  it("in an evaluation", async () => {
    const { f1, nist } = summarise(
      "",
      [speechOutcome("", dev[0], { model: await loadSpeechModel(result.bytes) })],
      0,
    ).bestThresholds;
    expect({ f1: f1.value, nist: nist.value }).toEqual(best);
  });

  it("in an experiment", () => {
    const [examples, held] = [1, 2].map((seed) => {
      const problem = noisyProblem(3000, { seed });
      // With most boundaries hidden, the two measures part ways.
      problem.labels.set(problem.labels.map((label, row) => (row % 5 < 2 ? label : 0)));
      return problem;
    });
    const prepared = { train: examples, parts: [{ name: "dev", examples: held, unscored: [] }] };
    const plan = { set: { templates: [], values: [] }, learners: ["maxent"], seed: 1, report: () => () => {} };
    const [{ f1, nist, curve }] = runGrid({ tuneThresholds: true }, "speech", "toy", prepared, plan)[0].scores;
    expect(f1.f1).toBe(Math.max(...curve.map((point) => point.f1)));
    expect(nist.nist).toBe(Math.min(...curve.map((point) => point.nist)));
    expect(f1.f1).toBeGreaterThan(nist.f1);
  });
});

describe("a vote", () => {
  const options = { dev, learners: ["maxent", "boost", "svm"], combination: "vote" };

  it("cuts where most members pass their own thresholds", async () => {
    const { bytes } = await train(data, options);
    const decisions = await decisionsOnDev(bytes);
    const thresholds = [0, 1, 2].map(
      (k) =>
        tuneThresholds(
          decisions.map(({ votes }) => votes[k].probability),
          labels,
        ).f1,
    );
    const ayes = decisions.map(
      ({ votes }) => votes.filter(({ probability }, k) => probability >= thresholds[k]).length,
    );
    expect(Math.max(...thresholds)).toBeLessThan(0.45);
    expect(new Set(ayes)).toEqual(new Set([0, 1, 2, 3]));
    expect(decisions.map(({ cut }) => cut)).toEqual(ayes.map((count) => count >= 2));
    expect(decisions.map(({ probability }) => probability)).toEqual(ayes.map((count) => expect.closeTo(count / 3, 5)));
  });

  it("is a majority for text, and when dev is too small to tune on", async () => {
    for (const documents of [[{ sentences: toySentences(100) }], [{ words: toySpeech(100) }]]) {
      const { thresholds, stages } = readModel((await train(documents, { ...options, dev: undefined })).bytes);
      expect([thresholds, stages[0].calibration]).toEqual([
        { f1: 0.5, nist: 0.5 },
        { slope: 1, intercept: 0 },
      ]);
    }
  });

  it("still takes a language model on request", async () => {
    const { summary, dev: withModel } = await train(data, { ...options, languageModel: true });
    expect(summary).toMatch(/by vote, with a language model/);
    expect(withModel.f1).toBeGreaterThan((await train(data, options)).dev.f1 - 0.05);
  });
});
