import fc from "fast-check";
import { expect, it } from "vitest";
import { readArpa, writeArpa } from "../src/lm/arpa.js";
import { Lattice } from "../src/lm/hidden-events.js";
import { estimateNgrams } from "../src/lm/kneser-ney.js";
import { BOUNDARY, END, NgramModel, START } from "../src/lm/ngrams.js";
import { eventTokens } from "../src/train/hidden-events.js";
import { toySpeech } from "./support.js";

const documents = [1, 2, 3].map((seed) => eventTokens(toySpeech(60, seed)));
const whole = estimateNgrams(documents);
const words = (most) =>
  fc.array(fc.constantFrom(...documents[0].slice(0, 20).filter((word) => word !== BOUNDARY), "unheard"), {
    minLength: 1,
    maxLength: most,
  });

function walk(model, tokens) {
  let [state, total] = [model.start, 0];
  for (const token of tokens) {
    const { logProbability, next } = model.advance(state, model.idOf(token));
    total += logProbability;
    state = token === END ? model.start : next;
  }
  return { state, total };
}

it("gives the probabilities of Kneser-Ney's formula", () => {
  // With discounts of 0.5, 1 and 1.5: "b" follows one word of five bigram types, and "a" is followed by it two times in three.
  const model = new NgramModel(estimateNgrams([["a", "b", "a", "b", "a"]], { order: 2, minCount: 1 }));
  const unigram = (1 - 0.5) / 4 + ((1 + 0.5 + 0.5) / 4) * (1 / 5);
  expect(10 ** (walk(model, ["a", "b"]).total - walk(model, ["a"]).total)).toBeCloseTo(
    (2 - 1) / 3 + (1.5 / 3) * unigram,
    5,
  );
});

it.each([
  ["whole", whole],
  ["pruned", estimateNgrams(documents, { maxNgrams: 150 })],
])("sums to 1 after any history when %s", (name, data) => {
  expect(data.words.length <= 150).toBe(name === "pruned");
  const model = new NgramModel(data);
  fc.assert(
    fc.property(words(5), (history) => {
      const { state } = walk(model, history);
      const total = data.vocabulary
        .filter((word) => word !== START)
        .reduce((sum, word) => sum + 10 ** model.advance(state, model.idOf(word)).logProbability, 0);
      expect(total).toBeCloseTo(1, 4);
    }),
  );
});

const bySentence = estimateNgrams(
  documents[0]
    .join(" ")
    .split(` ${BOUNDARY} `)
    .map((sentence) => sentence.split(" ")),
);

it.each([
  [BOUNDARY, whole],
  [END, { ...bySentence, vocabulary: bySentence.vocabulary.map((word) => word.replace(BOUNDARY, "<unused>")) }],
])("decodes as brute-force enumeration does, with %s as the event", (event, data) => {
  const model = new NgramModel(data);
  fc.assert(
    fc.property(
      words(7),
      fc.array(fc.integer({ min: -3, max: 3 }), { minLength: 7, maxLength: 7 }),
      (spoken, evidence) => {
        const mass = spoken.map(() => [0, 0]);
        for (let pattern = 0; pattern < 2 ** spoken.length; pattern++) {
          const ends = spoken.map((_, i) => (pattern >> i) & 1);
          const weight =
            10 **
              walk(
                model,
                spoken.flatMap((word, i) => (ends[i] ? [word, event] : word)),
              ).total *
            Math.exp(ends.reduce((sum, end, i) => sum + end * evidence[i], 0));
          for (const [i, end] of ends.entries()) mass[i][end] += weight;
        }
        expect([...new Lattice(model, spoken).decode(evidence)]).toEqual(
          mass.map(([no, yes]) => expect.closeTo(Math.log(yes / no), 3)),
        );
      },
    ),
  );
});

it("reads back the ARPA file that it writes, and one with spaces, CRLF and a preamble", () => {
  const text = writeArpa(whole);
  for (const saved of [text, `made by hand\n\n${text}`.replaceAll("\t", " ").replaceAll("\n", "\r\n")]) {
    expect(walk(new NgramModel(readArpa(saved)), documents[1]).total).toBeCloseTo(
      walk(new NgramModel(whole), documents[1]).total,
      2,
    );
  }
  expect(() => readArpa(text.slice(0, 500))).toThrow(/cut off/);
});
