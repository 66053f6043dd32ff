import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { loadSpeechModel, readTranscript, segmentSpeech, writeTranscript } from "../src/speech.js";
import { cuesOf } from "./subtitle-support.js";
import { squeeze } from "./support.js";

const model = await loadSpeechModel("en");
const write = (words, options) => writeTranscript(segmentSpeech(words, { model, restore: false }), options);
const spoken = (text, pace = 0.3) => text.split(" ").map((word, i) => ({ word, start: i * pace, end: (i + 1) * pace }));

const anySpeech = fc
  .array(
    fc.record({
      word: fc.constantFrom(
        "the",
        "boat",
        "of",
        "sailed",
        "away.",
        "well,",
        "extraordinary",
        "42",
        "<b>",
        "-->",
        '"',
        "{\\an8}",
        "&amp;",
        "好",
        "a\\Nb\\",
      ),
      pause: fc.constantFrom(0, 0, 0, 0.1, 0.6, 9, -0.2),
      length: fc.constantFrom(0, 0.05, 0.3, 0.3, 8),
      changes: fc.nat(9),
    }),
    { minLength: 1, maxLength: 60, size: "max" },
  )
  .map((entries) => {
    let [time, speaker] = [1, 0];
    return entries.map(({ word, pause, length, changes }) => {
      const start = Math.max(0, time + pause);
      time = start + length;
      speaker += Number(changes === 9);
      return { word, start, end: time, speaker: `s${speaker}` };
    });
  });

const FORMATS = ["srt", "vtt", "ass", "ttml", "rttm", "textgrid", "transcript"];

const lettersIn = (file, format) =>
  squeeze(
    format === "transcript"
      ? file.replace(/^\[[\d:]+\] s\d+: /gm, "")
      : readTranscript(file)
          .words.map(({ word }) => word)
          .join(""),
  );

it.each(FORMATS)("%s keeps every word of one speaker, in order, as text", (format) => {
  fc.assert(
    fc.property(anySpeech, (given) => {
      const words = given.map((word) => ({ ...word, speaker: "s0" }));
      expect(lettersIn(write(words, { format }), format)).toBe(words.map(({ word }) => word).join(""));
    }),
  );
});

// Speakers who overlap are put in order of time, and get dashes where they share a cue.
it.each(FORMATS)("%s keeps every character of several speakers", (format) => {
  const sorted = (text) => [...text.replaceAll("-", "")].sort().join("");
  fc.assert(
    fc.property(anySpeech, (words) => {
      expect(sorted(lettersIn(write(words, { format }), format))).toBe(sorted(words.map(({ word }) => word).join("")));
    }),
  );
});

it("counts towards a line's length what SRT adds to keep text from being markup", () => {
  fc.assert(
    fc.property(anySpeech, fc.integer({ min: 14, max: 50 }), (words, maxChars) => {
      const lines = cuesOf(write(words, { format: "srt", maxChars })).flatMap((cue) => cue.lines);
      expect(lines.filter(({ length }) => length > maxChars)).toEqual([]);
    }),
  );
});

it("gives a sentence a cue, and breaks a long one at its clause", () => {
  const text =
    "We left early. When the tide had finally gone out of the bay, we walked over the sand to the island with the dogs.";
  const cues = cuesOf(write(spoken(text), { format: "srt" }));
  expect(cues.map(({ lines }) => lines.join(" "))).toEqual([
    "We left early.",
    "When the tide had finally gone out of the bay,",
    "we walked over the sand to the island with the dogs.",
  ]);
  expect(cues.flatMap(({ lines }) => lines).filter((line) => / (the|of|to|with|over)$/.test(line))).toEqual([]);
});

it("holds a cue into silence for its reading time", () => {
  const [cue] = cuesOf(
    write(spoken("Extraordinary circumstances prevailed.", 0.2), { format: "vtt", readingSpeed: 19 }),
  );
  expect(cue.end).toBe(2000);
});

it("uses short lines for Chinese", () => {
  const lines = cuesOf(
    write(spoken([..."我们今天一起去海边看看那些停在沙滩上的小船"].join(" "), 0.2), { format: "srt" }),
  ).flatMap((cue) => cue.lines);
  expect(lines.length).toBeGreaterThan(1);
  expect(lines.every((line) => /^\S{1,16}$/.test(line))).toBe(true);
});

