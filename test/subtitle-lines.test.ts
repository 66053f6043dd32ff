import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { readTranscript, writeTranscript } from "../src/speech.js";
import { cuesOf } from "./subtitle-support.js";
import { squeeze } from "./support.js";

/** The lines for one sentence, which comes as a recogniser's segment or, with `asOneWord`, as a program's single word. */
function linesOf(text, options, asOneWord = false) {
  const segment = { start: 0, end: 6, text };
  const words = asOneWord
    ? [{ ...segment, word: text }]
    : readTranscript(JSON.stringify({ segments: [segment] })).words;
  const file = writeTranscript([{ text, probability: 1, words }], { format: "srt", ...options });
  return cuesOf(file).flatMap(({ lines }) => lines);
}

// An underscore is a space at which no line may end. Each has articles or prepositions, a title, a name and a unit.
const SPACED = {
  en: "Yesterday Dr._Ada_Lind carried 25_kilos of_sand to_the_shore with_a_friend.",
  de: "Gestern trug Frau_Ada_Lind 25_Kilo zum_Ufer und sprach mit_einem_Freund darüber.",
  nl: "Gisteren droeg mevrouw_Ada_Lind 25_kilo zand naar_de_kust met_een_vriend.",
  sv: "Igår bar doktor_Ada_Lind 25_kilo sand till_stranden med_en_vän.",
  es: "Ayer la_señora_Ada_Lind llevó 25_kilos de_arena a_la_playa con_un_amigo.",
  fr: "Hier madame_Ada_Lind a porté vingt_kilos de_sable vers_la_plage près d'un_ami.",
  it: "Ieri il_dottor_Ugo_Lind ha portato 25_chili di_sabbia alla_riva con_un_amico.",
  pt: "Ontem a_doutora_Ada_Lind levou 25_quilos de_areia para_a_praia com_um_amigo.",
  ru: "Вчера доктор_Ада_Линд отнесла 25_килограммов песка на_берег вместе с_другом.",
  uk: "Учора пані_Ада_Лінд віднесла п'ять_кілограмів піску на_берег разом із_другом.",
  pl: "Wczoraj pani_Ada_Lind zaniosła 25_kilogramów piasku na_brzeg razem z_kolegą.",
  cs: "Včera paní_Ada_Lindová odnesla pět_kilogramů písku na_břeh spolu s_kamarádem.",
  tr: "Dün doktor_Ada_Lind ve Ali_Bey 25_kilo kumu bir_arkadaş_için kıyıya taşıdı.",
  id: "Kemarin Ibu_Ada_Lind membawa 25_kilo pasir ke_pantai dengan_seorang_teman.",
  vi: "Hôm qua bà_Trần_Thu_Hà mang 25_kg cát đến_bờ biển với_một_người bạn.",
  hi: "कल श्री_राहुल_वर्मा_ने 25_किलो रेत दोस्त_के_साथ किनारे_तक पहुँचाई।",
  ar: "حمل الدكتور_أحمد_سالم أمس 25_كيلوغراما من_الرمل إلى_الشاطئ مع_صديقه.",
  fa: "دیروز آقای_رضا_کریمی ۲۵_کیلو ماسه_را با_دوستش به_ساحل برد.",
  ko: "어제 김민준_씨가 모래 세_자루를 그_바닷가까지 옮길_수 있었습니다.",
};

// A bar is a place at which a line may end. There are no others.
const UNSPACED = {
  ja: "昨日は|山田さんが|25キロの|コーヒーを|「カフェ」まで|ちょっと|急いで|運びました。",
  zh: "昨天|李先生|把25公斤|咖啡|送到了|“蓝色|海岸”，|我们|非常|高兴。",
  th: "เมื่อวาน|นี้|เพื่อน|ของฉัน|ซื้อ|กาแฟ|สามแก้ว|และ|เดิน|กลับ|บ้าน|ด้วย|กัน",
};

const range = (from, to) => Array.from({ length: to - from + 1 }, (_, k) => from + k);

