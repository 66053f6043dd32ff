import { readFileSync } from "node:fs";
import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { readModel, writeModel } from "../src/model/file.js";
import { weighMarks, weighTerminals } from "../src/speech/mark-model.js";
import { readMarks } from "../src/speech/marks.js";
import { scorerOf } from "../src/speech/model.js";
import { speakersByTurn } from "../src/speech/turns.js";
import {
  createSpeechStream,
  EndmarkError,
  explainSpeech,
  loadSpeechModel,
  readTranscript,
  segmentSpeech,
} from "../src/speech.js";
import { cutUp, drain, toySentences, toySpeech, unlabelled } from "./support.js";

const [model, mandarin, timing] = await Promise.all(["en", "zh-CN", "fi"].map(loadSpeechModel));
const tour = readTranscript(readFileSync("examples/tour.vosk.jsonl", "utf8")).words;
const bare = (text) => text.split(" ").map((word) => ({ word }));
const texts = (words, options = {}) => segmentSpeech(words, { model, ...options }).map(({ text }) => text);
const sizes = (sentences) => sentences.map(({ words }) => words.length);

const maybe = (arbitrary) => fc.option(arbitrary, { nil: undefined });
const anyWords = fc.array(
  fc
    .record({
      word: fc.oneof(
        fc.constantFrom("so", "we", "left.", "Dr.", "好", "谢谢", "", " "),
        fc.string({ unit: "binary", maxLength: 4 }),
      ),
      start: maybe(fc.nat(50)),
      length: maybe(fc.nat(2)),
      speaker: maybe(fc.constantFrom("A", 0)),
    })
    .map(({ length, ...word }) =>
      Object.freeze({ ...word, end: length === undefined ? undefined : (word.start ?? 0) + length }),
    ),
  { maxLength: 40, size: "max" },
);

it("puts every word, unchanged and in order, in one sentence", () => {
  fc.assert(
    fc.property(anyWords, fc.constantFrom(model, mandarin, timing), (words, own) => {
      const sentences = segmentSpeech(words, { model: own });
      expect(sentences.flatMap((sentence) => sentence.words)).toEqual(words);
      expect(sentences.every(({ probability }) => probability > 0 && probability <= 1)).toBe(true);
    }),
  );
});

it("restores marks and capitals in the text alone, unless told not to", () => {
  const sentences = segmentSpeech(tour, { model });
  // The greeting before this sentence may fairly be one sentence or two.
  expect(sentences.find(({ start }) => start === tour[7].start)).toMatchObject({
    text: expect.stringMatching(/^Today,? we are going to look at how the tide shapes this harbour\.$/),
    words: tour.slice(7, 20),
  });
  expect(sentences.map(({ text }) => text)).toContain("So what happens to the boats when it goes out?");
  expect(texts(bare("i think nasa sent it to london"))).toEqual(["I think NASA sent it to London."]);
  expect(texts(bare("I THINK NASA SENT IT TO LONDON"))).toEqual(["I think NASA sent it to London."]);
  expect(texts(tour, { restore: false })).toContain("today we are going to look at how the tide shapes this harbour");
});

it.each([
  ["words alone", ({ word }) => ({ word })],
  ["starts alone", ({ word, start }) => ({ word, start })],
  ["rounded times", ({ word, start, end }) => ({ word, start: +start.toFixed(1), end: +end.toFixed(1) })],
  ["stretched words", ({ word, start, end }, i) => ({ word, start, end: tour[i + 1]?.start ?? end })],
])("finds sentences from %s", (_, degrade) => {
  expect(texts(tour.map(degrade), { restore: false })).toContain("so what happens to the boats when it goes out");
});

it("never takes an estimated time for evidence", () => {
  const probabilities = (words) => segmentSpeech(words, { model }).map(({ probability }) => probability);
  expect(probabilities(tour.map((word) => ({ ...word, estimated: "both" })))).toEqual(
    probabilities(tour.map(({ word }) => ({ word }))),
  );
});

it("reads a recogniser's marks, leaves them alone, and still cuts a bare stretch", () => {
  const punctuated = bare("Ask Dr. Lund about it. she left at 5 p.m. on Friday, I think.");
  expect(texts(punctuated)).toEqual(["Ask Dr. Lund about it.", "she left at 5 p.m. on Friday, I think."]);
  expect(texts([...punctuated, ...tour]).length).toBeGreaterThan(6);
});

it("lets the speech model raise and lower the chance of an end at a recogniser's mark", () => {
  const words = bare("We met in the U.S. Senate staff came too.");
  const chances = [-4, -1, 2].map((logOdds) => {
    const speech = scorerOf(model).scoreWords(words);
    speech.logOdds[4] = logOdds;
    const marks = { words, speech, written: readMarks(words, "en") };
    return weighTerminals(marks, weighMarks({ ...marks, trust: "fallible" }))[4];
  });
  expect(chances[0]).toBeLessThan(chances[1]);
  expect(chances[1]).toBeLessThan(chances[2]);

  const withPause = (pause) =>
    words.map(({ word }, i) => ({
      word,
      start: 0.3 * i + (i > 4 ? pause : 0),
      end: 0.3 * (i + 1) + (i > 4 ? pause : 0),
    }));
  const [hurried, paused] = [0, 1.2].map(
    (pause) => explainSpeech(withPause(pause), { model }).decisions[4].probability,
  );
  expect(paused).toBeGreaterThan(hurried);
});

