import fc from "fast-check";
import { expect, it } from "vitest";
import { isDoubtful } from "../src/speech/doubtful-times.js";
import { loadSpeechModel, readTranscript, segmentSpeech, writeTranscript } from "../src/speech.js";
import { countFaults, cuesOf, matchedCues } from "./subtitle-support.js";
import { cues, timed } from "./transcript-support.js";
import { toSrt } from "./transcript-writers.js";

const model = await loadSpeechModel("en");
const write = (words, options) => writeTranscript(segmentSpeech(words, { model, restore: false }), options);
const convert = (file, options = {}) =>
  writeTranscript(segmentSpeech(readTranscript(file).words, { model }), { format: "srt", ...options });
const asTable = (words) =>
  `word,start,end,speaker\n${words.map(({ word, start, end, speaker }) => `"${word}",${start},${end},${speaker}\n`).join("")}`;
const saidBy = (speaker, text, from) => timed(text, from).map((word) => ({ ...word, speaker }));
const byStart = (a, b) => a.start - b.start;

const anyTalk = (lengths) =>
  fc.array(
    fc.record({
      word: fc.constantFrom("the", "boat", "of", "sailed", "away.", "well,", "extraordinary", "42", "Yes.", "Ann"),
      pause: fc.constantFrom(0, 0, 0, 0, 0.1, 0.3, 0.6, 9),
      length: fc.constantFrom(...lengths),
    }),
    { minLength: 1, maxLength: 25, size: "max" },
  );

/** Up to four people who pay each other no heed, merged by time. */
const anyMeeting = (lengths = [0, 0.05, 0.2, 0.3, 0.3, 0.3, 8]) =>
  fc.array(anyTalk(lengths), { minLength: 1, maxLength: 4 }).map((talks) =>
    talks
      .flatMap((talk, k) => {
        let time = 3 + k / 100;
        return talk.map(({ word, pause, length }) => {
          const start = Number((time + pause).toFixed(2));
          time = Number((start + length).toFixed(2));
          return { word, start, end: time, speaker: `s${k}` };
        });
      })
      .sort(byStart),
  );

const anyLimits = fc.record(
  {
    maxChars: fc.integer({ min: 14, max: 50 }),
    maxLines: fc.integer({ min: 1, max: 3 }),
    maxWords: fc.integer({ min: 1, max: 12 }),
    minDuration: fc.constantFrom(0, 1, 2),
    maxDuration: fc.constantFrom(2, 7),
    readingSpeed: fc.constantFrom(12, 25),
    frameRate: fc.constantFrom(23.976, 25, 60),
    gapFrames: fc.constantFrom(0, 3),
  },
  { requiredKeys: [] },
);

it("keeps to the rules however people overlap, and reports each cue that is too brief or too fast", () => {
  fc.assert(
    fc.property(anyMeeting(), anyLimits, (words, limits) => {
      const faults = [];
      const file = write(words, { format: "vtt", ...limits, onFault: (fault) => faults.push(fault) });
      const shown = matchedCues(file, words);
      const gap = Math.round((1000 * (limits.gapFrames ?? 2)) / (limits.frameRate ?? 24));
      const reported = (rule) => faults.filter((fault) => fault.rule === rule).length;
      expect(countFaults(shown, { ...limits, gap })).toEqual({
        ...{ gaps: 0, late: 0, wide: 0, long: 0 },
        brief: reported("minDuration"),
        fast: reported("readingSpeed"),
      });
      for (const cue of shown) {
        expect(cue.words.length).toBeLessThanOrEqual(limits.maxWords ?? Number.POSITIVE_INFINITY);
        expect(cue.lines.filter((line) => line.startsWith("-")).length >= 2).toBe(cue.lastWords.length > 1);
      }
    }),
    { numRuns: 2 * fc.readConfigureGlobal().numRuns },
  );
});

it("gives the same subtitles whatever the order of a table's rows", () => {
  const anyOrder = anyMeeting([0.2, 0.3, 0.5]).chain((words) =>
    fc.tuple(fc.constant(words), fc.shuffledSubarray(words, { minLength: words.length })),
  );
  fc.assert(
    fc.property(anyOrder, ([words, shuffled]) => {
      const grouped = words.toSorted((a, b) => a.speaker.localeCompare(b.speaker));
      const expected = convert(asTable(words), { format: "vtt" });
      for (const rows of [grouped, shuffled, words.toReversed()])
        expect(convert(asTable(rows), { format: "vtt" })).toBe(expected);
    }),
    { numRuns: fc.readConfigureGlobal().numRuns / 4 },
  );
});

