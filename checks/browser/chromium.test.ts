import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { ROOT } from "../../recipes/corpora.js";
import { endmark, scratch } from "../../test/support.js";
import { checkFiles } from "./files.js";
import { checkLayout } from "./layout.js";
import { checkResults } from "./results.js";
import { visit } from "./visit.js";

const visitor = await visit("Chromium");
for (const check of [checkResults, checkFiles, checkLayout]) check(visitor);

it.runIf(process.env.SCREENSHOT)("shows reasons in the picture for the README", async () => {
  expect(await visitor.page.isVisible("#verdict")).toBe(true);
  await visitor.page.screenshot({ path: process.env.SCREENSHOT });
});

// Real recognisers' files lie beside the corpora, with a table of how many words each holds.
const FORMATS = join(ROOT, "../formats");
const file = scratch();

it.skipIf(!existsSync(FORMATS))("writes the command's SRT for each real file", async () => {
  const [, ...table] = readFileSync(join(FORMATS, "expected.tsv"), "utf8").trim().split("\n");
  const names = table.map((line) => line.split("\t")).flatMap(([name, words]) => (words === "0" ? [] : name));
  expect(names.length).toBeGreaterThan(30);
  endmark(["split", FORMATS, "--to", "srt", "--output", file("srt")]);
  for (const name of names) {
    await visitor.open(join(FORMATS, name));
    const expected = readFileSync(file(`srt/${name.replace(/\.[^.]+$/, ".srt")}`), "utf8");
    expect((await visitor.download("#srt")).text, name).toBe(expected);
  }
});
