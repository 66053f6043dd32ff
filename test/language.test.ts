import { readdirSync, readFileSync } from "node:fs";
import { expect, it } from "vitest";
import { speechOutcome } from "../src/evaluate/outcome.js";
import { LANGUAGE_FILES } from "../src/generated/language-files.js";
import { languageTag, primaryLanguage } from "../src/language/tags.js";
import { readModel, writeModel } from "../src/model/file.js";
import { joinSpelled } from "../src/speech/spelling.js";
import { normalForm } from "../src/speech/units.js";
import { loadSpeechModel, segmentSpeech } from "../src/speech.js";

const wordsOf = (text) => text.split(" ").map((word) => ({ word }));

it.each(readdirSync("src/language/data").map((name) => name.replace(".json", "")))("can use all of %s.json", (tag) => {
  const lists = Object.values(LANGUAGE_FILES[tag].breaks ?? {});
  const words = lists.flatMap((list) => list.split(" ")).map((word) => word.replace(/^-|'?-$/g, ""));
  expect(primaryLanguage(tag)).toBe(tag);
  expect(words.filter((word) => normalForm(word) !== word)).toEqual([]);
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

const WHISPER_LANGUAGES = `
af:afrikaans, am:amharic, ar:arabic, as:assamese, az:azerbaijani, ba:bashkir, be:belarusian, bg:bulgarian,
bn:bengali, bo:tibetan, br:breton, bs:bosnian, ca:catalan, cs:czech, cy:welsh, da:danish, de:german, el:greek,
en:english, es:spanish, et:estonian, eu:basque, fa:persian, fi:finnish, fo:faroese, fr:french, gl:galician,
gu:gujarati, ha:hausa, haw:hawaiian, he:hebrew, hi:hindi, hr:croatian, ht:haitian creole, hu:hungarian, hy:armenian,
id:indonesian, is:icelandic, it:italian, ja:japanese, jw:javanese, ka:georgian, kk:kazakh, km:khmer, kn:kannada,
ko:korean, la:latin, lb:luxembourgish, ln:lingala, lo:lao, lt:lithuanian, lv:latvian, mg:malagasy, mi:maori,
mk:macedonian, ml:malayalam, mn:mongolian, mr:marathi, ms:malay, mt:maltese, my:myanmar, ne:nepali, nl:dutch,
nn:nynorsk, no:norwegian, oc:occitan, pa:punjabi, pl:polish, ps:pashto, pt:portuguese, ro:romanian, ru:russian,
sa:sanskrit, sd:sindhi, si:sinhala, sk:slovak, sl:slovenian, sn:shona, so:somali, sq:albanian, sr:serbian,
su:sundanese, sv:swedish, sw:swahili, ta:tamil, te:telugu, tg:tajik, th:thai, tk:turkmen, tl:tagalog, tr:turkish,
tt:tatar, uk:ukrainian, ur:urdu, uz:uzbek, vi:vietnamese, yi:yiddish, yo:yoruba, yue:cantonese, zh:chinese`;

it("knows each of Whisper's languages by its name", () => {
  const languages = WHISPER_LANGUAGES.split(",").map((pair) => pair.trim().split(":"));
  expect(languages).toHaveLength(100);
  for (const [code, name] of languages) expect([name, languageTag(name)]).toEqual([name, primaryLanguage(code)]);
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

it.each([
  ["en", "well what now"],
  ["ar", "حسنا ماذا الآن"],
  ["fa", "خب حالا چه"],
  ["ja", "はい 何 か"],
])("counts the restored commas and question marks of %s in an evaluation", async (language, text) => {
  const data = readModel(readFileSync(`models/speech-${language}.endmark`));
  const model = await loadSpeechModel(writeModel({ ...data, markThresholds: { comma: 0, question: 0 } }));
  const words = wordsOf(text).map((word, i) => ({ ...word, ...(i < 2 ? { comma: true } : { eos: "?" }) }));
  expect(speechOutcome("", { words }, { model, language, threshold: 1 }).restored).toMatchObject({
    comma: { hits: 2, missed: 0 },
    "question mark": { hits: 1, missed: 0 },
  });
});
