import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { ROOT, readSplit } from "../../recipes/corpora.js";
import { wordsOf } from "../../recipes/speech/data.js";
import { textOutcome } from "../../src/evaluate/outcome.js";
import { labelSentences } from "../../src/speech/labels.js";
import { identifyLanguage, loadSpeechModel, segmentSpeech } from "../../src/speech.js";
import { f1Of, mean, modelFor, report, speechF1, spokenTest, textF1 } from "./scoring.js";

const headline = readFileSync(join(ROOT, "prose/headline.tsv"), "utf8")
  .trim()
  .split("\n")
  .slice(1)
  .map((line) => line.split("\t"))
  .map(([language, corpus, , trial]) => ({ language, name: `${language}/${corpus}`, trial: Number(trial) }));

/** Hindi is the one language that stays more than a point below the baseline. */
const HINDI_FLOOR = 66;

const english = await loadSpeechModel("en");

it("holds its F1 on words alone in 19 languages", async () => {
  const scores = [];
  for (const { language, name, trial } of headline) {
    scores.push(report(name, speechF1(spokenTest(name, "prose"), await modelFor(name))));
    expect(scores.at(-1), name).toBeGreaterThan(language === "hi" ? HINDI_FLOOR : trial - 1);
  }
  expect(report("19 languages' mean F1", mean(scores))).toBeGreaterThan(64);
});

it("identifies each of them from 20 words", () => {
  const found = headline.flatMap(({ language, name }) => {
    const words = spokenTest(name, "prose").flat();
    const samples = Array.from({ length: 100 }, (_, k) => words.slice(40 * k, 40 * k + 20));
    return samples.map(identifyLanguage).map((tag) => (tag === language ? "right" : tag ? "wrong" : "in doubt"));
  });
  const percent = (outcome) => report(`languages ${outcome}`, 100 * mean(found.map((own) => Number(own === outcome))));
  expect(percent("right")).toBeGreaterThan(95);
  expect(percent("wrong")).toBeLessThan(1);
});

it("holds its F1 on real captions", async () => {
  const scores = [];
  for (const language of ["es", "fr", "de", "ko", "uk"]) {
    const name = `${language}/recognised`;
    const recordings = readSplit("speech", name, "dev").map(wordsOf);
    expect(recordings.map(identifyLanguage)).toEqual(recordings.map(() => language));
    scores.push(report(name, speechF1(recordings, await modelFor(name))));
  }
  expect(report("captions' mean F1", mean(scores))).toBeGreaterThan(66);
});

it("does far better than a recogniser's poor marks when it may overrule them", () => {
  const calls = spokenTest("en/earnings21-amazon").slice(0, 4);
  const f1 = (repunctuate) =>
    f1Of(
      calls.flatMap((call) => {
        const words = call.map((word) => ({ ...word, word: word.heard ?? word.word }));
        const ends = new Set(segmentSpeech(words, { model: english, repunctuate }).map((own) => own.words.at(-1)));
        return words.slice(0, -1).map((word) => ({ gold: Boolean(word.eos), found: ends.has(word) }));
      }),
    );
  expect(report("four Amazon calls, repunctuated", f1(true))).toBeGreaterThan(report("as heard", f1(false)) + 10);
});

it.each([
  ["en/ewt", 63],
  ["en/gum", 63],
])("finds the sentences of %s without its marks, and loses none with them", (name, floor) => {
  const options = { language: "en", speechModel: english };
  const bare = readSplit("text", name, "test").map(({ sentences }) => ({
    sentences: sentences.map((own) => labelSentences([own]).reduce((text, { word }) => `${text}${word} `, "")),
  }));
  expect(report(`${name}, bare`, f1Of(bare.flatMap((own) => textOutcome(own, options).points)))).toBeGreaterThan(floor);
  expect(report(`${name}, as written`, textF1(name, options))).toBeGreaterThan(textF1(name) - 0.3);
});