describe.each([1, 2])("with %d lines a cue", (maxLines) => {
  it.each(Object.entries(SPACED))("no break in %s parts words that belong together", (language, marked) => {
    const groups = marked.split(" ").map((group) => group.replaceAll("_", " "));
    for (const maxChars of range(Math.max(...groups.map(({ length }) => length)), 42)) {
      const lines = linesOf(groups.join(" "), { language, maxChars, maxLines });
      expect(lines.join(" ")).toBe(groups.join(" "));
      expect(groups.filter((group) => !lines.some((line) => line.includes(group)))).toEqual([]);
      expect(lines.filter(({ length }) => length > maxChars)).toEqual([]);
    }
  });

  it.each(Object.entries(UNSPACED))("%s breaks between words", (language, marked) => {
    const groups = marked.split("|");
    const places = groups.map((_, k) => groups.slice(0, k + 1).join(""));
    for (const maxChars of range(8, 20)) {
      for (const asOneWord of [false, true]) {
        const lines = linesOf(groups.join(""), { language, maxChars, maxLines }, asOneWord);
        expect(places).toEqual(expect.arrayContaining(lines.map((_, k) => lines.slice(0, k + 1).join(""))));
        expect(lines.filter((line) => line.replace(/\p{Mn}/gu, "").length > maxChars)).toEqual([]);
      }
    }
  });
});

it.each([
  ["ko", "가 ", 15],
  ["zh", "猫，", 16],
  ["ja", "ねこ、ネコ、a、", 13],
  ["th", "น้ำ ", 35],
  ["de", "ab, ", 42],
])("takes the width of %s from its data file, or from its script", (language, unit, most) => {
  for (const options of [{ language }, {}, { language: "en" }]) {
    const lines = linesOf(unit.repeat(40).trim(), { ...options, maxDuration: 60 });
    const widest = Math.max(...lines.map((line) => line.replace(/\p{Mn}/gu, "").length));
    expect([widest <= most, widest > 0.75 * most]).toEqual([true, true]);
  }
});

it("never opens a line with a small kana, a long-vowel mark or a closing mark", () => {
  const anyText = fc.array(
    fc.constantFrom("シャワー", "きっと", "（ニュース）", "人々", "ちょうど、", "「はい」", "の"),
    {
      minLength: 4,
      maxLength: 30,
    },
  );
  fc.assert(
    fc.property(anyText, fc.integer({ min: 8, max: 16 }), fc.boolean(), (parts, maxChars, asOneWord) => {
      const lines = linesOf(parts.join(""), { language: "ja", maxChars }, asOneWord);
      expect(squeeze(lines.join(""))).toBe(parts.join(""));
      expect(lines.filter((line) => /^[ャュっょー々、」）]|[「（]$/.test(line) || line.length > maxChars)).toEqual([]);
    }),
  );
});

it("counts a letter and its accent as one character, however they are encoded", () => {
  const text = "Déjà réglé, évité.".normalize("NFD");
  expect(linesOf(text, { maxChars: 18 })).toEqual([text]);
});

it("breaks a timed text of several words at its spaces, but not before a lone mark", () => {
  expect(linesOf("- On part, oui ou non ?", { maxChars: 12 }, true)).toEqual(["- On part,", "oui ou non ?"]);
  expect(linesOf("- Tu viens ?", { maxChars: 5 }, true)).toEqual(["- Tu", "viens ?"]);
});

it("breaks after a title rather than within the name, if the two are too wide", () => {
  expect(linesOf("Ask Doctor Ada Lindqvist.", { maxChars: 14 })).toEqual(["Ask Doctor", "Ada Lindqvist."]);
});

it("keeps a no-break space whole, and a word that is wider than a line", () => {
  expect(linesOf("voir page\u00a0xii ici", { maxChars: 9, maxLines: 3 })).toEqual(["voir", "page\u00a0xii", "ici"]);
  const faults = [];
  expect(linesOf("extraordinarily good", { maxChars: 9, onFault: (own) => faults.push(own) })[0]).toBe(
    "extraordinarily",
  );
  expect(faults).toMatchObject([{ rule: "maxChars", value: 15, limit: 9, cue: 1 }]);
});