it("explains the decision after every word", () => {
  fc.assert(
    fc.property(anyWords, (words) => {
      const { sentences, decisions } = explainSpeech(words, { model: timing });
      expect(sentences).toEqual(segmentSpeech(words, { model: timing }));
      expect(decisions.map(({ cut }) => cut)).toEqual(
        sentences.flatMap((own) => own.words.map((_, i) => i === own.words.length - 1)),
      );
    }),
  );
  const decision = explainSpeech(tour, { model }).decisions[6];
  expect(decision).toMatchObject({
    word: "coming.",
    cut: true,
    pause: expect.closeTo(tour[7].start - tour[6].end, 3),
    votes: [{ learner: "network" }, { learner: "maxent" }],
  });
  expect(decision.votes[0].weight + decision.votes[1].weight).toBeCloseTo(1);
});

it("cuts at the true end when a speaker's label changes a word late, but not across a pause", () => {
  const call = (pause) =>
    bare("that is all i wanted to ask thank you for the question we will look into it").map(({ word }, i) => {
      const start = 0.3 * i + (i > 6 ? 1.5 : 0) + (i > 7 ? pause : 0);
      return { word, start, end: start + 0.3, speaker: i > 7 ? "b" : "a" };
    });
  const [first, second] = segmentSpeech(call(0), { model });
  expect([first.words.length, first.speaker, second.words.length > 1, second.speaker]).toEqual([7, "a", true, "b"]);
  expect(sizes(segmentSpeech(call(0.2), { model })).slice(0, 2)).toEqual([7, 1]);
});

it("gives a word the speaker whose turn overlaps it most, or else the nearest", () => {
  const turns = [
    { start: 0, end: 2, speaker: "A" },
    { start: 1.8, end: 3, speaker: "B" },
    { start: 6, end: 7, speaker: "C" },
  ];
  const words = [
    [1.4, 1.9],
    [1.9, 2.5],
    [3.2, 3.4],
    [5.5, 5.8],
  ].map(([start, end]) => ({ word: "so", start, end }));
  expect(speakersByTurn(words, turns)).toEqual(["A", "B", "B", "C"]);
});

it("restores each mark by its own threshold", async () => {
  const restored = async (markThresholds) => {
    const own = await loadSpeechModel(
      writeModel({ ...readModel(readFileSync("models/speech-timing.endmark")), markThresholds }),
    );
    return texts(bare("so we left"), { model: own, threshold: 1 });
  };
  expect(await restored({ comma: 0, question: 1 })).toEqual(["So, we, left."]);
  expect(await restored({ comma: 1, question: 0 })).toEqual(["So we left?"]);
});

it("keeps speakers and recordings apart", () => {
  for (const key of ["speaker", "recording", "channel"]) {
    expect(
      sizes(
        segmentSpeech(
          bare("we went to the shop").map((word, i) => ({ ...word, [key]: i < 4 ? "a" : "b" })),
          { model },
        ),
      ),
    ).toEqual([4, 1]);
  }
});

it("takes Mandarin as characters or words alike", () => {
  const words = "大家 好 今天 我们 要 讨论 这个 问题 你们 有 没有 什么 想法";
  const [byWord, byCharacter] = [bare(words), bare([...words.replaceAll(" ", "")].join(" "))].map((own) =>
    texts(own, { model: mandarin }),
  );
  expect(byWord).toEqual(byCharacter);
  expect(byWord.at(-1)).toMatch(/^\S+想法[。？]$/);
});

it("cuts another language at its long pauses", () => {
  expect(timing.language).toBe("und");
  const words = Array.from({ length: 30 }, (_, i) => ({
    word: "sana",
    start: 0.3 * i + 1.5 * Math.floor(i / 10),
    end: 0.3 * (i + 1) + 1.5 * Math.floor(i / 10),
  }));
  expect(sizes(segmentSpeech(words, { model: timing }))).toEqual([10, 10, 10]);
});

it.each([
  ["text"],
  [[{ text: "hi" }]],
  [[null]],
  [[{ word: "hi", start: "0" }]],
  [[{ word: "hi", start: 9, end: 0.2 }]],
])("refuses %j", (words) => {
  expect(() => segmentSpeech(words, { model })).toThrow(EndmarkError);
});

describe("live speech", () => {
  const words = [
    ...tour,
    ...unlabelled(toySpeech(12)).map(({ word, start, end }) => ({ word, start: start + 30, end: end + 30 })),
  ];
  const live = (groups) => drain(createSpeechStream({ model }), groups);

  it("gives the same sentences however the words are grouped, and loses none", () => {
    expect(live(cutUp(words, [5, 1, 30]))).toEqual(live(words));
    expect(live(words).flatMap((sentence) => sentence.words)).toEqual(words);
    expect(live(words)[0].words).toEqual(segmentSpeech(words, { model })[0].words);
  });

  it.each([
    ["bare words", model, words],
    ["punctuated words", model, toySentences(40).flatMap((sentence) => bare(sentence.trim()))],
    ["Chinese words", mandarin, bare("今天 下雨 我们 不 出去 了 明天 早上 再 出发 你 觉得 怎么样 ".repeat(12).trim())],
  ])("gives %s nearly the batch's probabilities", (_, own, given) => {
    const [batch, streamed] = [
      segmentSpeech(given, { model: own }),
      drain(createSpeechStream({ model: own }), given),
    ].map((sentences) => sentences.flatMap(({ written }) => written.map(({ probability }) => probability)));
    const distance = batch.reduce((sum, probability, i) => sum + Math.abs(probability - streamed[i]), 0);
    expect(distance / given.length).toBeLessThan(0.02);
  });

  it.each([1, 4, 8])("keeps to a look-ahead of %i", (lookahead) => {
    const stream = createSpeechStream({ model, lookahead });
    const delays = words.flatMap((word, i) =>
      stream.push(word).map((sentence) => i - words.indexOf(sentence.words.at(-1))),
    );
    expect(delays.length).toBeGreaterThan(8);
    expect(Math.max(...delays)).toBeLessThanOrEqual(lookahead);
  });
});
