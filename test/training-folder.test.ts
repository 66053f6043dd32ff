import { readFileSync } from "node:fs";
import { basename } from "node:path";
import { describe, expect, it } from "vitest";
import { clock } from "../src/formats/writers/timeline.js";
import { Random } from "../src/learn/random.js";
import { readCorpusFiles } from "../src/train.js";
import { cutUp, endmark, scratch } from "./support.js";

const file = scratch();

/** Punctuated words, different for each seed. Every tenth ends a sentence. */
function talk(seed, pace = 0.4) {
  const random = new Random(seed);
  return Array.from({ length: 300 }, (_, i) => {
    const letters = Array.from({ length: 3 }, () => random.pick("bdklmnrst") + random.pick("aeiou")).join("");
    const word = i % 10 === 0 ? `The${letters}` : i % 10 === 9 ? `${letters}.` : letters;
    return { word: ` ${word}`, start: i * pace, end: (i + 1) * pace };
  });
}

const withoutMarks = (words) => words.map((own) => ({ ...own, word: own.word.toLowerCase().replace(".", "") }));

/** What Whisper writes for one recording, by ending. */
function whisperFiles(words, speaker = "") {
  const segments = cutUp(words, [13]).map((own) => ({
    start: own[0].start,
    end: own.at(-1).end,
    text: own.map(({ word }) => word).join(""),
    words: own,
  }));
  const each = (line) =>
    segments
      .map(({ start, end, text }, k) => line(Math.round(1000 * start), Math.round(1000 * end), text.trim(), k))
      .join("");
  return {
    json: JSON.stringify({ text: "", segments, language: "en" }),
    srt: each((start, end, text, k) => `${k + 1}\n${clock(start, ",")} --> ${clock(end, ",")}\n${text}\n\n`),
    vtt: `WEBVTT\n\n${each((start, end, text) => `${clock(start, ".")} --> ${clock(end, ".")}\n${text}\n\n`)}`,
    tsv: `start\tend\ttext\n${each((start, end, text) => `${start}\t${end}\t${text}\n`)}`,
    txt: each((_, __, text) => `${speaker}${text}\n`),
  };
}

const saveAll = (name, words, speaker?) =>
  Object.entries(whisperFiles(words, speaker)).map(([ending, text]) => file(`${name}.${ending}`, text));

let folders = 0;

/** The names of the files that are used, and the notices. */
async function read(files) {
  const folder = `folder-${++folders}`;
  for (const [name, text] of Object.entries(files)) file(`${folder}/${name}`, text);
  const notices = [];
  const documents = await readCorpusFiles([file(folder)], { onNotice: (notice) => notices.push(notice) });
  return { used: documents.map(({ id }) => id.replace(/#.*/, "")), notices };
}

const [first, second] = [1, 2].map((seed) => whisperFiles(talk(seed)));
const bare = whisperFiles(withoutMarks(talk(3)));

const labelled = JSON.stringify({
  id: "labelled",
  words: withoutMarks(talk(1)).map((word, i) => ({ ...word, eos: i % 10 === 9 })),
});

describe("copies of a recording", () => {
  it.each([
    ["in other formats", { "a.srt": first.srt, "a.json": first.json, "a.txt": first.txt }, ["a.json"]],
    ["under other names", { "a.vtt": first.vtt, "b.json": first.json, "c (1).tsv": first.tsv }, ["b.json"]],
    ["with speakers' names", { "a.SRT": first.srt, "a.txt": whisperFiles(talk(1), "[SPEAKER_00]: ").txt }, ["a.SRT"]],
    ["with and without marks", { "a.json": whisperFiles(withoutMarks(talk(1))).json, "a.srt": first.srt }, ["a.srt"]],
    [
      "with a language in a name and a word corrected",
      { "a.en.srt": first.srt.replace("The", "A"), "a.json": first.json },
      ["a.json"],
    ],
    ["with labels of its own", { "a.json": first.json, "a.jsonl": labelled }, ["labelled"]],
  ])("count once %s, in the copy with most to learn from", async (_, files, used) => {
    expect(await read(files)).toEqual({ used, notices: [expect.stringContaining("each recording counts once")] });
  });

  it.each([
    ["two recordings of one name", { "a.json": first.json, "a.srt": second.srt }],
    ["two readings of one script", { "a.json": first.json, "b.json": whisperFiles(talk(1, 0.5)).json }],
    ["written texts", { "a.txt": first.txt, "b.txt": first.txt, "c.txt": bare.txt }],
  ])("are not seen in %s", async (_, files) => {
    expect(await read(files)).toEqual({ used: Object.keys(files), notices: [] });
  });
});

it.each([
  ["b.json", bare.json],
  ["b.txt", bare.txt],
  ["wrapped.txt", second.txt],
  ["README.md", "# Calls\n\nFrom example.org, v1.2\n"],
  ["b.srt", `${bare.srt.trimEnd()}.\n`],
  ["b.jsonl", JSON.stringify({ id: "b", words: withoutMarks(talk(3)) })],
])("skips the unpunctuated %s among punctuated files", async (name, text) => {
  expect(await read({ "a.json": first.json, [name]: text })).toEqual({
    used: ["a.json"],
    notices: [expect.stringMatching(new RegExp(`punctuation does not show.*${name}$`))],
  });
});

it("never takes a recogniser's plain text in place of its transcript", async () => {
  const oneALine = withoutMarks(talk(3))
    .map(({ word }) => `${word}.`)
    .join("\n");
  expect((await read({ "a.json": first.json, "b.json": bare.json, "b.txt": oneALine })).used).toEqual(["a.json"]);
});

it("keeps a file of one sentence a line among transcripts", async () => {
  expect((await read({ "a.json": first.json, "b.txt": "We left.\nDid you?\n" })).used).toEqual(["a.json", "b.txt"]);
});

describe("endmark train", () => {
  const originals = [1, 2, 3].map((seed) => saveAll(`whisper/talk${seed}`, talk(seed))[0]);
  saveAll("whisper/unpunctuated", withoutMarks(talk(4)));
  const train = (...args) => {
    const { status, stderr } = endmark(["train", ...args, "--learners", "maxent", "-o", file("model.endmark")]);
    return { status, stderr, model: status === 0 && readFileSync(file("model.endmark")).toString("base64") };
  };

  it("learns from a Whisper folder what it learns from the punctuated JSON files alone, and says so", () => {
    const { stderr, model } = train(file("whisper"));
    expect(stderr).toMatch(
      /skipped 16 files so that.*\n.*skipped 1 file whose punctuation does not show.*\n.*read 3 files, 900 words and 90 sentences\n/,
    );
    expect(model).toBe(train(...originals).model);
  });

  it("keeps a copy of the dev data out of training", () => {
    const dev = ["--dev", file("whisper/talk1.srt")];
    const { stderr, model } = train(...originals, ...dev);
    expect(stderr).toMatch(
      new RegExp(`to keep dev apart: \\S*${basename(originals[0])}.*\\n.*read 2 files.*as dev, 1 file`),
    );
    expect(model).toBe(train(...originals.slice(1), ...dev).model);
  });

  it("refuses files of which none is punctuated", () => {
    expect(train(file("whisper/unpunctuated.json"))).toMatchObject({
      status: 1,
      stderr: expect.stringContaining("needs punctuation"),
    });
  });

  it("counts written text too", () => {
    expect(train(file("lines.txt", "Dr. Voss left, at last.\nSo did Mr. Tan.\n".repeat(30))).stderr).toContain(
      "read 1 file, 270 words and 60 sentences",
    );
  });
});
