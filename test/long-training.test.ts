import { existsSync, readdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { fitNetwork } from "../src/learn/network/fit.js";
import { readModel } from "../src/model/file.js";
import { loadSpeechModel, segmentSpeech } from "../src/speech.js";
import { CheckpointFolder } from "../src/train/checkpoints.js";
import { startHelper } from "../src/train/helper.js";
import { train } from "../src/train.js";
import { noisyProblem, scratch, toySpeech, unlabelled } from "./support.js";

const file = scratch();
const examples = noisyProblem(4000);
const OPTIONS = { embedding: 8, layers: [8], epochs: 20 };
const unbroken = fitNetwork(examples, OPTIONS);

it("trains the same network on two threads as on one", () => {
  let shared = 0;
  const patient = (shard) => {
    const helper = startHelper(shard);
    const begin = () => {
      // The run is too short for the thread to join it by itself.
      const giveUp = Date.now() + 20_000;
      while (!helper.begin()) if (Date.now() > giveUp) throw new Error("the thread never started");
      shared++;
      return true;
    };
    return { ...helper, begin };
  };
  expect(fitNetwork(examples, { ...OPTIONS, host: { startHelper: patient } })).toEqual(unbroken);
  expect(shared).toBeGreaterThan(100);
});

function stopHalfway(folder) {
  const stop = (done) => {
    if (done > 0.5) throw new Error("stopped");
  };
  expect(() => fitNetwork(examples, { ...OPTIONS, host: new CheckpointFolder(folder, 0) }, stop)).toThrow("stopped");
}

it("goes on from a checkpoint to the same network, and only in the same run", () => {
  const folder = file("resumed");
  stopHalfway(folder);
  const checkpoints = new CheckpointFolder(folder);
  const firstReport = (options) => {
    const reports = [];
    const network = fitNetwork(examples, { ...options, host: checkpoints }, (done) => reports.push(done));
    return { network, done: reports[0] };
  };
  expect(firstReport({ ...OPTIONS, seed: 2 }).done).toBeLessThan(0.1);
  const { network, done } = firstReport(OPTIONS);
  expect(done).toBeGreaterThan(0.5);
  expect(network).toEqual(unbroken);
  checkpoints.clear();
  expect(existsSync(folder)).toBe(false);
});

it("names a damaged checkpoint", () => {
  const folder = file("damaged");
  stopHalfway(folder);
  writeFileSync(join(folder, readdirSync(folder)[0]), "rubbish");
  expect(() => fitNetwork(examples, { ...OPTIONS, host: new CheckpointFolder(folder) })).toThrow(/damaged; delete it/);
});

it("adapts to a new language from the shared body", async () => {
  const { bytes, summary } = await train([{ words: toySpeech(200) }], { adapt: true, language: "eu" });
  expect(summary).toMatch(/^the shared body/);
  expect(readModel(bytes).stages.map(({ needsTimes }) => needsTimes)).toEqual([undefined, true]);
  const model = await loadSpeechModel(bytes);
  const words = toySpeech(20, 9);
  expect(model.language).toBe("eu");
  expect(segmentSpeech(unlabelled(words), { model }).map(({ end }) => end)).toEqual(
    words.filter(({ eos }) => eos).map(({ end }) => end),
  );
});
