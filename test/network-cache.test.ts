import { readdirSync } from "node:fs";
import { expect, it } from "vitest";
import { cachedNetwork } from "../recipes/network-cache.js";
import { fitNetwork } from "../src/learn/network/fit.js";
import { noisyProblem, scratch } from "./support.js";

const file = scratch();
const OPTIONS = { embedding: 8, layers: [8], epochs: 1 };

async function isTrained(examples, options) {
  let trained = false;
  const onProgress = () => {
    trained = true;
  };
  const network = await cachedNetwork("toy", examples, options, {
    folder: file("cache"),
    codeFiles: [file("code.ts")],
    onProgress,
  });
  expect(network).toEqual(fitNetwork(examples, options));
  return trained;
}

it("uses a network again only while its rows, labels, options and code are the same", async () => {
  const examples = noisyProblem(200);
  file("code.ts", "one");
  expect([await isTrained(examples, OPTIONS), await isTrained(noisyProblem(200), { ...OPTIONS })]).toEqual([
    true,
    false,
  ]);
  expect(await isTrained({ ...examples, ids: examples.ids.with(7, 1) }, OPTIONS)).toBe(true);
  expect(await isTrained({ ...examples, labels: examples.labels.with(7, 1 - examples.labels[7]) }, OPTIONS)).toBe(true);
  expect(await isTrained(examples, { ...OPTIONS, epochs: 2 })).toBe(true);
  file("code.ts", "two");
  expect(await isTrained(examples, OPTIONS)).toBe(true);
  expect(readdirSync(file("cache"))).toHaveLength(5);
});
