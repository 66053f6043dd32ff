import { expect, it } from "vitest";
import { readSplit, sources, splitPath } from "../../recipes/corpora.js";
import { goldEnds } from "../../src/formats/corpora/document.js";
import { createStream, loadTextModel, segment, split } from "../../src/index.js";
import { Random } from "../../src/learn/random.js";
import { inParts } from "../../src/train/split-data.js";
import { train } from "../../src/train.js";
import { cutUp, drain } from "../../test/support.js";
import { f1Of, mean, report, textF1 } from "./scoring.js";

const tested = sources("text").filter(
  ({ labels, corpus, name }) => (labels === "gold" || corpus === "masc") && splitPath("text", name, "test"),
);
const english = tested.filter(({ lang }) => lang === "en").map(({ name }) => name);
const others = tested.filter(({ lang }) => lang !== "en").map(({ name }) => name);
const documents = english.flatMap((name) => readSplit("text", name, "test"));

it("holds its F1 in English, with and without the language", () => {
  const named = report("English mean F1", mean(english.map((name) => textF1(name))));
  expect(named).toBeGreaterThan(97.2);
  expect(report("without the language", mean(english.map((name) => textF1(name, {}))))).toBeGreaterThan(named - 0.3);
});

it("holds its F1 in the other languages", () => {
  expect(report("others' mean F1", mean(others.map((name) => textF1(name))))).toBeGreaterThan(96.2);
});

it("seldom cuts a clean news sentence", () => {
  const clean = sources("text")
    .filter(({ corpus }) => corpus === "ntrex")
    .flatMap(({ name, lang }) =>
      readSplit("text", name, "test").flatMap(({ sentences }) =>
        sentences
          .filter((own) => /^\p{Lu}[\p{L}\p{M}\d ,'’-]+\. $/u.test(own))
          .map((own) => split(own, { language: lang }).length),
      ),
    );
  expect(
    report(`percent of ${clean.length} clean sentences cut`, 100 * mean(clean.map((count) => Number(count > 1)))),
  ).toBeLessThan(0.7);
});

it.each(["text", "markdown"])("streams every English test document as %s just as it segments it", (format) => {
  for (const { sentences } of documents) {
    const text = sentences.join("");
    expect(drain(createStream({ format }), cutUp(text, [1, 13, 4, 200]))).toEqual(segment(text, { format }));
  }
});

it("releases sentences soon, and sooner when eager", () => {
  const [usual, eager] = [false, true].map((isEager) => {
    const delays = [];
    const f1 = mean(
      english.map((name) =>
        f1Of(
          readSplit("text", name, "test").flatMap(({ sentences }) => {
            const stream = createStream({ language: "en", eager: isEager });
            const released = sentences
              .join("")
              .split("")
              .flatMap((unit, at) => stream.push(unit).map(({ end }) => ({ end, delay: at + 1 - end })));
            for (const { delay } of released) delays.push(delay);
            const [gold, found] = [
              goldEnds(sentences),
              new Set([...released, ...stream.end()].slice(0, -1).map(({ end }) => end)),
            ];
            return [...new Set([...gold, ...found])].map((end) => ({ gold: gold.has(end), found: found.has(end) }));
          }),
        ),
      ),
    );
    const mode = isEager ? "eager" : "usual";
    return { f1: report(`${mode} stream F1`, f1), delay: report(`${mode} delay in characters`, mean(delays)) };
  });
  expect([usual.delay < 8, eager.delay < usual.delay / 2, eager.f1 > usual.f1 - 0.5]).toEqual([true, true, true]);
}, 600_000);

it("gains from adapting to 500 legal sentences", async () => {
  const sample = new Random(1)
    .shuffle(inParts(readSplit("text", "en/legal-us", "train")))
    .filter(({ sentences }) => sentences.length === 25)
    .slice(0, 20);
  const model = loadTextModel((await train(sample, { adapt: true, language: "en" })).bytes);
  const before = report("legal-us F1", textF1("en/legal-us"));
  expect(report("adapted", textF1("en/legal-us", { model }))).toBeGreaterThan(before + 1);
});
