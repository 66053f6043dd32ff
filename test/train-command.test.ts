import { readdirSync, readFileSync } from "node:fs";
import { expect, it } from "vitest";
import { readModel, writeModel } from "../src/model/file.js";
import { endmark, scratch, toySentences, toySpeech, unlabelled } from "./support.js";

const file = scratch();
const lines = file("train.txt", toySentences(200).join("\n"));
const speech = (name, seed) => file(name, JSON.stringify({ id: name, words: toySpeech(150, seed) }));

it("trains a model that split uses and evaluate compares", () => {
  const model = file("toy.endmark");
  expect(endmark(["train", lines, "--output", model])).toMatchObject({
    status: 0,
    stderr: expect.stringMatching(/maxent.*wrote .*dev F1 100/s),
  });
  expect(
    endmark(["split", "--model", model], "Dr. Voss sold a lamp today. Mr. Tan found the net again.").stdout.split("\n"),
  ).toHaveLength(3);
  const odd = file("odd.txt", `${toySentences(30, 4).join("\n")}\nit stops with no mark\nand goes on.`);
  const { evaluations, comparison } = JSON.parse(
    endmark(["evaluate", odd, "--model", model, "--compare", "shipped", "--json"]).stdout,
  );
  expect(evaluations[0]).toMatchObject({
    missed: expect.toSatisfy((count) => count > 0),
    errors: expect.arrayContaining([expect.objectContaining({ context: expect.stringContaining("no mark| and") })]),
  });
  expect(comparison.difference).toBeCloseTo(evaluations[1].f1 - evaluations[0].f1);
});

it("leaves an old model whole when training fails, and never writes over its data", () => {
  const model = file("old.endmark", "old");
  expect(endmark(["train", file("few.txt", "One.\nTwo."), "-o", model])).toMatchObject({
    status: 1,
    stderr: expect.stringMatching(/^endmark: too little.*\n$/),
  });
  expect(readFileSync(model, "utf8")).toBe("old");
  expect(endmark(["train", lines, "-o", lines]).status).toBe(2);
});

it("exports a language model, and imports it", () => {
  const train = (...flags) =>
    endmark(["train", speech("a.jsonl", 1), "--learners", "maxent", "-o", file("speech.endmark"), ...flags]);
  expect(train("--export-arpa", file("toy.arpa")).status).toBe(0);
  expect(train("--arpa", file("toy.arpa")).stderr).toMatch(/with a language model/);
});

it("scores a recogniser's file against a punctuated reference", () => {
  const heard = file("heard.json", JSON.stringify({ result: unlabelled(toySpeech(30)).with(3, { word: "misheard" }) }));
  const [{ hits, missed }] = JSON.parse(
    endmark(["evaluate", heard, "--reference", file("said.txt", toySentences(30).join("")), "--json"]).stdout,
  ).evaluations;
  expect([hits + missed, hits > 15]).toEqual([29, true]);
});

it("gives a comparison's difference as the second model's F1 less the first's", () => {
  const data = readModel(readFileSync("models/text-en.endmark"));
  const silent = file("silent.endmark", writeModel({ ...data, thresholds: { f1: 1, nist: 1 } }));
  const { comparison } = JSON.parse(
    endmark(["evaluate", lines, "--model", silent, "--compare", "shipped", "--json"]).stdout,
  );
  expect(Math.min(comparison.difference, ...comparison.interval, comparison.z)).toBeGreaterThan(0.9);
  expect(comparison.better).toBe("shipped");
  const verdict = (first, second) => endmark(["evaluate", lines, "--model", first, "--compare", second]).stdout;
  for (const output of [verdict(silent, "shipped"), verdict("shipped", silent)])
    expect(output).toMatch(/^shipped is better than .*silent\.endmark, by \d+\.\d points of F1\n.*: \d+\.\d to \d/m);
  expect(verdict("shipped", "shipped")).toContain("neither model is better");
});

it("scores with the data's speaker labels only on request", () => {
  // Only the changes of speaker show where these sentences end.
  const words = Array.from({ length: 60 }, (_, i) => ({ word: "the", speaker: Math.floor(i / 6), eos: i % 6 === 5 }));
  const hits = (...flags) =>
    JSON.parse(endmark(["evaluate", file("turns.jsonl", JSON.stringify({ words })), "--json", ...flags]).stdout)
      .evaluations[0].hits;
  expect([hits(), hits("--use-speakers")]).toEqual([0, 9]);
});

it("runs an experiment on a user's corpus", () => {
  speech("b.jsonl", 1);
  speech("c.jsonl", 2);
  const experiments = [
    {
      name: "<toy|>",
      train: "b.jsonl",
      test: "c.jsonl",
      features: ["wp", { name: "pause", values: ["pause[0]"] }],
      languageModel: true,
    },
  ];
  expect(
    endmark(["experiment", file("recipe.json", JSON.stringify({ experiments })), "-o", file("report")]).status,
  ).toBe(0);
  expect(readdirSync(file("report"))).toEqual(["calibration-1.svg", "curves-1.svg", "report.md"]);
  const report = readFileSync(file("report/report.md"), "utf8");
  const testF1 = (row) =>
    Number(
      report
        .split("\n")
        .find((line) => line.startsWith(row))
        .split("|")[9],
    );
  expect([
    testF1("| wp | entropy-sum |") > 99,
    testF1("| pause | maxent |") < 90,
    testF1("| pause | maxent + language model |") > 99,
  ]).toEqual([true, true, true]);
  expect(report).toContain("## \\<toy\\|\\>");
  const [summary, details] = report.split("all systems");
  expect(summary).toMatch(/the best by F1 on dev is \*\*.+\*\*\. On test, its F1 is \d.* the shipped model's is \d/);
  expect(summary).toMatch(/\| train \| \d+ \| [\d,]+ \| [\d,]+ \|\n\| dev \|.*\n\| test \|/);
  const [shipped] = JSON.parse(endmark(["evaluate", file("c.jsonl"), "--json"]).stdout).evaluations;
  expect(
    summary
      .match(/^\| shipped model .*/m)[0]
      .split("|")[8]
      .trim(),
  ).toBe((100 * shipped.f1).toFixed(1));
  expect(details).toMatch(/Threshold for P, R and F1 \| Threshold for NIST \|\n.*\n.* 0\.\d+ \| 0\.\d+ \|\n/);
});

it.each([
  [{ train: undefined }, "experiments.0.train is missing"],
  [{ train: undefined, trian: "a" }, 'experiments.0 has the unknown key "trian"; did you mean "train"?'],
  [{ language_model: true }, 'unknown key "language_model"; did you mean "languageModel"?'],
  [{ colour: 1 }, 'unknown key "colour"; the choices are name, kind,'],
  [{ features: [{ name: "x", template: [] }] }, 'features.0 has the unknown key "template"; did you mean "templates"?'],
  [{ learners: ["maxnet"] }, 'experiments.0.learners.0 cannot be "maxnet"; did you mean "maxent"?'],
  [{ combinations: ["entropy_sum"] }, 'did you mean "entropy-sum"?'],
])("names the fault of a recipe with %j", (change, message) => {
  const recipe = file("bad.json", JSON.stringify({ experiments: [{ name: "x", train: "a", test: "b", ...change }] }));
  expect(endmark(["experiment", recipe])).toMatchObject({ status: 1, stderr: expect.stringContaining(message) });
});