it("keeps the order of words whose times start again, or are lost", () => {
  const textOf = (words) =>
    readTranscript(JSON.stringify(words))
      .words.map(({ word }) => word)
      .join(" ");
  expect(textOf([...timed("We sail at dawn."), ...timed("Bring a warm coat.")])).toBe(
    "We sail at dawn. Bring a warm coat.",
  );
  const lost = timed("We sail at dawn.", 40).with(2, { word: "at", start: 0, end: 0 });
  expect(convert(JSON.stringify(lost))).toMatch(/^1\n00:00:40,000 .*\nWe sail at dawn\.\n\n$/);
});

it("keeps the sentences of two people whole when they talk at once, a line each", () => {
  const words = [...saidBy("A", "The tide turns at noon.", 1), ...saidBy("B", "I have a chart here.", 1.25)].sort(
    byStart,
  );
  const sentences = segmentSpeech(readTranscript(asTable(words)).words, { model });
  expect(sentences.map(({ text }) => text)).toEqual(["The tide turns at noon.", "I have a chart here."]);
  const lines = ["-The tide turns at noon.", "-I have a chart here."];
  expect(cuesOf(writeTranscript(sentences, { format: "srt" }))).toMatchObject([{ start: 1000, lines }]);
  // A program's own list has not been through a reader.
  expect(cuesOf(write(words, { format: "srt" }))).toMatchObject([{ lines }]);
  expect(cuesOf(write(words, { format: "srt", language: "fr" }))[0].lines[0]).toBe("- The tide turns at noon.");
});

it.each([
  [{}, 2.1, 2017],
  [{}, 2.49, 2407],
  [{}, 2.5, 2000],
  [{ frameRate: 25 }, 2.1, 2020],
  [{ gapFrames: 0 }, 2.1, 2100],
])("with %o, ends a cue before one at %d s after %d ms", (options, next, end) => {
  const words = cues([0, 2, "Stop."], [next, 4, "Go."]);
  expect(cuesOf(write(words, { format: "srt", ...options }))[0].end).toBe(end);
});

it("makes one cue of each short sentence in a long segment", () => {
  const file = JSON.stringify({ segments: [{ start: 2, end: 32, text: "The kiln is still hot. Mind your hands." }] });
  const [first, second, ...rest] = cuesOf(convert(file));
  expect([first.lines, second.lines, rest]).toEqual([["The kiln is still hot."], ["Mind your hands."], []]);
  expect([first.start, first.end <= 9000, second.start > 12_000]).toEqual([2000, true, true]);
});

it("shows cues at their own times when a file has them out of order", () => {
  const file = toSrt(cues([20, 22, "and then we rest"], [2, 4, "we row for an hour"], [10, 12, "we eat"]));
  expect(cuesOf(convert(file)).map(({ start }) => start)).toEqual([2000, 10_000, 20_000]);
});

/** Words with YouTube's times: the word at `doubtful` starts a second before the next, and long after the last. */
function withYouTubeTimes(text, doubtful) {
  let time = 10.04;
  return text.split(" ").map((word, i) => {
    const start = Number(time.toFixed(3));
    time += i === doubtful ? 1 : i === doubtful - 1 ? 1.16 : 0.04 * (word.length + 2);
    return { word, start };
  });
}

it("doubts a step of exactly one second, where only starts are timed and they are not rounded", () => {
  const words = withYouTubeTimes("we walked to the old harbour", 3);
  const doubtful = (own) => own.flatMap((_, i) => (isDoubtful(own, i) ? i : []));
  expect(doubtful(words)).toEqual([3]);
  expect(doubtful(words.map((word) => ({ ...word, end: word.start + 0.1 })))).toEqual([]);
  expect(doubtful(words.map((word, start) => ({ ...word, start })))).toEqual([]);
});

it.each([
  ["fr", "nous avons fini les travaux hier soir|ensuite nous irons voir le voisin", 6],
  ["fr", "nous avons fini les travaux hier soir|ensuite nous irons voir le voisin", 7],
  ["en", "we mended the roof on our own last week|it does not rain in the kitchen now", 8],
  ["en", "we mended the roof on our own last week|it does not rain in the kitchen now", 9],
])("lets the words of %s tell on which side of such a word its pause lies", async (language, text, doubtful) => {
  const words = withYouTubeTimes(text.replace("|", " "), doubtful);
  const sentences = segmentSpeech(words, { model: await loadSpeechModel(language), restore: false });
  expect(sentences.map((own) => own.text).join("|")).toBe(text);
});

it("takes such a pause for less of a reason to cut a word early than a measured one", async () => {
  const french = await loadSpeechModel("fr");
  const words = withYouTubeTimes("on a réparé le toit la semaine dernière il ne pleut plus", 7);
  const measured = words.map((word, i) => (i > 7 ? { ...word, start: word.start + 0.002 } : word));
  const [doubted, believed] = [words, measured].map(
    (own) => segmentSpeech(own, { model: french }).flatMap(({ written }) => written)[6].probability,
  );
  expect(doubted).toBeLessThan(believed / 2);
});
