import { gzipSync } from "node:zlib";
import { describe, expect, it } from "vitest";
import { RULES } from "../src/combine/combine.js";
import { readCorpus } from "../src/formats/corpora/read.js";
import { loadTextModel, segment, split } from "../src/index.js";
import { LEARNERS } from "../src/learn/learners.js";
import { readModel } from "../src/model/file.js";
import { explainSpeech, loadSpeechModel, segmentSpeech } from "../src/speech.js";
import { Tagger } from "../src/tag/tagger.js";
import { readCorpusFiles, train } from "../src/train.js";
import { scratch, toySentences, toySpeech, unlabelled } from "./support.js";

const file = scratch();
const written = [{ sentences: toySentences(300) }];
const spoken = [{ words: toySpeech(300) }];
const fresh = toySentences(20, 9);

function expectSplitsText(bytes) {
  expect(split(fresh.join(""), { model: loadTextModel(bytes) })).toEqual(fresh.map((sentence) => sentence.trim()));
}

async function expectSplitsSpeech(bytes) {
  const words = toySpeech(20, 9);
  const sentences = segmentSpeech(unlabelled(words), { model: await loadSpeechModel(bytes) });
  expect(sentences.map(({ end }) => end)).toEqual(words.filter(({ eos }) => eos).map(({ end }) => end));
}

it.each(LEARNERS)("trains %s for text and for speech", async (learner) => {
  expectSplitsText((await train(written, { learners: [learner] })).bytes);
  await expectSplitsSpeech((await train(spoken, { learners: [learner], languageModel: true })).bytes);
});

it.each(RULES)("combines by %s for text and for speech", async (combination) => {
  const options = { combination, learners: ["maxent", "boost", "svm"] };
  const { bytes } = await train(written, options);
  expect(readModel(bytes).stages[0].combination.rule).toBe(combination);
  expectSplitsText(bytes);
  await expectSplitsSpeech((await train(spoken, options)).bytes);
});

it("learns to restore commas, question marks and capitals", async () => {
  // "may" and "us" are capitalised only in some places, so that no list of spellings can stand in for the network.
  const sentences = (count, seed) =>
    toySentences(count, seed).map((sentence) =>
      sentence
        .replace(/(Dr|Mr)\. /, "")
        .replace("today", "in May")
        .replace("again", "as he may")
        .replace("Bergen", "the US")
        .replace("two oars", "us two oars"),
    );
  const { bytes } = await train([{ sentences: sentences(1500, 1) }], {
    kind: "speech",
    learners: ["network"],
    languageModel: false,
  });
  const expected = sentences(20, 9).map((sentence) => sentence.trim());
  const words = expected
    .join(" ")
    .toLowerCase()
    .match(/\w+/g)
    .map((word) => ({ word }));
  expect(expected.join(" ")).toMatch(/(?=.*\?)(?=.*,)(?=.*May)(?=.*may)(?=.*US)/);
  expect(segmentSpeech(words, { model: await loadSpeechModel(bytes) }).map(({ text }) => text)).toEqual(expected);
});

it("repeats exactly for a seed, and reports progress", async () => {
  const steps = new Set();
  const { bytes, kind } = await train(spoken, { onProgress: ({ step }) => steps.add(step) });
  expect([kind, ...steps]).toEqual(["speech", "maxent", "boost", "svm", "network", "language model"]);
  expect(Buffer.compare((await train(spoken)).bytes, bytes)).toBe(0);
  expect(Buffer.compare((await train(spoken, { seed: 2 })).bytes, bytes)).not.toBe(0);
});

it("adapts the shipped text model to a convention, and keeps the rest", async () => {
  const clauses = (count, seed) =>
    toySentences(count, seed).map((sentence, i) => (i % 2 === 0 ? sentence.replace(/. $/, "; ") : sentence));
  const text = clauses(10, 5).join("");
  const model = loadTextModel((await train([{ sentences: clauses(200, 1) }], { adapt: true })).bytes);
  expect([split(text).length, split(text, { model }).length]).toEqual([5, 10]);
  expect(segment("门开着。谁来过？", { model })).toHaveLength(2);
});

it("adapts the shipped speech model", async () => {
  await expectSplitsSpeech((await train(spoken, { adapt: true })).bytes);
});

