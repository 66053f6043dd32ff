import { readFileSync } from "node:fs";
import { gunzipSync } from "node:zlib";
import { describe, expect, it } from "vitest";
import { countPoints, textOutcome } from "../src/evaluate/outcome.js";
import { createStream, explain, loadTextModel, segment, split } from "../src/index.js";
import { Random } from "../src/learn/random.js";
import { readModel } from "../src/model/file.js";
import { pairOf, standardGate } from "../src/text/gate.js";
import { COMMA, UPPER } from "../src/text/kernel/classes.js";
import { CROWDED_RUN, IF_WIDE } from "../src/text/kernel/conditions.js";
import { widenedGate } from "../src/train/gate.js";
import { train } from "../src/train.js";
import { drain, toySentences } from "./support.js";

const clauses = toySentences(600).map((own) => own.trim().replace(/[.?!]$/, ""));
const lower = (clause) => clause.replace(/^./, (first) => first.toLowerCase());
const HAN = [..."门开着谁来过我不知道今天下雨明早出发"];

/** Documents in which every other sentence ends in a way of the user's own. */
const documentsOf = (pair) =>
  Array.from({ length: 60 }, (_, k) => ({
    sentences: [0, 2, 4, 6, 8].flatMap((i) =>
      pair(clauses[10 * k + i], clauses[10 * k + i + 1], new Random(10 * k + i + 1)),
    ),
  }));

const countsOn = (documents, model) => countPoints(documents.flatMap((own) => textOutcome(own, { model }).points));

const CONVENTIONS = {
  "a semicolon": (a, b) => [`${a}; `, `${lower(b)}. `],
  "a colon": (a, b) => [`${a}: `, `${lower(b)}. `],
  "a dash": (a, b) => [`${a} — `, `${lower(b)}. `],
  "a dash without spaces": (a, b) => [`${a}—`, `${lower(b)}. `],
  "two hyphens, and not one": (a, b) => [`${a.replace(" ", "-")}--`, `${lower(b).replace(" ", "-")}. `],
  "a comma before some word": (a, b) => [`${a}, `, `yet ${lower(b)}, and so on. `],
  "a plain space before some word": (a, b) => [`${a} `, `whereas ${lower(b)}. `],
  "a Chinese semicolon": (_a, _b, random) =>
    ["；", "。"].map((mark) => Array.from({ length: 4 + random.below(6) }, () => random.pick(HAN)).join("") + mark),
};

describe.each(Object.entries(CONVENTIONS))("sentences that end at %s", (_, pair) => {
  it("are learnt by adapting, and the figure is that of the model on dev", async () => {
    const documents = documentsOf(pair);
    const [seen, dev, unseen] = [documents.slice(0, 40), documents.slice(40, 50), documents.slice(50)];
    expect(countsOn(unseen).missed).toBeGreaterThan(25);
    const result = await train(seen, { adapt: true, dev });
    const model = loadTextModel(result.bytes);
    const { hits, inserted, missed } = countsOn(unseen, model);
    expect(inserted + missed).toBeLessThan(0.03 * hits);
    expect(result.dev.hits + result.dev.missed).toBe(dev.length * 9);
    const text = unseen[0].sentences.join("");
    expect(drain(createStream({ model }), [...text])).toEqual(segment(text, { model }));
    expect(explain(text, { model }).sentences).toEqual(segment(text, { model }));
    expect(split("Ask Dr. Lund today. She knows.", { model })).toHaveLength(2);
  });
});

it("learns such ends afresh too", async () => {
  const documents = documentsOf(CONVENTIONS["a semicolon"]);
  const { bytes } = await train(documents.slice(0, 50), { learners: ["maxent"] });
  expect(countsOn(documents.slice(50), loadTextModel(bytes)).missed).toBeLessThan(3);
});

it("counts the ends that no gap offers as missed", async () => {
  const documents = documentsOf((a, b) => [`${a}. `, `${b}. `]);
  const dev = [{ sentences: ["It ends in the mid", "dle of a word. ", ...documents[0].sentences] }];
  expect((await train(documents.slice(1), { adapt: true, dev })).dev).toMatchObject({ hits: 10, missed: 1 });
});

it("adapts a format 1 model without changing how it reads layout", async () => {
  const adapt = new Uint8Array(gunzipSync(readFileSync("test/fixtures/format-1/text.endmark.gz")));
  const model = loadTextModel((await train(documentsOf(CONVENTIONS["a semicolon"]), { adapt })).bytes);
  expect(split(`${clauses[0]}; ${lower(clauses[1])}.`, { model })).toHaveLength(2);
  for (const own of [model, loadTextModel(adapt)])
    expect(split("The survey of the marsh was put off until the\n\fspring.", { model: own })).toHaveLength(2);
});

it("opens again, for a user's ends, the gaps that the recipe shut", () => {
  const shipped = readModel(readFileSync("models/text.endmark"));
  const pair = pairOf(COMMA, UPPER);
  const widened = widenedGate(
    shipped,
    documentsOf((a, b) => [`${a}, `, `The ${lower(b)}. `]),
  );
  expect([shipped.gate.spaced[pair], widened.spaced[pair]]).toEqual([IF_WIDE, standardGate().spaced[pair]]);
  expect(
    widenedGate(
      shipped,
      documentsOf((a, b) => [`${a}. `, `${b}. `]),
    ),
  ).toEqual(shipped.gate);
});

it("stops scoring the capitals of an endless list of names, until a sentence ends", () => {
  const scored = (text) => explain(text).decisions.length;
  expect(scored("Ab ".repeat(50))).toBe(49);
  expect(scored("Ab ".repeat(5000))).toBe(CROWDED_RUN);
  expect(scored(`${"Ab ".repeat(5000)}stop. ${"Ab ".repeat(50)}`)).toBe(CROWDED_RUN + 50);
});
