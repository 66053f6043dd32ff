import { readdirSync, readFileSync } from "node:fs";
import { gzipSync } from "node:zlib";
import fc from "fast-check";
import { describe, expect, it, vi } from "vitest";
import { Random } from "../src/learn/random.js";
import { holdOut } from "../src/train/split-data.js";
import { prepareText } from "../src/train/text.js";
import { blankModel } from "../src/train/train-model.js";
import { train } from "../src/train.js";
import { scratch } from "./support.js";

// Whatever is scored or tuned on must be kept from what learns.

const file = scratch();

it("puts every sentence in training or in dev, and none in both", () => {
  const sizes = fc.oneof(
    fc.array(fc.integer({ min: 40, max: 300 }), { minLength: 1, maxLength: 3 }),
    fc.array(fc.integer({ min: 2, max: 4 }), { minLength: 30, maxLength: 60 }),
  );
  fc.assert(
    fc.property(sizes, fc.boolean(), fc.nat(), (counts, spoken, seed) => {
      const texts = counts.map((count, k) => Array.from({ length: count }, (_, i) => `${k}.${i}`));
      const parts = holdOut(
        texts.map((own) => (spoken ? { words: own.map((word) => ({ word, eos: "." })) } : { sentences: own })),
        seed,
      );
      const [training, dev] = [parts.train, parts.dev].map((documents) =>
        documents.flatMap(({ sentences, words }) => sentences ?? words.map(({ word }) => word)),
      );
      expect([...training, ...dev].sort()).toEqual(texts.flat().sort());
      expect(dev.length).toBeGreaterThanOrEqual(Math.max(10, 0.12 * texts.flat().length));
      expect(dev.length).toBeLessThan(training.length);
    }),
  );
});

it("reports a poor dev score on labels that can only be memorised", async () => {
  const random = new Random(1);
  const anyWord = () => Array.from({ length: 6 }, () => random.pick("abcdefghijklmnopqrstuvwxyz")).join("");
  const words = Array.from({ length: 3000 }, () => ({ word: anyWord(), eos: random.chance(0.2) }));
  const options = { learners: ["maxent"], languageModel: false };
  expect((await train([{ words }], options)).dev.f1).toBeLessThan(0.5);
  expect((await train([{ words }], { ...options, dev: [{ words }] })).dev.f1).toBeGreaterThan(0.9);
});

it("reads a training document with a lexicon that has not seen it", () => {
  const ending = (word) => ({ id: word, sentences: Array(6).fill(`We saw ${word}. `) });
  const documents = "ants bees cats dogs eels foxes geese hens".split(" ").map(ending);
  const { train: rows, extract } = prepareText(blankModel("text"), documents, {
    templates: ["prev.ender", "next.starter"],
    values: [],
  });
  const column = ({ ids }, k) => [...new Set(ids.filter((_, at) => at % 2 === k))];
  const [unknownWord] = column(extract([ending("yaks")]), 0);
  expect(column(rows, 0)).toEqual([unknownWord]);
  expect(column(extract(documents), 0)).not.toContain(unknownWord);
  // What the other documents show still counts: "We" starts their sentences too.
  const [unknownStarter] = column(extract([{ sentences: ["It is. ", "Yaks ran."] }]), 1);
  expect(column(rows, 1)).not.toContain(unknownStarter);
});

describe("recipes", async () => {
  for (const medium of ["text", "speech"]) {
    file(`${medium}/SOURCES.tsv`, "lang\tcorpus\tship\nen\topen\tyes\nen\tclosed\tno\nen\tabsent\tyes\n");
    for (const corpus of ["open", "closed"]) {
      for (const split of ["train", "dev", "test"])
        file(
          `${medium}/en/${corpus}.${split}.jsonl.gz`,
          gzipSync(JSON.stringify({ id: "1", sentences: [`${corpus} ${split}.`] })),
        );
    }
  }
  vi.stubEnv("ENDMARK_CORPORA", file(""));
  const { corpusDocuments } = await import("../recipes/text/documents.js");
  const { recordings, roughPieces } = await import("../recipes/speech/data.js");
  const { devRecordings } = await import("../recipes/speech/dev.js");
  const spoken = (all) => Array.from(all, (words) => words.map(({ word }) => word).join(" "));

  it("learn only from the train splits of corpora that may ship", () => {
    expect(corpusDocuments().flatMap(({ sentences }) => sentences)).toEqual(["open train."]);
    expect(spoken(recordings([["speech", "en/open", 1]]))).toEqual(["open train"]);
    expect(spoken(roughPieces([["speech", "en/open", 1]], (piece) => piece, new Random(1)))).toEqual(["open train"]);
    expect(() => spoken(recordings([["speech", "en/closed", 1]]))).toThrow(/licence/);
  });

  it("tune on dev splits", () => {
    expect(spoken(devRecordings([{ name: "en/closed" }], new Random(1)))).toEqual(["closed dev"]);
  });

  it("refuse a corpus that lacks the split they name", () => {
    expect(() => devRecordings([{ name: "en/absent" }], new Random(1))).toThrow(/en\/absent has no dev split/);
    expect(() => spoken(recordings([["speech", "en/absent", 1]]))).toThrow(/en\/absent has no train split/);
  });

  it("have no other way to a corpus", () => {
    const readers = readdirSync("recipes", { recursive: true }).filter(
      (path) =>
        path.endsWith(".ts") && /\bread(Split|Records|CorpusFiles)\b/.test(readFileSync(`recipes/${path}`, "utf8")),
    );
    expect(readers).toEqual(["corpora.ts"]);
  });
});
