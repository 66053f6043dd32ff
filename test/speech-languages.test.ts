import { readdirSync } from "node:fs";
import { describe, expect, it } from "vitest";
import { capitalised, splitAffixes } from "../src/language/casing.js";
import { languageOf } from "../src/language/languages.js";
import { questionStart } from "../src/language/questions.js";
import { foldedForm } from "../src/speech/word-forms.js";
import { identifyLanguage, loadSpeechModel, segmentSpeech } from "../src/speech.js";
import { learnSpellings } from "../src/train/spellings.js";
import { endmark, jsonLines } from "./support.js";

const wordsOf = (text) => text.split(" ").map((word) => ({ word }));

/** As a recogniser gives them: in lower case, without marks, and Japanese by the character. */
const heard = (text, language) =>
  (language === "ja"
    ? [...text.replace(/\P{L}/gu, "")]
    : text.match(/[\p{L}\p{M}\p{N}][\p{L}\p{M}\p{N}\u200c'-]*/gu)
  ).map((word) => ({ word: word.toLocaleLowerCase(language) }));

/** Each language's statement and question, as they should come back. */
const SAID = {
  ar: ["هل تريد أن تشرب شيئا؟", "نعم، أريد فنجانا من القهوة."],
  cs: ["Včera jsme přijeli do Prahy.", "Kolik to bude stát?"],
  de: ["Wir haben gestern den Zug nach Berlin genommen.", "Wie viel kostet eine Fahrkarte?"],
  es: ["Ayer llegamos a Madrid en tren.", "¿Cuánto cuesta el billete?"],
  fa: ["ما دیروز به تهران رسیدیم.", "آیا شما هم با ما می‌آیید؟"],
  fr: ["Nous avons traversé l'Italie en train.", "Est-ce que vous avez des questions\u00a0?"],
  hi: ["हम कल दिल्ली पहुँचे थे।", "क्या आप हमारे साथ चलेंगे?"],
  id: ["Kami tiba di Jakarta kemarin sore.", "Apakah kamu mau ikut dengan kami?"],
  it: ["Abbiamo attraversato l'Europa in treno.", "Che cosa vuol dire?"],
  ja: ["でも、東京には電車で行きました。", "切符はいくらですか？"],
  ko: ["어제 기차를 타고 서울에 왔습니다.", "표는 얼마인가요?"],
  nl: ["We zijn gisteren met de trein naar Amsterdam gegaan.", "Hoeveel kost een kaartje?"],
  pl: ["Wczoraj przyjechaliśmy do Warszawy.", "Czy masz jakieś pytania?"],
  pt: ["Ontem nós chegamos ao Brasil.", "Você tem alguma pergunta?"],
  ru: ["Вчера мы приехали в Москву.", "Сколько стоит билет?"],
  sv: ["Vi tog tåget till Stockholm i går.", "Hur mycket kostar en biljett?"],
  tr: ["Dün trenle İstanbul'a geldik.", "Sen de bizimle gelir misin?"],
  uk: ["Учора ми приїхали до Києва.", "Чи є у вас запитання?"],
  vi: ["Chúng tôi đã đến Hà Nội bằng tàu hỏa.", "Bạn có muốn đi cùng không?"],
};

it("has a sample for each shipped language", () => {
  const shipped = readdirSync("models").flatMap((name) => /^speech-(\w{2,3})\./.exec(name)?.[1] ?? []);
  expect([...Object.keys(SAID), "en", "zh"].sort()).toEqual(shipped);
});

describe.each(Object.entries(SAID))("%s", (language, sentences) => {
  const words = heard(sentences.join(" "), language);

  it("is cut by its words, and gets its own marks and capitals", async () => {
    const model = await loadSpeechModel(language);
    expect(segmentSpeech(words, { model }).map(({ text }) => text)).toEqual(sentences);
  });

  it("is identified", () => {
    expect(identifyLanguage(words)).toBe(language);
  });
});

it("takes Japanese as characters or words alike", async () => {
  const model = await loadSpeechModel("ja");
  const text = "きのう は でんしゃ で 東京 に 行き まし た でも コーヒー は 飲み ませ ん でし た";
  const [byWord, byCharacter] = [wordsOf(text), heard(text, "ja")].map((words) =>
    segmentSpeech(words, { model }).map((sentence) => sentence.text),
  );
  expect(byWord).toEqual(byCharacter);
  expect(byWord.join("")).not.toContain("，");
});

it("puts no mark inside a Japanese syllable", async () => {
  const sentences = segmentSpeech(heard("電源あーテレビ", "ja"), {
    model: await loadSpeechModel("ja"),
    threshold: 1e-9,
  });
  expect(sentences.map(({ text }) => text)).toContain("あー。");
});

it.each([
  ["es", ["- qué", "hora", "es"], "- ¿Qué hora es?"],
  ["nl", ["'s", "avonds", "gaan", "we", "naar", "huis"], "'s Avonds gaan we naar huis."],
])("starts a sentence in %s after what leads up to it", async (language, given, text) => {
  const words = given.map((word) => ({ word }));
  expect(segmentSpeech(words, { model: await loadSpeechModel(language) })[0].text).toBe(text);
});

it("leaves everyday English in Hindi in lower case", async () => {
  const text = "मगर एक realistic achievable target खुद के लिए सेट कीजिये";
  expect(segmentSpeech(wordsOf(text), { model: await loadSpeechModel("hi") })[0].text).toContain("achievable target");
});

it("adds times to another language's words", async () => {
  const model = await loadSpeechModel("es");
  const chanceAfter = (pause, withEnds) => {
    const words = wordsOf("esta tarde vamos a preparar una sopa muy sencilla con lo que tenemos en casa").map(
      ({ word }, i) => {
        const start = 0.3 * i + (i > 8 ? pause : 0);
        return { word, start, end: withEnds ? start + 0.3 : undefined };
      },
    );
    return segmentSpeech(words, { model, threshold: 1 })[0].written[8].probability;
  };
  for (const withEnds of [true, false])
    expect(chanceAfter(1.2, withEnds)).toBeGreaterThan(3 * chanceAfter(0, withEnds));
});

it.each([
  ["كَتَبَ", "كتب"],
  ["أنا", "انا"],
  ["می‌کنم", "ميكنم"],
  ["ещё", "еще"],
  ["İyi".toLowerCase(), "iyi"],
  ["việt".normalize("NFD"), "việt"],
  ["۱۲", "0"],
])("reads %s as %s", (written, form) => {
  expect(foldedForm(written)).toBe(form);
});

it.each([
  ["Es muy fácil, no?", 3],
  ["Bueno, y ahora qué hacemos?", 1],
  ["Si no hay harina en casa, con qué lo hacemos?", 6],
  ["Qué hacemos ahora, chicos?", 0],
  ["Tienen alguna pregunta?", 0],
  ["No?", 0],
])("opens the question %j at word %i", (text, start) => {
  expect(questionStart(text.split(" "), languageOf("es").questionOpening)).toBe(start);
});

it.each([
  ["fr", "l'europe,", { opening: "l'", stem: "europe", ending: "," }],
  ["fr", "aujourd'hui", { opening: "", stem: "aujourd'hui", ending: "" }],
  ["tr", "ankara'dan", { opening: "", stem: "ankara", ending: "'dan" }],
  ["en", "o'neill's", { opening: "", stem: "o'neill", ending: "'s" }],
])("finds the name in the %s word %s", (tag, word, parts) => {
  expect(splitAffixes(word, languageOf(tag))).toEqual(parts);
});

it("capitalises and learns names by each language's rules", () => {
  expect(capitalised("ijsland", languageOf("nl"))).toBe("IJsland");
  const words = ["biz", "İzmir'e", "ve", "İzmir'den"].map((cased) => ({ word: cased.toLowerCase(), cased }));
  expect(learnSpellings([words], "tr")).toBe("İzmir");
});

describe("identifyLanguage", () => {
  it.each([
    ["we left early", "en"],
    ["el tren de la tarde sale de la otra estación", "es"],
    ["我们 走 了", "zh"],
    ["私 は 東京 大学 へ", "ja"],
    ["avui us ensenyaré com es fa el pa amb tomàquet que menjàvem a casa", "ca"],
    ["tänään kerron teille miten tämä kaikki alkoi ja mitä siitä seurasi", "fi"],
    ["σήμερα θα μιλήσουμε για το λιμάνι", "el"],
    ["[music] <unk> [applause] guten morgen und herzlich willkommen", "de"],
    ["12 45 7", undefined],
    ["", undefined],
    ["asdf qwer zxcv uiop", undefined],
  ])("takes %j for %s", (text, tag) => {
    expect(identifyLanguage(wordsOf(text))).toBe(tag);
  });

  it("is not misled by an opening in another language", () => {
    const [song, talk] = ["and i will be there when you call ", "y entonces añadimos un poco de sal al agua "];
    expect(identifyLanguage(wordsOf(song.repeat(150) + talk.repeat(1000)))).toBe("es");
  });

  it("refuses what is not a list of words", () => {
    expect(() => identifyLanguage("hola a todos")).toThrow(/must be an array/);
  });
});

describe("the command, given no language", () => {
  const spoken = (text, ...flags) => endmark(["split", "--from", "spoken", ...flags], text);

  it("finds it, in files and in records", () => {
    const text = "el tren de la tarde sale de la otra estación";
    expect(spoken(text)).toMatchObject({ stdout: "El tren de la tarde sale de la otra estación.\n", stderr: "" });
    const [record] = jsonLines(
      endmark(["split", "--from", "records"], JSON.stringify({ words: wordsOf(text) })).stdout,
    );
    expect(record.sentences[0].text).toBe("El tren de la tarde sale de la otra estación.");
  });

  it("adds no capitals in doubt, and says so", () => {
    expect(spoken("asdf qwer zxcv uiop")).toMatchObject({
      stdout: "asdf qwer zxcv uiop.\n",
      stderr: expect.stringMatching(/in doubt, so no capitals.*--lang/),
    });
  });

  it("warns of the timing-only model only where the words have no marks", () => {
    const finnish = "Tänään kerron teille, miten tämä kaikki alkoi. Se on pitkä tarina.";
    expect(spoken(finnish).stderr).toBe("");
    expect(spoken(finnish, "--lang", "fi").stderr).toBe("");
    expect(spoken(finnish.replace(/[,.]/g, "")).stderr).toMatch(/"fi"; using the timing-only model/);
  });
});

it("has an entry point for each language, which says where the others are", async () => {
  const german = await import("../src/generated/speech-de.js");
  expect(await german.loadSpeechModel()).toBe(await loadSpeechModel("de-AT"));
  expect((await german.loadSpeechModel("fi")).language).toBe("und");
  await expect(german.loadSpeechModel("fr")).rejects.toThrow(/"endmark\/speech\/fr"/);
});
