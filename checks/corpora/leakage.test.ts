import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { ROOT } from "../../recipes/corpora.js";
import { writtenExamples } from "../../recipes/text/written.js";
import { jsonLines } from "../../test/support.js";

const RUN = 5;

function wordRuns({ sentences }) {
  const words = sentences.flatMap((sentence) => sentence.toLowerCase().match(/[\p{L}\p{M}\p{N}]+/gu) ?? []);
  return words.slice(RUN - 1).map((_, i) => words.slice(i, i + RUN).join(" "));
}

it(`trains on no written example that shares ${RUN} words in a row with a held-out case`, () => {
  const heldOut = new Set(jsonLines(readFileSync(join(ROOT, "../cases/text.jsonl"), "utf8")).flatMap(wordRuns));
  const leaked = writtenExamples().filter((example) => wordRuns(example).some((run) => heldOut.has(run)));
  expect(heldOut.size).toBeGreaterThan(0);
  expect(leaked.map(({ id }) => id)).toEqual([]);
});