it("lays recordings end to end", () => {
  const words = ["a", "b"].map((recording) => ({ word: "Hi.", start: 2, end: 5, recording }));
  expect(cuesOf(write(words, { format: "srt" })).map(({ start, end }) => [start, end])).toEqual([
    [2000, 5000],
    [7000, 10_000],
  ]);
});

it("tells questions from statements in RTTM", () => {
  const units = write(spoken("Did you go? We stayed home."), { format: "rttm" }).match(/^SU .*/gm);
  expect(units.map((line) => line.split(" ")[6])).toEqual(["question", "statement"]);
});

it("names voices, with no markup in them", () => {
  expect(write([{ word: "Hi.", start: 0, end: 1, speaker: "<A>" }], { format: "vtt" })).toBe(
    "WEBVTT\n\n00:00:00.000 --> 00:00:01.000\n<v ‹A›>Hi.\n",
  );
});

it("refuses subtitles without times", () => {
  expect(() => write([{ word: "hi" }], { format: "srt" })).toThrow(/needs times/);
});

describe.each(FORMATS)("a copy of the sentences, as %s,", (format) => {
  const copies = [
    (all) => all.map((sentence) => ({ ...sentence })),
    structuredClone,
    (all) => JSON.parse(JSON.stringify(all)),
  ];

  it("is written as the original is", () => {
    fc.assert(
      fc.property(anySpeech, (words) => {
        const sentences = segmentSpeech(words, { model });
        const options = { format, ...(format === "srt" && { maxChars: 20 }) };
        for (const copy of copies)
          expect(writeTranscript(copy(sentences), options)).toBe(writeTranscript(sentences, options));
      }),
      { numRuns: fc.readConfigureGlobal().numRuns / 4 },
    );
  });
});

it("breaks a line where a sentence's own data says that a clause ends", () => {
  const words = spoken("red green blue pink grey gold teal");
  const linesWithCommaAfter = (position) => {
    const written = words.map(({ word }, i) => ({
      text: word,
      probability: 0,
      commaProbability: Number(i === position),
      bare: true,
    }));
    const sentence = { text: "red green blue pink grey gold teal", probability: 1, words, written };
    return cuesOf(writeTranscript([sentence], { format: "srt", maxChars: 25 }))[0].lines;
  };
  expect(linesWithCommaAfter(1)).toEqual(["red green", "blue pink grey gold teal"]);
  expect(linesWithCommaAfter(4)).toEqual(["red green blue pink grey", "gold teal"]);
});

it("writes a caller's own text: edited in a copy, or in a sentence built by hand", () => {
  const [sentence] = segmentSpeech(spoken("we met jon today"), { model });
  const shown = (own) => cuesOf(writeTranscript([own], { format: "srt" })).flatMap(({ lines }) => lines);
  expect(shown({ ...sentence, text: "We met John today!" })).toEqual(["We met John today!"]);
  expect(shown({ ...sentence, text: " We met  John today! " })).toEqual(["We met John today!"]);
  // An edit that cannot be matched to the words leaves them as they were restored, unless they changed too.
  const words = sentence.words.with(2, { ...sentence.words[2], word: "Jo Ann" });
  expect(shown({ ...sentence, text: "We met Jo Ann today.", words })).toEqual(["We met Jo Ann today."]);
  expect(shown({ text: "We met Jo today.", probability: 1, words: sentence.words })).toEqual(["We met Jo today."]);
  expect(shown({ ...sentence, text: "We met", words: sentence.words.slice(0, 2) })).toEqual(["We met"]);
});

it("refuses a format that it does not have", () => {
  for (const format of ["scc", "constructor", undefined])
    expect(() => write(spoken("hi"), { format })).toThrow(/format must be one of srt, vtt/);
});

it.each(FORMATS)("keeps control characters out of %s", (format) => {
  const file = write(
    spoken("\x1b[31mRed\x1b[0m al\0ert\x07 \x9b2Jnow.").map((word) => ({ ...word, speaker: "\x1b[2JAnn" })),
    { format },
  );
  expect(file).not.toMatch(/(?!\n)\p{Cc}|31m|2J/u);
  expect(file).toMatch(/Red.*alert.*now/s);
});
