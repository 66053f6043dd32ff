import { existsSync, readFileSync } from "node:fs";
import { expect, it } from "vitest";
import { loadSpeechModel, readTranscript, segmentSpeech, writeTranscript } from "../src/speech.js";
import { countFaults, cuesOf } from "./subtitle-support.js";
import { endmark, scratch } from "./support.js";
import { timed } from "./transcript-support.js";

const file = scratch();
const model = await loadSpeechModel("en");
const write = (words, options) => writeTranscript(segmentSpeech(words, { model, restore: false }), options);
const saidBy = (labels, text, from) => timed(text, from).map((word) => ({ ...word, ...labels }));
const linesOf = (subtitles) => cuesOf(subtitles).map(({ lines }) => lines.join("\n"));

const WORDS = timed("We row and row to the far shore every day.", 1);
const TALK = file("talk.json", JSON.stringify(WORDS));

it("cuts short captions at their words' own times, and keeps an article with its word", () => {
  const shown = cuesOf(write(WORDS, { format: "srt", maxWords: 3 }));
  expect(shown.map(({ lines }) => lines.join(" ")).filter((text) => / (the|to)$/.test(text))).toEqual([]);
  expect(cuesOf(write(WORDS, { format: "srt", maxWords: 1 })).map(({ start, lines }) => [start, ...lines])).toEqual(
    WORDS.map(({ start, word }) => [1000 * start, word]),
  );
});

it.each(["ass", "vtt"])("highlights each word in %s at the time when it is said", (format) => {
  const { words } = readTranscript(write(WORDS, { format, maxWords: 4, highlight: true }));
  expect(
    words.map(({ word, start, estimated }) => [word, start, estimated === "start" || estimated === "both"]),
  ).toEqual(WORDS.map(({ word, start }) => [word, start, false]));
});

it("names a speaker where they take over, within the line's width", () => {
  const words = [
    ...saidBy({ speaker: "Ann" }, "Shall we take the long road to the coast? It is dry.", 0),
    ...saidBy({ speaker: 1 }, "Yes, let us.", 8),
  ];
  const named = write(words, { format: "srt", speakerNames: true });
  expect(linesOf(named).map((text) => text.replace("\n", " "))).toEqual([
    "Ann: Shall we take the long road to the coast?",
    "It is dry.",
    "Speaker 1: Yes, let us.",
  ]);
  expect(countFaults(cuesOf(named)).wide).toBe(0);
  expect(write(words, { format: "srt" })).not.toContain("Ann");
});

const CROSSTALK = [
  ...saidBy({ speaker: 'A "1"', channel: "left" }, "The tide turns at noon.", 1),
  ...saidBy({ speaker: "B", channel: "right" }, "I have a chart.", 1.25),
];

it("gives each speaker of a TextGrid tiers of their own, with their words' true times", () => {
  const grid = write(CROSSTALK, { format: "textgrid" });
  expect(grid.match(/(?<=name = ).*/g)).toEqual([
    '"A ""1"" - sentences"',
    '"A ""1"" - words"',
    '"B - sentences"',
    '"B - words"',
  ]);
  expect(readTranscript(grid).words).toEqual(CROSSTALK.map(({ channel, ...word }) => word));
  const channels = CROSSTALK.map(({ speaker, ...word }) => word);
  expect(write(channels, { format: "textgrid" })).toContain('"channel right - words"');
});

it("sums up on standard error what the speech made impossible, and lists those cues when asked", () => {
  const hurried = ["Nobody could possibly read this.", "Nor this sentence, for that matter.", "This is fine."];
  const segments = hurried.map((text, i) => ({ text, start: i, end: i + 1 }));
  const path = file("hurried.json", JSON.stringify({ language: "en", segments }));
  const { status, stdout, stderr } = endmark(["split", path, "--to", "srt"]);
  expect([status, countFaults(cuesOf(stdout)).fast, stderr]).toEqual([
    0,
    2,
    "endmark: hurried: 2 cues read faster than 20 characters a second; --list-faults lists them\n",
  ]);
  expect(endmark(["split", path, "--to", "srt", "--list-faults"]).stderr.split("\n")).toEqual([
    "endmark: hurried: cue 1 at 00:00:00.000: 34.9 characters a second: Nobody could possibly read this.",
    "endmark: hurried: cue 2 at 00:00:01.000: 38.17 characters a second: Nor this sentence, for that matter.",
    "endmark: hurried: 2 cues read faster than 20 characters a second",
    "",
  ]);
  expect(endmark(["split", TALK, "--to", "srt"]).stderr).toBe("");
});

it.each([
  ["a.ass", /^\[Script Info\]/],
  ["a.TTML", /^<\?xml/],
  ["a.out", /^We row/],
  ["corpus.en", /^We row/],
  ["plain", /^We row/],
])("chooses the format for --output %s", (name, content) => {
  expect(endmark(["split", TALK, "-o", file(name)]).status).toBe(0);
  expect(readFileSync(file(name), "utf8")).toMatch(content);
});

it("refuses an ending that it cannot write, unless --to names the format or it is a folder's", () => {
  const { status, stderr } = endmark(["split", TALK, "-o", file("a.docx")]);
  expect([status, existsSync(file("a.docx"))]).toEqual([2, false]);
  expect(stderr).toMatch(/^endmark: cannot write a \.docx file; .*\.srt.*--to\n$/);
  expect(endmark(["split", TALK, "-o", file("a.dfxp"), "--to", "ttml"]).status).toBe(0);
  expect(endmark(["split", TALK, "-o", `${file("take.two")}/`]).status).toBe(0);
});

it.each([
  [["--to", "srt", "--highlight"], /--highlight needs --to vtt or --to ass/],
  [["--max-words", "3"], /need --to srt/],
  [["--to", "srt", "--frame-rate", "2"], /half a second at most/],
])("refuses %j", (flags, message) => {
  const { status, stderr } = endmark(["split", TALK, ...flags]);
  expect([status, stderr]).toEqual([2, expect.stringMatching(message)]);
});

it("refuses options that a program gets wrong", () => {
  for (const options of [{ maxWords: 0 }, { frameRate: 0 }, { gapFrames: 1.5 }, { highlight: true }, { onFault: 1 }])
    expect(() => write(WORDS, { format: "srt", ...options })).toThrow(Object.keys(options)[0]);
});
