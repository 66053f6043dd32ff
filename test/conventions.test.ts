import { expect, it } from "vitest";
import { readTranscript } from "../src/speech.js";
import { SAMPLES } from "./transcript-samples.js";
import { cues, jsonLog, textIn, timed } from "./transcript-support.js";
import { toSrt, toTtml } from "./transcript-writers.js";

const inCamelCase = (file) =>
  file.replace(/"\w+_\w+":/g, (key) => key.replace(/_(.)/g, (_, letter) => letter.toUpperCase()));
const inSnakeCase = (file) =>
  file.replace(/"[a-z]\w+":/g, (key) => key.replace(/[A-Z]/g, (letter) => `_${letter.toLowerCase()}`));

it.each(SAMPLES.filter(([, file]) => /^[[{]/.test(file)))("reads %s in snake and in camel case (%#)", (_, file) => {
  for (const respell of [inCamelCase, inSnakeCase]) expect(readTranscript(respell(file))).toEqual(readTranscript(file));
});

const said = { text: "Drop anchor.", start: 1, end: 1.9 };
const words = timed(said.text, 1);

it.each([
  { segments: [{ text: said.text, startSecond: 1, endSecond: 1.9 }] },
  { utterances: [{ transcript: said.text, start_ms: 1000, end_ms: 1900 }] },
  { sentences: [{ text: said.text, begin_time: 1000, end_time: 1900 }] },
  { paragraphs: [{ start: 1, end: 1.9, sentences: [said] }] },
  { text: said.text, timestamp: { word: words } },
  [{ text: said.text, start: 1, duration: 0.9 }],
  timed(said.text, 1, (word, start, end) => [word, start, end]),
  timed(said.text, 1, (word, start, end) => ({ word, startTime: start * 1000, endTime: end * 1000 })),
])("finds the times in %j", (reply) => {
  expect(readTranscript(jsonLog(reply)).words).toMatchObject([
    { word: "Drop", start: 1 },
    { word: "anchor.", end: 1.9 },
  ]);
});

const labels = { speaker_id: "B", channel: 1 };

it.each([
  ["word", { segments: [{ ...said, words: words.map((own) => ({ ...own, ...labels })) }] }],
  ["segment", { segments: [{ ...said, words, ...labels }] }],
  ["message", { segments: [said], ...labels }],
  ["message around a reply", { type: "final", ...labels, result: { ...said, words } }],
  ["message beside its words", { ...said, words, ...labels }],
])("finds a speaker and a channel on the %s", (_, reply) => {
  expect(readTranscript(jsonLog(reply)).words).toMatchObject(words.map(() => ({ speaker: "B", channel: "1" })));
});

it.each([
  { text: said.text, segments: [] },
  { text: said.text, words: [], duration: 2 },
  { text: said.text, chunks: [] },
  { text: said.text, cost: { cents: 2 } },
  { status: "completed", text: said.text, words: null },
  { results: { channels: [{ alternatives: [{ transcript: said.text, words: [] }] }] } },
  { results: { transcripts: [{ transcript: said.text }], items: [] } },
  { combinedPhrases: [{ text: said.text }], phrases: [] },
  [{ results: [{ alternatives: [{ transcript: said.text }] }] }, null, null],
  { output: { transcription: said.text } },
])("reads the text of %j", (reply) => {
  expect(textIn(jsonLog(reply))).toBe(said.text);
});

it("keeps the text's words where the list lacks some, or has others", () => {
  const text = "We sailed 25 miles, um, due north at dawn.";
  const listed = timed("we sailed twenty five miles due north er at dawn");
  const read = readTranscript(jsonLog({ text, words: listed })).words;
  expect(read.map(({ word }) => word).join(" ")).toBe(text);
  expect(read[2]).toEqual({ word: "25", start: listed[2].start, end: listed[3].end });
  expect(read.at(-1)).toEqual({ ...listed.at(-1), word: "dawn." });
});

const eachInTurn = (pieces) => toSrt(cues(...pieces.split(" ").map((word, i) => [i / 2, i / 2 + 0.5, word])));

it.each([
  ["Vois -tu l 'île à 2 ,5 km?", "Vois-tu l'île à 2,5 km?"],
  ["Up 12 % today.", "Up 12% today."],
  ["Tu viens ? Oui.", "Tu viens ? Oui."],
  ["You too ? Yes .", "You too? Yes."],
  ["我们 用 i P ad 买 了 2. 5 公 斤 和 20 24 个 苹果", "我们用iPad买了2.5公斤和2024个苹果"],
  ["他 常常 对 我们 说 good morning 呢", "他常常对我们说good morning呢"],
  ["I left 'cause it rained. -Why?", "I left 'cause it rained. -Why?"],
])("guesses the spaces among the trimmed pieces %s", (pieces, expected) => {
  expect(textIn(eachInTurn(pieces))).toBe(expected);
  expect(textIn(jsonLog(timed(pieces)))).toBe(expected);
});

it.each([
  [
    [" We cast off at", " dawn from the gon", "dola pier and the", " old light", "house fell", " astern."],
    "We cast off at dawn from the gondola pier and the old lighthouse fell astern.",
  ],
  [
    [" We cast off at", " dawn from the", "old pier and the", " town fell", " astern."],
    "We cast off at dawn from the old pier and the town fell astern.",
  ],
  [
    [" It was 1998.", "40 of us went.", " We left at 6 a.m.", "and rowed.", " It rained.", " We sang."],
    "It was 1998. 40 of us went. We left at 6 a.m. and rowed. It rained. We sang.",
  ],
  [[" Row", "the", "boat", "ashore"], "Row the boat ashore"],
  [["好 快走", "对 对 上船"], "好 快走对 对 上船"],
  [["船 は もう 出た"], "船はもう出た"],
])("tells a tool's spaces from strays in the cues %j", (texts, expected) => {
  expect(textIn(toSrt(cues(...texts.map((text, i) => [i, i + 1, text]))))).toBe(expected);
});

it("keeps numbers apart that a whole Chinese text runs together across a pause", () => {
  const segments = [
    { text: "船上的温度是18", start: 0, end: 2 },
    { text: "40个人上了船", start: 3, end: 5 },
  ];
  expect(textIn(jsonLog({ text: segments.map(({ text }) => text).join(""), segments }))).toBe(
    "船上的温度是18 40个人上了船",
  );
});

it("never brings back words that were taken out of the text", () => {
  const reply = { text: "Call [removed].", words: timed("Call seven three three eight seven three three eight") };
  expect(textIn(jsonLog(reply))).toBe(reply.text);
});

it("leaves out a TTML ruby text that a style marks", () => {
  const file = toTtml(cues([0, 1, '<span>港</span><span style="small">みなと</span>へ'])).replace(
    "<body>",
    '<head><style xml:id="small" tts:ruby="text"/></head><body>',
  );
  expect(textIn(file)).toBe("港へ");
});
