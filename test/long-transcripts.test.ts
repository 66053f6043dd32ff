import { describe, expect, it } from "vitest";
import { MAX_WORDS } from "../src/formats/transcripts/word-limit.js";
import { loadSpeechModel, readTranscript, segmentSpeech, writeTranscript } from "../src/speech.js";
import { countFaults, cuesOf, matchedCues } from "./subtitle-support.js";
import { toySpeech, unlabelled } from "./support.js";

const model = await loadSpeechModel("und");
const words = unlabelled(toySpeech(5500));
const sentences = segmentSpeech(words, { model });
const probabilitiesOf = (own) => own.flatMap(({ written }) => written.map(({ probability }) => probability));

it("scores a track in blocks that leave no trace", () => {
  expect(words.length).toBeGreaterThan(31_000);
  expect(sentences.flatMap((sentence) => sentence.words).every((word, i) => word === words[i])).toBe(true);
  const inBlocks = probabilitiesOf(sentences).slice(29_990, 30_010);
  const atOnce = probabilitiesOf(segmentSpeech(words.slice(29_500, 30_500), { model })).slice(490, 510);
  expect(Math.max(...inBlocks.map((own, i) => Math.abs(own - atOnce[i])))).toBeLessThan(0.1);
});

it("lays out two channels of a long recording in order of time, with every word, and numbers its faults", () => {
  const onChannel = (channel, delay) =>
    words.slice(0, 22_000).map(({ word, start, end }) => ({
      word,
      start: 3 * start + delay,
      end: 3 * start + delay + end - start,
      channel,
      speaker: channel,
    }));
  const both = [...onChannel("A", 0), ...onChannel("B", 0.5)];
  const faults = [];
  const options = { format: "vtt", readingSpeed: 8, onFault: (fault) => faults.push(fault) };
  const cues = matchedCues(writeTranscript(segmentSpeech(both, { model }), options), both);
  expect(countFaults(cues)).toMatchObject({ gaps: 0, late: 0, wide: 0, long: 0 });
  expect(faults.at(-1).cue).toBeGreaterThan(0.9 * cues.length);
  expect(faults.filter(({ cue, start }) => Math.round(1000 * start) !== cues[cue - 1].start)).toEqual([]);
});

it.each([
  ["late", 5000, 9000],
  ["early", 28_000, -9000],
])("lets one word that is timed hours %s spoil no other cue", (_, near, shift) => {
  const own = segmentSpeech(words.slice(0, 30_000), { model });
  const k = own.findIndex((sentence) => sentence.start > words[near].start);
  const [first, ...rest] = own[k].words;
  const stray = { ...first, start: first.start + shift, end: first.end + shift };
  const spoilt = own.with(k, { ...own[k], start: stray.start, words: [stray, ...rest] });
  const cues = cuesOf(writeTranscript(spoilt, { format: "srt" }));
  expect(cues.filter(({ start, end }) => end - start < 200).length).toBeLessThan(3);
});

it("does not count the repeats of highlighted words towards the limit", () => {
  const line = "so we went ".repeat(200).trim().split(" ");
  const clock = (tenths) => new Date(100 * tenths).toISOString().slice(11, 23);
  const cues = Array.from({ length: 6 * line.length }, (_, k) => {
    const shown = line.with(k % line.length, `<u>${line[k % line.length]}</u>`).join(" ");
    return `${clock(k)} --> ${clock(k + 1)}\n${shown}\n\n`;
  });
  expect(cues.length * line.length).toBeGreaterThan(MAX_WORDS);
  expect(readTranscript(`WEBVTT\n\n${cues.join("")}`).words).toHaveLength(cues.length);
});

describe("a transcript of too many words", () => {
  const many = (unit, wordsInUnit = 1) => unit.repeat(Math.ceil((MAX_WORDS + 1) / wordsInUnit));

  it.each([
    ["ctm", () => many("a 1 0.5 0.1 so\n")],
    ["csv", () => `word,start\n${many("so,1\n")}`],
    ["spoken", () => many("so ")],
    ["spoken", () => many("好")],
    ["srt", () => `1\n00:00:01,000 --> 00:00:02,000\n${many("so we went\n", 3)}`],
    ["json", () => `[${many('{"word":"so"},')}{"word":"so"}]`],
    ["json", () => many('{"word":"so"}\n')],
    ["vtt", () => `WEBVTT\n\n00:01.000 --> 00:02.000\n<v Ada>${many("so ")}`],
    ["json", () => JSON.stringify([{ start: 0, end: 9, text: many("so ") }])],
  ])("is refused as %s", (format, text) => {
    expect(() => readTranscript(text(), { format })).toThrow(/at most 2,000,000 words/);
  });
});
