import fc from "fast-check";
import { expect, it } from "vitest";
import { Random } from "../src/learn/random.js";
import { readArpa, writeArpa } from "../src/lm/arpa.js";
import { Lattice } from "../src/lm/hidden-events.js";
import { estimateNgrams } from "../src/lm/kneser-ney.js";
import { BOUNDARY, END, NgramModel, START } from "../src/lm/ngrams.js";
import { toUnits } from "../src/speech/units.js";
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

/** Chen and Goodman's interpolated, modified Kneser-Ney, straight from the formulas. */
function naiveKneserNey(tokens, order) {
  const gramsOf = (length) =>
    tokens.slice(0, tokens.length - length + 1).map((_, at) => tokens.slice(at, at + length).join(" "));
  const tally = (grams) => grams.reduce((counts, gram) => counts.set(gram, (counts.get(gram) ?? 0) + 1), new Map());
  // Below the top order, a count is the number of different words that precede, unless none can.
  const countsOf = (length) =>
    tally(
      length === order
        ? gramsOf(length)
        : [...new Set(gramsOf(length + 1))]
            .map((gram) => gram.replace(/^\S+ /, ""))
            .concat(length > 1 ? gramsOf(length)[0] : []),
    );
  const levels = Array.from({ length: order }, (_, k) => {
    const counts = countsOf(k + 1);
    const [n1, n2, n3, n4] = [1, 2, 3, 4].map(
      (times) => [...counts.values()].filter((count) => count === times).length,
    );
    const y = n1 / (n1 + 2 * n2);
    return { counts, discounts: [0, 1 - (2 * y * n2) / n1, 2 - (3 * y * n3) / n2, 3 - (4 * y * n4) / n3] };
  });
  // Beside the words seen, the model can predict <unk> and the boundary, and never <s>.
  const uniform = 1 / (new Set(tokens).size + 1);
  return function probability(gram) {
    if (gram.length === 0) return uniform;
    const { counts, discounts } = levels[gram.length - 1];
    const history = gram.slice(0, -1).join(" ");
    const siblings = [...counts].filter(([own]) => own.replace(/ ?\S+$/, "") === history).map(([, count]) => count);
    const sum = (term) => siblings.reduce((total, count) => total + term(count), 0);
    const discount = (count) => discounts[Math.min(3, count)];
    const [count, lower] = [counts.get(gram.join(" ")) ?? 0, probability(gram.slice(1))];
    return siblings.length === 0 ? lower : (count - discount(count) + sum(discount) * lower) / sum((own) => own);
  };
}

it("estimates its discounts from the data, as a naive Kneser-Ney does", () => {
  const random = new Random(1);
  const zipfWord = () => `w${Math.floor(600 ** random.next())}`;
  const text = Array.from({ length: 4000 }, zipfWord);
  const model = new NgramModel(estimateNgrams([text], { order: 3, minCount: 1 }));
  const naive = naiveKneserNey([START, ...text, END], 3);
  for (let trial = 0; trial < 60; trial++) {
    const at = random.below(text.length - 3);
    const gram = [text[at], text[at + 1], trial % 2 === 0 ? text[at + 2] : random.pick(text)];
    const { state } = walk(model, gram.slice(0, 2));
    expect(model.advance(state, model.idOf(gram[2])).logProbability).toBeCloseTo(Math.log10(naive(gram)), 4);
  }
});

it("decodes a word with no letters under the name that it learnt it by", () => {
  const sentence = (last) => [{ word: "so" }, { word: "long" }, { word: last, eos: "." }];
  const decoded = (last) => {
    const model = new NgramModel(estimateNgrams([eventTokens(Array(20).fill(sentence(last)).flat())]));
    return [...new Lattice(model, toUnits([...sentence(last), ...sentence(last)]).tokens).decode(Array(6).fill(0))];
  };
  expect(decoded("♪")).toEqual(decoded("then"));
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
