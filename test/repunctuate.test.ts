import { readFileSync } from "node:fs";
import fc from "fast-check";
import { expect, it } from "vitest";
import { languageOf } from "../src/language/languages.js";
import { overruled } from "../src/speech/overrule.js";
import { createSpeechStream, explainSpeech, loadSpeechModel, readTranscript, segmentSpeech } from "../src/speech.js";
import { drain, endmark, jsonLines } from "./support.js";

const model = await loadSpeechModel("en");
const wordsOf = (text) => text.split(" ").map((word) => ({ word }));
const texts = (words, options = {}) => segmentSpeech(words, { model, ...options }).map(({ text }) => text);

const POOR = "We expect to open two more. Stores in the spring, Thank you for joining us today.";
const MENDED = ["We expect to open two more stores in the spring.", "Thank you for joining us today."];

it("leaves a recogniser's marks alone unless asked, and then overrules marks and capitals", () => {
  expect(texts(wordsOf(POOR)).join(" ")).toBe(POOR);
  expect(texts(wordsOf(POOR), { repunctuate: true })).toEqual(MENDED);
  expect(drain(createSpeechStream({ model, repunctuate: true }), wordsOf(POOR)).map(({ text }) => text)).toEqual(
    MENDED,
  );
});

it("adds no mark and no cut inside a stretch that the recogniser punctuated", () => {
  const text = "Well, that is all from me thank you for listening are there any questions, or shall we go?";
  expect(texts(wordsOf(text))).toEqual([text]);
});

it("keeps good punctuation, abbreviations, numbers and names", () => {
  const sentences = ["Dr. McAdam paid $3.50 in the U.S. last week.", "Did you see her there?", "That is great!"];
  expect(texts(wordsOf(sentences.join(" ")), { repunctuate: true })).toEqual(sentences);
});

it("changes nothing for words that have no marks or capitals", () => {
  const { words } = readTranscript(readFileSync("examples/tour.vosk.jsonl", "utf8"));
  expect(segmentSpeech(words, { model, repunctuate: true })).toEqual(segmentSpeech(words, { model }));
});

it("changes only marks and letter case, and never the words", () => {
  const pieces = ["So", "we,", "left.", "Dr.", "U.S.", "3.5", "well...", '"no."', "¿qué?", "?", "好。", "", "ß", "A!?"];
  const letters = (text) => text.toLowerCase().replace(/[^\p{L}\p{N}"]/gu, "");
  fc.assert(
    fc.property(fc.array(fc.constantFrom(...pieces), { maxLength: 30 }), (given) => {
      const words = given.map((word) => Object.freeze({ word }));
      const sentences = segmentSpeech(words, { model, repunctuate: true });
      expect(sentences.flatMap((sentence) => sentence.words)).toEqual(words);
      expect(letters(sentences.map(({ text }) => text).join(""))).toBe(letters(given.join("")));
    }),
  );
});

it.each([
  ["es", "¿Vamos al? Mercado hoy.", "Vamos al mercado hoy."],
  ["es", "¿Vamos al? ¿Mercado hoy?", "¿Vamos al mercado hoy?"],
  ["fr", "Tu viens\u00a0? Avec nous,", "Tu viens avec nous"],
  ["ru", "Дома. А. С. пушкин, там.", "Дома А. С. пушкин там."],
  ["en", 'He said "go." Then, at 5 p.m.,', 'He said "go." Then at 5 p.m.'],
  ["tr", "Bugün. Işık yok.", "Bugün ışık yok."],
  ["en", 'He said: "Go." well... NASA, p.m. McCoy', 'He said: "go." well... NASA p.m. McCoy'],
])("takes from the %s sentence %j only what the model decides", (tag, given, left) => {
  const sentence = wordsOf(given).map((word) => ({ word, keeps: { capital: false, dot: false, comma: false } }));
  expect(overruled(sentence, languageOf(tag)).join(" ")).toBe(left);
});

it("keeps the kind of a comma that stays, and all commas where the model writes none", async () => {
  const again = async (language, words) =>
    texts(words, { model: await loadSpeechModel(language), language, repunctuate: true }).join(" ");
  expect(await again("zh", wordsOf("我 买了 苹果、 香蕉 和 橘子。"))).toContain("苹果、香蕉");
  const finnish = "Ostin omenoita, päärynöitä ja maitoa.";
  expect(await again("fi", wordsOf(finnish))).toBe(finnish);
});

it.each(["I was just going to--", "We are done. [door slams]", "La la la ♪"])("adds no mark to %j", (text) => {
  expect(texts(wordsOf(text), { repunctuate: true }).at(-1).at(-1)).toBe(text.at(-1));
});

it("takes the ends of segments as evidence where words have no times", () => {
  const chanceAfterLate = (...lines) => {
    const file = ["good morning and welcome to the harbour", "it is good to see so many of you here", ...lines]
      .map((line, i) => `${i + 1}\n00:00:0${2 * i},000 --> 00:00:0${2 * i + 2},000\n${line}\n`)
      .join("\n");
    const { decisions } = explainSpeech(readTranscript(file).words, { model, restore: false });
    return decisions.find(({ word }) => word === "late").probability;
  };
  expect(chanceAfterLate("the first boat was late", "today we have two more")).toBeGreaterThan(
    2 * chanceAfterLate("the first boat was late today", "we have two more"),
  );
});

it("is a flag for transcripts and for records", () => {
  expect(endmark(["split", "--from", "spoken", "--repunctuate"], POOR).stdout).toBe(`${MENDED.join("\n")}\n`);
  const { stdout } = endmark(["split", "--from", "records", "--repunctuate"], JSON.stringify({ words: wordsOf(POOR) }));
  expect(jsonLines(stdout)[0].sentences.map(({ text }) => text)).toEqual(MENDED);
  expect(endmark(["split", "--repunctuate"], POOR)).toMatchObject({
    status: 1,
    stderr: expect.stringMatching(/--from spoken/),
  });
  expect(() => texts([], { repunctuate: "yes" })).toThrow(/true or false/);
});