it("trains a tagger, whose tags both media use", async () => {
  const tagOf = (word) => (/ed$|found|sold/.test(word) ? "VERB" : /^(the|a)$/i.test(word) ? "DET" : "X");
  const tagged = readCorpus(
    toySentences(300)
      .map((sentence) => sentence.replace(/\S+/g, (word) => `${word}/${tagOf(word)}`))
      .join("\n"),
  );
  const { bytes } = await train(written, { features: "all", tagged });
  expect(new Tagger(readModel(bytes).tagger).tag(["the", "keeper", "washed", "a", "lamp"])).toEqual([
    "DET",
    "X",
    "VERB",
    "DET",
    "X",
  ]);
  expectSplitsText(bytes);
  const speech = await train(spoken, { features: "all", tagged, learners: ["maxent"], languageModel: false });
  await expectSplitsSpeech(speech.bytes);
  // A lone member's vote is the decision, so an explanation must see the tags too.
  const decisions = explainSpeech(unlabelled(toySpeech(3, 9)), {
    model: await loadSpeechModel(speech.bytes),
  }).decisions.slice(0, -1);
  expect(decisions.map(({ votes }) => votes[0].probability)).toEqual(
    decisions.map(({ probability }) => expect.closeTo(probability, 6)),
  );
});

it.each([
  [[{ sentences: toySentences(5) }], /too little training data: 5/],
  [[{ words: unlabelled(toySpeech(100)) }], /one class only/],
  [[{ sentences: Array(100).fill("it rains. ") }], /one class only/],
])("refuses data that cannot teach (%#)", async (data, message) => {
  await expect(train(data)).rejects.toThrow(message);
});

describe("corpus files", () => {
  const row = (id, word, misc = "_") => `${id}\t${word}\t_\tX\t_\t_\t_\t_\t_\t${misc}\n`;
  it.each([
    ["JSON Lines", '{"id": 1, "sentences": ["We can\'t go. ", "Stay (please)! "]}\n\n'],
    ["lines", "We can't go.\nStay (please)!"],
    [
      "CoNLL-U",
      `# newdoc\n${row(1, "We")}${row("2-3", "can't")}${row(2, "ca")}${row(3, "n't")}${row(4, "go", "SpaceAfter=No")}${row(5, ".")}\n${row(1, "Stay")}${row(2, "(please)!")}`,
    ],
    [
      "Penn brackets",
      "( (S (NP (PRP We)) (MD ca) (RB n't) (VB go) (-NONE- *) (. .)) )\n(S (VB Stay) (-LRB- -LRB-) (UH please) (-RRB- -RRB-) (. !))",
    ],
    ["word/TAG", "We/PRP ca/MD n't/RB go/VB ./.\n\nStay/VB (/( please/UH )/) !/.\n"],
    ["word/TAG by token", "We/PRP\nca/MD\nn't/RB\ngo/VB\n./.\n====\nStay/VB\n(/(\nplease/UH\n)/)\n!/.\n"],
  ])("reads %s, however saved", async (name, text) => {
    const saved = [
      file("plain", text),
      file("windows", `\ufeff${text.replaceAll("\n", "\r\n")}`),
      file("packed.gz", gzipSync(text)),
    ];
    expect(
      (await readCorpusFiles(saved)).map(({ sentences }) => sentences),
      name,
    ).toEqual(Array(3).fill(["We can't go. ", "Stay (please)! "]));
  });

  it("takes CoNLL-U's fine tags only on request", () => {
    const tagOf = (options) => readCorpus("1\tGo\t_\tVERB\tVB\t_\t_\t_\t_\t_\n", options)[0].tokens[0][0].tag;
    expect([tagOf({}), tagOf({ fineTags: true })]).toEqual(["VERB", "VB"]);
  });

  it("takes labels from a punctuated transcript", () => {
    const [{ words }] = readCorpus("1\n00:00:01,000 --> 00:00:04,000\nWell, Dr. Lund left. Did she?\n");
    expect(words.map(({ word, eos, comma }) => word + (eos ?? "") + (comma ? "," : ""))).toEqual([
      "well,",
      "dr",
      "lund",
      "left.",
      "did",
      "she?",
    ]);
  });
});

it.each([{ learners: ["forest"] }, { learners: ["constructor"] }, { combination: "best" }, { features: "toString" }])(
  "refuses the unknown name in %j",
  async (options) => {
    await expect(train(written, options)).rejects.toMatchObject({
      code: "BAD_OPTION",
      message: expect.stringContaining("must be one of"),
    });
  },
);
