import { readFileSync } from "node:fs";
import fc from "fast-check";
import { expect, it } from "vitest";
import { chunk, createStream, explain, segment, split } from "../src/index.js";
import { wordsOfText } from "../src/speech/unmarked.js";
import { loadSpeechModel } from "../src/speech.js";
import { anyMarkup, anyText, cutUp, drain, endmark, jsonLines, run, squeeze } from "./support.js";

const [speechModel, japanese] = await Promise.all(["en", "ja"].map(loadSpeechModel));
const CHAT = ["i just got to the station", "where are you", "i will wait by the ticket office"];
const chat = CHAT.join(" ");

it("cuts text that has no marks, and alters nothing", () => {
  expect(split(chat)).toEqual([chat]);
  expect(split(chat, { speechModel })).toEqual(CHAT);
  expect(split("昨日は電車で東京に行きました切符はいくらですか", { speechModel: japanese })).toEqual([
    "昨日は電車で東京に行きました",
    "切符はいくらですか",
  ]);
});

it("is not swayed by smileys, or by blank lines at the end", () => {
  const chances = (text) => segment(text, { speechModel }).map(({ probability }) => probability);
  for (const smiley of ["😀", ":)"])
    expect(chances(chat.replace("station", `station ${smiley}`))).toEqual(chances(chat));
  expect(chances(`${chat}\n\n`)).toEqual(chances(chat));
});

it("uses the marks and capitals that there are", () => {
  const sentences = ["The ferry was late again", "Nobody on the pier knew why.", "Ask Dr. Lund about it."];
  expect(split(sentences.join(" "), { speechModel })).toEqual(sentences);
  const notice = readFileSync("examples/notice.txt", "utf8");
  expect(segment(notice, { speechModel })).toEqual(segment(notice));
});

const cases = fc.oneof(
  fc.record({ text: anyText, format: fc.constant("text") }),
  fc.record({ text: anyMarkup, format: fc.constant("markdown") }),
);

it("keeps exact offsets, every character and every cut of the text model, however the text arrives", () => {
  const options = { speechModel, threshold: 0.05 };
  fc.assert(
    fc.property(cases, fc.array(fc.integer({ min: 1, max: 30 }), { minLength: 1 }), ({ text, format }, lengths) => {
      const sentences = segment(text, { ...options, format });
      expect(sentences.map(({ start, end }) => text.slice(start, end))).toEqual(sentences.map((own) => own.text));
      expect(squeeze(sentences.map((own) => own.text).join(""))).toBe(squeeze(text));
      expect(sentences.map(({ end }) => end)).toEqual(
        expect.arrayContaining(segment(text, { threshold: 0.05, format }).map(({ end }) => end)),
      );
      expect(drain(createStream({ ...options, format }), cutUp(text, lengths))).toEqual(sentences);
    }),
  );
});

it("streams a long paragraph before it ends", () => {
  const text = `${chat}. `.repeat(60);
  const stream = createStream({ speechModel });
  const early = cutUp(text, [50]).flatMap((piece) => stream.push(piece));
  expect(early.length).toBeGreaterThan(0);
  expect([...early, ...stream.end()]).toEqual(segment(text, { speechModel }));
});

it("respects markup and the other options", () => {
  const sealed = [`[${chat}](a.html)`, `\`${chat}\``];
  for (const text of sealed) expect(split(text, { speechModel, format: "markdown" })).toEqual([text]);
  const page = `<p>${CHAT[0]} <b>${CHAT[1]}</b> ${CHAT[2]}</p>`;
  expect(segment(page, { speechModel, format: "html" }).map(({ plain }) => plain)).toEqual(CHAT);
  expect(split(`"${chat}"`, { speechModel, splitQuotes: false })).toHaveLength(1);
  expect(split(chat, { speechModel, threshold: 1 })).toHaveLength(1);
  expect(drain(createStream({ speechModel, minLength: 30 }), [chat])).toHaveLength(2);
  expect(chunk(chat, { speechModel, maxLength: 45 }).map(({ text }) => text)).toEqual([
    `${CHAT[0]} ${CHAT[1]}`,
    CHAT[2],
  ]);
});

it("explains its cuts, in order", () => {
  const { sentences, decisions } = explain(`${chat}. Bye now.`, { speechModel });
  expect(decisions.filter(({ cut }) => cut).map(({ offset }) => offset)).toEqual(
    sentences.slice(0, -1).map(({ end }) => end),
  );
  expect(decisions[0].contributions[0].feature).toBe("speech model");
});

it.each([
  ["so ( yes ) « non » ? 😀 ok", ["so", "( yes )", "« non » ? 😀", "ok"]],
  ["10\u00a0km (a) don't", ["10\u00a0km", "(a)", "don't"]],
  ["好，「走」GPT吧", ["好，", "「走」GPT", "吧"]],
])("finds the words of %j", (text, words) => {
  expect(wordsOfText(text).map(({ word }) => word)).toEqual(words);
});

it("refuses what is not a speech model", () => {
  expect(() => split(chat, { speechModel: loadSpeechModel("en") })).toThrow(/speechModel must be/);
});

it("takes a model from endmark/speech in endmark/en", () => {
  const program = `const [{ split }, { loadSpeechModel }] = await Promise.all([import("endmark/en"), import("endmark/speech")]);
    console.log(JSON.stringify(split("${chat}", { speechModel: await loadSpeechModel("en") })));`;
  expect(JSON.parse(run(process.execPath, ["--input-type=module", "-e", program]).stdout)).toEqual(CHAT);
});

it("is a flag for files and for records, which finds the language", () => {
  expect(endmark(["split", "--unmarked"], chat)).toMatchObject({ stdout: `${CHAT.join("\n")}\n`, stderr: "" });
  expect(endmark(["split", "--unmarked", "--model", "models/speech-en.endmark"], chat).stdout).toBe(
    `${CHAT.join("\n")}\n`,
  );
  const german = ["ich bin gerade am bahnhof angekommen", "wo bist du"];
  const { stdout } = endmark(["split", "--from", "records", "--unmarked"], JSON.stringify({ text: german.join(" ") }));
  expect(jsonLines(stdout)[0].sentences.map(({ text }) => text)).toEqual(german);
  expect(endmark(["split", "--unmarked", "--lang", "fi"], chat)).toMatchObject({
    stdout: `${chat}\n`,
    stderr: expect.stringMatching(/"fi", so --unmarked does nothing/),
  });
});
