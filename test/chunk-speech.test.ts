import fc from "fast-check";
import { expect, it } from "vitest";
import { chunkSpeech, EndmarkError, loadSpeechModel, segmentSpeech } from "../src/speech.js";
import { endmark, jsonLines, scratch } from "./support.js";

const model = await loadSpeechModel("en");
const file = scratch();

/** Each line is a text, the pause before it and more fields for its words. A word lasts a second. */
function wordsOf(lines) {
  let clock = 0;
  return lines.flatMap(([text, pause = 0, fields = {}]) => {
    clock += pause;
    return text.split(" ").map((word) => ({ word, start: clock, end: ++clock, ...fields }));
  });
}
const chunksOf = (lines, options) => chunkSpeech(segmentSpeech(wordsOf(lines), { model }), options);
const LINE = "We sail at dawn.";
const [ANN, BEN] = [{ speaker: "Ann" }, { speaker: 2 }];

it("holds every word once, within the limit, with the times and speakers of its own words", () => {
  const anyLine = fc.tuple(
    fc.constantFrom(LINE, "Yes.", "If the wind holds, and the tide is with us, we shall be there by noon."),
    fc.constantFrom(0, 0.5, 4),
    fc.constantFrom(ANN, BEN),
  );
  fc.assert(
    fc.property(
      fc.array(anyLine),
      fc.integer({ min: 28, max: 150 }),
      fc.boolean(),
      (lines, maxLength, selfContained) => {
        const words = wordsOf(lines);
        for (const { text, content = text, start, end, speakers } of chunksOf(lines, { maxLength, selfContained })) {
          const own = words.splice(0, text.split(" ").length);
          expect(text).toBe(own.map(({ word }) => word).join(" "));
          expect(content.length).toBeLessThanOrEqual(maxLength);
          expect([start, end]).toEqual([own[0].start, own.at(-1).end]);
          expect(speakers).toEqual([...new Set(own.map(({ speaker }) => speaker))]);
        }
        expect(words).toEqual([]);
      },
    ),
    { numRuns: 60 },
  );
});

it.each([
  ["a long pause", [[LINE], [LINE, 0.4], [LINE, 3], [LINE, 0.4], [LINE]]],
  [
    "a change of speaker",
    [
      [LINE, 0, ANN],
      [LINE, 0, ANN],
      [LINE, 0, BEN],
      [LINE, 1, BEN],
      [LINE, 0, BEN],
    ],
  ],
])("prefers to cut at %s", (_, lines) => {
  expect(chunksOf(lines, { maxLength: 55 })[0].text).toBe(`${LINE} ${LINE}`);
});

it("names the speakers in `content`, and repeats whole sentences", () => {
  const lines = [
    [LINE, 0, ANN],
    ["Good.", 0, BEN],
    ["I will bring the oars.", 0, BEN],
    ["And the rope.", 0, BEN],
  ];
  expect(chunksOf(lines, { maxLength: 62, overlap: 25, selfContained: true }).map(({ content }) => content)).toEqual([
    "Ann: We sail at dawn.\nSpeaker 2: Good. I will bring the oars.",
    "Speaker 2: I will bring the oars. And the rope.",
  ]);
});

it("keeps recordings apart, and needs no times", () => {
  const words = ["a", "b"].map((recording) => ({ word: "Yes.", recording }));
  expect(chunkSpeech(segmentSpeech(words, { model }), { maxLength: 99 })).toEqual(
    ["a", "b"].map((recording) => ({ text: "Yes.", speakers: [], recording })),
  );
  expect(chunkSpeech([{ text: "门开着。" }, { text: "谁来过？", start: 2, end: 3 }], { maxLength: 99 })).toEqual([
    { text: "门开着。谁来过？", start: 2, end: 3, speakers: [] },
  ]);
});

it.each([
  ["text", { maxLength: 9 }],
  [[{ word: "a" }], { maxLength: 9 }],
  [[], {}],
])("refuses %j with %j", (sentences, options) => {
  expect(() => chunkSpeech(sentences, options)).toThrow(EndmarkError);
});

it("is what the command does with a transcript or a record of words", () => {
  const lines = [
    [LINE, 0, ANN],
    ["I will bring the oars.", 2, BEN],
  ];
  const expected = chunksOf(lines, { maxLength: 40, selfContained: true });
  const chunked = (...args) => jsonLines(endmark(["chunk", ...args, "--max-length", "40", "--self-contained"]).stdout);
  expect(expected).toHaveLength(2);
  expect(chunked(file("talk.json", JSON.stringify(wordsOf(lines))))).toEqual(expected);
  const records = [{ words: wordsOf(lines) }, { text: "# Boats\nTwo.", format: "markdown" }];
  const [spoken, written] = chunked(
    file("all.jsonl", records.map((own) => JSON.stringify(own)).join("\n")),
    "--from",
    "records",
  );
  expect(spoken.chunks).toEqual(expected);
  expect(written.chunks).toEqual([
    { text: "# Boats\nTwo.", start: 0, end: 12, headings: ["Boats"], content: "Boats\n\nTwo." },
  ]);
});
