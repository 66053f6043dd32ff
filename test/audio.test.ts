import { expect, it } from "vitest";
import { quantile } from "../src/audio/analysis.js";
import { analyseAudio, analyseSamples } from "../src/audio.js";
import { Random } from "../src/learn/random.js";
import { gatherAudioEvidence, revealPauses } from "../src/speech/audio-evidence.js";
import { loadSpeechModel, segmentSpeech } from "../src/speech.js";
import { buzz, cutUp, wav } from "./support.js";

const model = await loadSpeechModel("en");
const WORDS = [
  { word: "one", start: 0.2, end: 0.7 },
  { word: "two", start: 1.3, end: 1.8 },
];

it.each([
  [8000, 90],
  [16_000, 140],
  [22_050, 230],
  [48_000, 400],
])("tracks pitch at %i Hz sampling", (rate, hertz) => {
  const samples = buzz(WORDS, 2, rate, hertz);
  const { pitch, energy } = analyseSamples([samples, samples], rate);
  expect(quantile(pitch, 0.5) / hertz).toBeCloseTo(1, 2);
  expect(pitch[100]).toBeNaN();
  expect(energy[45] - energy[100]).toBeGreaterThan(35);
});

it("hears a voice that is on one channel only", () => {
  const [left, right] = WORDS.map((word) => buzz([word], 2, 8000));
  const { pitch } = analyseSamples([left, right], 8000);
  expect([pitch[45], pitch[155]].map(Math.round)).toEqual([140, 140]);
});

it("gives the same result however the file arrives", async () => {
  const file = wav(buzz(WORDS, 2, 44_100), 44_100);
  expect(await analyseAudio(ReadableStream.from(cutUp(file, [7, 5001])))).toEqual(await analyseAudio(file));
});

it("reads past a chunk of odd size, and past an ID3 tag", async () => {
  const file = wav(buzz(WORDS, 2, 8000), 8000);
  const dataAt = file.indexOf("data");
  const withChunk = Buffer.concat([
    file.subarray(0, dataAt),
    Buffer.from("note\x03\0\0\0abc\0"),
    file.subarray(dataAt),
  ]);
  const withTag = Buffer.concat([Buffer.from("ID3\x04\0\0\0\0\x01\x02"), Buffer.alloc(130), file]);
  for (const own of [withChunk, withTag])
    expect(await analyseAudio(ReadableStream.from(cutUp(own, [7, 5001])))).toEqual(await analyseAudio(file));
});

it("measures a pitch reset, and leaves an unvoiced word missing", () => {
  const high = buzz(WORDS.slice(1), 2.5, 8000, 200);
  const audio = analyseSamples(
    buzz(WORDS.slice(0, 1), 2.5, 8000, 100).map((sample, i) => sample + high[i]),
    8000,
  );
  const { prosody } = gatherAudioEvidence([...WORDS, { word: "sh", start: 2, end: 2.3 }], audio).evidence;
  expect([prosody.pitchReset[0], prosody.pitchResetNorm[0]]).toEqual([expect.closeTo(12, 0), expect.closeTo(1, 1)]);
  expect(prosody.pitchLevel[2]).toBeNaN();
});

it.each([0, 0.1])("finds a pause that the times hide, with a breath of loudness %f in it", (loudness) => {
  const random = new Random(1);
  const samples = buzz(WORDS, 2, 8000).map((sample, i) =>
    i > 0.9 * 8000 && i < 1.2 * 8000 ? sample + loudness * random.normal() : sample,
  );
  const [first, second] = revealPauses([{ ...WORDS[0], end: 1.3 }, WORDS[1]], analyseSamples(samples, 8000));
  expect([first.end, second.start]).toEqual([expect.closeTo(0.75, 1), expect.closeTo(1.3, 1)]);
});

it("tells two voices apart, and labels their sentences", () => {
  // Each voice is noise through a resonance of its own, in bursts.
  const random = new Random(1);
  const samples = new Float32Array(8000 * 45);
  for (let i = 2; i < samples.length; i++) {
    const angle = Math.floor(i / 8000 / 15) === 1 ? 1.9 : 0.5;
    samples[i] =
      1.9 * Math.cos(angle) * samples[i - 1] -
      0.9025 * samples[i - 2] +
      (i % 8000 < 6400 ? 0.02 : 0.0001) * random.normal();
  }
  const audio = analyseSamples(samples, 8000);
  expect(audio.turns.map(({ speaker, start }) => [speaker, Math.round(start)])).toEqual([
    ["S1", 0],
    ["S2", 15],
    ["S1", 30],
  ]);
  const words = [3, 20].map((start) => ({ word: "Yes.", start, end: start + 0.5 }));
  const speakers = (own) => segmentSpeech(own, { model, audio }).map(({ speaker }) => speaker);
  expect(speakers(words)).toEqual(["S1", "S2"]);
  expect(speakers(words.map((word) => ({ ...word, speaker: "Ann" })))).toEqual(["Ann", "Ann"]);
});

it("says what is wrong with the audio", async () => {
  const withAudio = (samples) => () => segmentSpeech(WORDS, { model, audio: analyseSamples(samples, 8000) });
  expect(withAudio(new Float32Array(16_000))).toThrow(/silent/);
  expect(withAudio(buzz([], 0.3, 8000))).toThrow(/shorter than the transcript/);
  await expect(analyseAudio(Buffer.from("\0\0\0 ftypM4A ".padEnd(99)))).rejects.toThrow(/ffmpeg -i/);
  await expect(analyseAudio(wav([], 8000))).rejects.toThrow(/empty or cut off/);
});

it("refuses a file by the length that it states, unless that is a placeholder", async () => {
  const stating = (size) => {
    const bytes = Buffer.from(wav(buzz(WORDS, 2, 8000), 8000));
    bytes.writeUInt32LE(size, bytes.indexOf("data") + 4);
    return analyseAudio(bytes);
  };
  await expect(stating(25 * 3600 * 16_000)).rejects.toThrow(/longer than 24 hours/);
  for (const size of [0xffffffff, 0x7ffff000]) expect((await stating(size)).duration).toBeCloseTo(2);
});
