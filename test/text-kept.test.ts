import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { loadSpeechModel, readTranscript, segmentSpeech } from "../src/speech.js";
import { cutUp } from "./support.js";
import { OF_PHRASES, OF_PIECES, timedPieces, WITH_TEXT } from "./transcript-writers.js";

/** Each has a language, what parts its sentences, and the sentences. */
const SCRIPTS = {
  Latin: [
    "fr",
    " ",
    [
      "Le bac part à 7 h 05, n'est-ce pas ?",
      "Il a dit : « Prenez 2,5 kg ! »",
      "Ça coûte 12 % de plus.",
      "L’iPad (bleu) est là…",
    ],
  ],
  Cyrillic: [
    "ru",
    " ",
    ["Паром уходит в 7:05, не так ли?", "Туман — это надолго.", "Кто-то купил 2,5 кг «Антоновки».", "Wi-Fi есть!"],
  ],
  Arabic: [
    "ar",
    " ",
    ["هل تغادر العبّارة في ٧:٠٥؟", "نعم، اشترينا 2.5 كيلو من التمر.", "قال: «الضباب كثيف».", "يعمل Wi-Fi هنا!"],
  ],
  Devanagari: [
    "hi",
    " ",
    ["क्या नाव 7:05 पर छूटती है?", "हाँ, हमने 2.5 किलो आम ख़रीदे।", "यहाँ Wi-Fi चलता है।", "कोहरा धीरे-धीरे छँटा।"],
  ],
  Thai: ["th", " ", ["เรือข้ามฟากออกเวลา 7.05 น.", "น้ำขึ้นเร็วมาก ๆ ใช่ไหม?", "เราซื้อมะม่วง 2.5 กิโลกรัม!", "ที่นี่มีWi-Fiให้ใช้ฟรี!"]],
  Hangul: [
    "ko",
    " ",
    ["배는 7시 5분에 떠나나요?", "네, 사과 2.5kg을 샀어요.", "여기는 Wi-Fi가 됩니다!", "안개가 “아주” 짙네요."],
  ],
  Chinese: [
    "zh",
    "",
    ["渡轮7:05开吗？", "我们用iPad买了2.5公斤苹果。", "这里的 Wi-Fi 很快，真的！", "他说：“《雾港》涨了12%。”"],
  ],
  Japanese: [
    "ja",
    "",
    [
      "フェリーは7:05に出ますか？",
      "iPadでりんごを2.5kg買った。",
      "ええ ちょっと待って、Wi-Fi が遅い！",
      "彼は「霧だ」と言った。",
    ],
  ],
};

/** The text that the sentences leave over or change, which should be none. Only a space may fall away, at a cut. */
function unaccounted(text, sentences) {
  let rest = text;
  for (const { text: own } of sentences) {
    if (!rest.trimStart().startsWith(own)) return `${own} is not the start of ${rest}`;
    rest = rest.trimStart().slice(own.length);
  }
  return rest;
}

describe.each(Object.entries(SCRIPTS))("%s", async (_, [language, between, pool]) => {
  const model = await loadSpeechModel(language);
  const anySentences = fc.shuffledSubarray(pool, { minLength: 2 });
  const anyLengths = fc.array(fc.integer({ min: 1, max: 6 }), { minLength: 1, maxLength: 7 });
  const check = (text, file) =>
    expect(unaccounted(text, segmentSpeech(readTranscript(file).words, { model, language })), file).toBe("");
  const quick = { numRuns: Number(process.env.RUNS ?? 10) };

  it.each(Object.entries({ ...WITH_TEXT, ...OF_PIECES }))(
    "comes out of %s as it went in, wherever it was cut",
    (_, write) => {
      fc.assert(
        fc.property(anySentences, anyLengths, (sentences, lengths) => {
          const text = sentences.join(between);
          check(text, write(timedPieces(cutUp(` ${text}`, lengths))));
        }),
        quick,
      );
    },
  );

  // A CTM file has no way to say where Chinese or Japanese has a space.
  it.each(Object.entries(OF_PHRASES).filter(([name]) => between || name !== "CTM"))(
    "comes out of phrases in %s as it went in",
    (_, write) => {
      fc.assert(
        fc.property(anySentences, anyLengths, (sentences, lengths) => {
          const text = sentences.join(between);
          // Once a tool has trimmed a cue, nothing shows a space before "%", or one within Chinese.
          const units = between ? text.split(/ (?!%)/) : text.split(/(?<=[^ -~])(?=[^ -~])/);
          const phrases = cutUp(units, lengths).map((own) => own.join(between));
          check(text, write(timedPieces(phrases)));
        }),
        quick,
      );
    },
  );
});
