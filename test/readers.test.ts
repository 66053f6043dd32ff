import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { detectTranscript } from "../src/formats/transcripts/readers.js";
import { EndmarkError, readTranscript } from "../src/speech.js";
import { detectMarkup } from "../src/text/formats.js";
import { SAMPLES } from "./transcript-samples.js";

describe.each(SAMPLES)("%s (%#)", (format, text, { speaker, language, ends = true } = {}) => {
  it("gives its words, times and speakers", () => {
    const transcript = readTranscript(text);
    expect(transcript).toMatchObject({ format, language, words: [{ word: "Hi", start: 1 }, { word: "there." }] });
    expect(transcript.words[1]).toMatchObject(ends ? { end: 2.5 } : { start: 2, estimated: "end" });
    expect(transcript.words.map((word) => word.speaker)).toEqual([speaker, speaker]);
    expect(readTranscript(text, { format })).toEqual(transcript);
  });

  it("reads the same however it was saved", () => {
    for (const saved of [`\ufeff${text}`, text.replaceAll("\n", "\r\n"), text.trimEnd(), `\n\n${text}\n\n`])
      expect(readTranscript(saved)).toEqual(readTranscript(text));
  });
});

it("marks the times that it estimates", () => {
  const { words } = readTranscript(
    JSON.stringify({
      segments: [
        { text: "", words: [{ word: "in", start: 1, end: 1.2 }, { word: "1999" }, { word: "or", start: 2, end: 2.1 }] },
      ],
    }),
  );
  expect(words.map(({ estimated }) => estimated)).toEqual([undefined, "both", undefined]);
  expect(words[1].start >= 1.2 && words[1].end <= 2).toBe(true);
});

it("pairs Chinese characters with their times, and keeps recordings apart", () => {
  const { words } = readTranscript(
    JSON.stringify(
      ["a", "b"].map((key) => ({
        key,
        text: "好，OK。",
        timestamp: [
          [0, 200],
          [300, 600],
        ],
      })),
    ),
  );
  expect(words).toEqual(
    ["1", "2"].flatMap((recording) => [
      { word: "好，", start: 0, end: 0.2, recording },
      { word: "OK。", start: 0.3, end: 0.6, recording },
    ]),
  );
});

it("starts a new recording where a log's times start again", () => {
  const log = [0, 5, 0.5]
    .map((start) => JSON.stringify({ result: [{ word: "hi", start, end: start + 1 }] }))
    .join("\n");
  expect(readTranscript(log).words.map(({ recording }) => recording)).toEqual(["1", "1", "2"]);
});

it("refuses a format that it does not have", () => {
  for (const format of ["sami", "constructor", "arpa"])
    expect(() => readTranscript("{}", { format })).toThrow(/format must be one of json,/);
});

it("does not let crosstalk cut up a channel", () => {
  const { words } = readTranscript("word,start,end,channel\nwe,0,1,L\nmm,0.5,1,R\nleft,1,2,L\n");
  expect(words.map(({ word }) => word)).toEqual(["we", "left", "mm"]);
});

it("takes a lone label in a caption for text", () => {
  expect(
    readTranscript("1\n00:00:01,000 --> 00:00:02,000\nRemember: 42\n\n2\n00:00:02,000 --> 00:00:03,000\n7\n").words.map(
      ({ word }) => word,
    ),
  ).toEqual(["Remember:", "42", "7"]);
});

describe("a word before a colon in captions", () => {
  const read = (cues) =>
    readTranscript(cues.map((text, i) => `${i + 1}\n00:00:0${i},000 --> 00:00:0${i},900\n${text}\n`).join("\n")).words;

  it.each([
    [["Important: keep it dry.", "It rusts.", "Result: a ruined pump.", "We go on."]],
    [["Attention: ça brûle.", "Attention: ça glisse.", "On continue.", "Voilà."]],
    [["Итог: всё работает.", "Идём дальше.", "Вопрос: зачем это нужно?", "Сейчас объясню."]],
  ])("is text where its sentence goes on: %j", (cues) => {
    const words = read(cues);
    expect(words.map(({ word }) => word).join(" ")).toBe(cues.join(" "));
    expect(words.filter(({ speaker }) => speaker !== undefined)).toEqual([]);
  });

  it.each([
    [["Ann: Is it far?", "I hope not.", "Bob: No, but", "Result: we walk.", "Bob: we are late.", "Hurry."]],
    [["Ann: is it far", "i hope not", "Bob: no", "we walk"]],
    [["Ann: is it far", "I hope not", "Bob: no", "we walk"]],
    [["Ann: ist es weit", "Berlin ist nah", "Bob: nein", "Züge fahren oft"]],
    [["Ann: is it far", "Bob: No.", "Ann: good"]],
  ])("is still a speaker's name in %j", (cues) => {
    expect(new Set(read(cues).map(({ speaker }) => speaker))).toEqual(new Set(["Ann", "Bob"]));
  });
});

it.each([
  ['{"name": "x", "size": 3}', /any known shape \(its keys: name, size\)/],
  ['{"status": "error", "error": "no audio"}', /job failed.*no audio/],
  ['{"status": "processing", "words": null}', /not finished/],
  ['{"result": [{"word": "a", "start": 1}, {"wo', /line 1: .*cut off/],
  ['{\n"result": [1,,2]}', /broken JSON/],
  ['{"result": [{"word": "a", "start": "soon"}]}', /result\.0\.start/],
  ["1\n00:00:01,000 --> 00:00:02,000\nHi\n\n2\n00:00:0", /line 6: .*cut off/],
  ['File type = "ooTextFile"\nObject class = "TextGrid"\n0 3 <exists> 1\n"IntervalTier"', /cut off/],
  ["word,start,end\nhi,1,5,2,5\n", /line 2: more fields/],
  ["word,start,end\nhi,soon,2\n", /line 2: "soon" is not a time/],
  ["Just some prose.", /not a transcript/],
])("refuses %j", (text, message) => {
  expect(() => readTranscript(text)).toThrow(message);
});

it.each([
  ["[1] See the notes.", "text"],
  ["{braces} are fine. So are 3 4 5 numbers.", "text"],
  ["We sold 10 20 boxes\nand a 5 6 more", "text"],
  ['# Config\n\n```\n{"result": 1}\n```', "markdown"],
  ["<!DOCTYPE html><p>Hi", "html"],
])("takes %j for %s", (text, format) => {
  expect(detectTranscript(text)?.name ?? detectMarkup(text)).toBe(format);
});

it("answers any damaged file with words or with an error of ours", () => {
  const patch = fc.oneof(
    fc.constantFrom("", "null", "[]", "{}", '""', "-1", "1e999", "true", "\n", '"', "-->", ","),
    fc.string({ maxLength: 2 }),
  );
  fc.assert(
    fc.property(
      fc.constantFrom(...SAMPLES),
      fc.array(fc.tuple(fc.nat(), patch), { minLength: 1, maxLength: 3 }),
      ([, text], edits) => {
        const tokens = text.match(/"[^"]*"|[\w.]+|./gs);
        for (const [at, replacement] of edits) tokens[at % tokens.length] = replacement;
        let words = [];
        try {
          words = readTranscript(tokens.join("")).words;
        } catch (error) {
          if (!(error instanceof EndmarkError)) throw error;
        }
        expect(
          words.every(({ word, start = 0, end = 0 }) => typeof word === "string" && Number.isFinite(start + end)),
        ).toBe(true);
      },
    ),
    { numRuns: 20 * fc.readConfigureGlobal().numRuns },
  );
});
