import { readdirSync } from "node:fs";
import { expect, it } from "vitest";
import { guessLanguage } from "../src/language/identify.js";
import { languageOf } from "../src/language/languages.js";
import { languageTag, primaryLanguage } from "../src/language/tags.js";
import { joinSpelled } from "../src/speech/spelling.js";
import { normalForm } from "../src/speech/units.js";
import { loadSpeechModel, segmentSpeech } from "../src/speech.js";

const wordsOf = (text) => text.split(" ").map((word) => ({ word }));

it.each(readdirSync("src/language/data").map((name) => name.replace(".json", "")))("can use all of %s.json", (tag) => {
  const { clinging, phraseOpeners } = languageOf(tag);
  expect(primaryLanguage(tag)).toBe(tag);
  expect([...clinging, ...phraseOpeners].filter((word) => normalForm(word) !== word)).toEqual([]);
});

it("loads each shipped speech model by its language", async () => {
  const tags = readdirSync("models").flatMap((name) => /^speech-(\w{2,3})\./.exec(name)?.[1] ?? []);
  expect(tags).toContain("zh");
  for (const tag of tags) expect((await loadSpeechModel(tag)).language).toBe(tag);
});

it.each([
  ["pt-BR", "pt"],
  ["nb_NO", "no"],
  ["cmn-Hans-CN", "zh"],
  ["iw", "he"],
  ["Mandarin", "zh"],
  ["german", "de"],
  ["auto", undefined],
  ["constructor", undefined],
])("takes a file's language %s for %s", (written, tag) => {
  expect(languageTag(written)).toBe(tag);
});

it.each([
  ["we left early", "en"],
  ["我们 走 了", "zh"],
  ["私 は 東京 大学 へ", "ja"],
  ["мы ушли", "und"],
  ["우리 는 갔다", "und"],
])("guesses that %j is %s", (text, tag) => {
  expect(guessLanguage(wordsOf(text))).toBe(tag);
});

it.each([
  ["我 用 GPT 写", "我用GPT写"],
  ["コーヒー を ください", "コーヒーをください"],
  ["ฉัน ชอบ กาแฟ", "ฉันชอบกาแฟ"],
  ["우리 는 갔다", "우리 는 갔다"],
])("joins %j as its script does", (text, joined) => {
  expect(joinSpelled(text.split(" ").map((word) => ({ text: word, word: { word } })))).toBe(joined);
});

it.each([
  ["hi", "हम घर गए", "हम घर गए।"],
  ["th", "ฉัน ชอบ", "ฉันชอบ"],
  ["tr", "iyi geceler", "İyi geceler."],
  ["de", "immer weiter", "Immer weiter."],
  ["ka", "კარგი დღე", "კარგი დღე."],
  ["ja", "行き ます", "行きます。"],
  ["en", "say 你好", "Say你好."],
])("restores the marks and capitals of %s", async (language, text, restored) => {
  const model = await loadSpeechModel("und");
  expect(segmentSpeech(wordsOf(text), { model, language, threshold: 1 })[0].text).toBe(restored);
});

it("leaves an English clitic in lower case", async () => {
  const [{ text }] = segmentSpeech(wordsOf("that is nasa's plan"), { model: await loadSpeechModel("en") });
  expect(text).toBe("That is NASA's plan.");
});
