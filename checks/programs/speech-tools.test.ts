import { readFileSync } from "node:fs";
import { describe, expect, it, vi } from "vitest";
import { quantile } from "../../src/audio/analysis.js";
import { EDGE_BYTES, flacSeconds, mp3Seconds, opusSeconds, wavSeconds } from "../../src/audio/stated-length.js";
import { analyseAudio } from "../../src/audio.js";
import { countAt } from "../../src/evaluate/metrics.js";
import { runsOf } from "../../src/lists.js";
import { readArpa, writeArpa } from "../../src/lm/arpa.js";
import { estimateNgrams } from "../../src/lm/kneser-ney.js";
import { END, NgramModel, START } from "../../src/lm/ngrams.js";
import { loadSpeechModel, segmentSpeech, writeTranscript } from "../../src/speech.js";
import { eventTokens } from "../../src/train/hidden-events.js";
import { buzz, run, scratch, toySpeech, wav } from "../../test/support.js";
import { timed } from "../../test/transcript-support.js";

const file = scratch();
const model = await loadSpeechModel("en");

const documents = (seeds) => seeds.map((seed) => eventTokens(toySpeech(30, seed)));
const asLines = (all) => all.map((tokens) => `${START} ${tokens.join(" ")} ${END}\n`).join("");

function expectSamePerplexity(arpa) {
  const held = documents([8, 9]);
  const ngrams = new NgramModel(readArpa(readFileSync(arpa, "utf8")));
  let total = 0;
  for (const tokens of held) {
    let state = ngrams.start;
    for (const token of [...tokens, END]) {
      const { logProbability, next } = ngrams.advance(state, ngrams.idOf(token));
      [total, state] = [total + logProbability, next];
    }
  }
  const { stdout } = run("irstlm", ["compile-lm", arpa, `--eval=${file("held.txt", asLines(held))}`]);
  expect(10 ** (-total / (held.flat().length + held.length))).toBeCloseTo(Number(/PP=(\S+)/.exec(stdout)[1]), 1.7);
}

it.each([500_000, 200])("IRSTLM finds our perplexity in our model of up to %i n-grams", (maxNgrams) => {
  expectSamePerplexity(file("ours.arpa", writeArpa(estimateNgrams(documents([1, 2, 3, 4]), { maxNgrams }))));
});

it("we find IRSTLM's perplexity in its model", () => {
  expect(
    run("irstlm", [
      "tlm",
      `-tr=${file("train.txt", asLines(documents([1, 2, 3, 4])))}`,
      "-n=4",
      "-lm=wb",
      `-o=${file("theirs.arpa")}`,
    ]).status,
  ).toBe(0);
  expectSamePerplexity(file("theirs.arpa"));
});

it("md-eval reads our RTTM, and finds our NIST error", () => {
  const words = toySpeech(50);
  const rttm = (ends) => {
    const sentences = runsOf(words, (word) => !ends[words.indexOf(word)]).map((own) => ({
      text: own.map(({ word }) => word).join(" "),
      probability: 1,
      words: own,
    }));
    return writeTranscript(sentences, { format: "rttm" });
  };
  const gold = words.map(({ eos }) => Number(Boolean(eos)));
  const found = gold.map((end, i) => (i % 11 === 5 && i < gold.length - 1 ? 1 - end : end));
  const { stdout } = run("sctk", [
    "md-eval",
    "-w",
    "-W",
    "-r",
    file("ref.rttm", rttm(gold)),
    "-s",
    file("sys.rttm", rttm(found)),
  ]);
  const [reference, missed, inserted] = /SU \(exact\) end detection statistics.*?ALL +(\d+) +(\d+) +(\d+)/s
    .exec(stdout)
    .slice(1)
    .map(Number);
  expect(countAt(found, gold, 0.5)).toMatchObject({ missed, inserted, nist: (missed + inserted) / reference });
  expect(missed * inserted).toBeGreaterThan(0);
});

const ODD = ["say", "<b>", "then", "-->", "and", '"', "or", "{\\an8}", "&amp;", "好", "now."].map((word, i) => ({
  word,
  start: i,
  end: i + 0.9,
  speaker: "A <1>",
}));
const written = (format) => writeTranscript(segmentSpeech(ODD, { model, restore: false }), { format });

it("Praat reads every word of our TextGrid", () => {
  const script = `Read from file: "${file("odd.TextGrid", written("textgrid"))}"\nn = Get number of intervals: 2\nfor i to n\nlabel$ = Get label of interval: 2, i\nappendInfoLine: label$\nendfor\n`;
  expect(
    run("praat", ["--run", "--utf8", file("read.praat", script)])
      .stdout.split("\n")
      .filter(Boolean),
  ).toEqual(ODD.map(({ word }) => word));
});

/** Three people who talk at once, the first two of them under one name. */
const crosstalk = (channels) =>
  channels.flatMap((channel, k) =>
    timed("The tide turns. We sail at noon.", k / 10).map((word) => ({
      ...word,
      channel,
      speaker: k < 2 ? "Ann" : "Bo",
    })),
  );

it("Praat reads each speaker's tiers with the words' own times", () => {
  const grid = writeTranscript(segmentSpeech(crosstalk(["A", "B", "C"]), { model }), { format: "textgrid" });
  const script = `Read from file: "${file("three.TextGrid", grid)}"\nfor k to 3\nname$ = Get tier name: 2 * k\ni = Get interval at time: 2 * k, 0.75\nt1 = Get start time of interval: 2 * k, i\nt2 = Get end time of interval: 2 * k, i\nappendInfoLine: name$, " ", t1, " ", t2\nendfor\n`;
  expect(run("praat", ["--run", "--utf8", file("three.praat", script)]).stdout).toBe(
    "Ann channel A - words 0.5 0.9\nAnn channel B - words 0.6 1\nBo - words 0.7 1.1\n",
  );
});

it.each([[["A", "B"]], [["0", "1"]], [["ch_0", "ch_1", "ch_2"]], [["1", "1", "1"]]])(
  "NIST's validator passes our RTTM of the channels %j",
  (channels) => {
    const rttm = writeTranscript(segmentSpeech(crosstalk(channels), { model }), { format: "rttm" });
    const validate = (text) => run("sctk", ["rttmValidator", "-i", file("recording.rttm", text)]);
    expect(validate(rttm)).toMatchObject({ status: 0, stdout: expect.not.stringContaining("ERROR") });
    expect(validate(rttm.replaceAll("recording 1", "recording A")).status).not.toBe(0);
  },
);

it("md-eval matches every odd word of our RTTM", () => {
  const path = file("odd.rttm", written("rttm"));
  // It counts a word with a hyphen as two.
  expect(run("sctk", ["md-eval", "-w", "-r", path, "-s", path]).stdout).toMatch(/EVAL WORDS = +12\b/);
});

it.each([
  ["a.mp3", "44100", "2"],
  ["b.mp3", "16000", "1"],
  ["a.flac", "96000", "2"],
  ["a.opus", "48000", "2"],
  ["a.wav", "11025", "6"],
])("we decode ffmpeg's %s at %s Hz with %s channels", async (name, rate, channels) => {
  const source = file("source.wav", wav(buzz([{ start: 1, end: 4 }], 5, 16_000), 16_000));
  expect(run("ffmpeg", ["-i", source, "-ar", rate, "-ac", channels, file(name)]).status).toBe(0);
  const { duration, pitch } = await analyseAudio(readFileSync(file(name)));
  expect([duration, quantile(pitch, 0.5), pitch.findIndex((hertz) => hertz > 0) / 100]).toEqual([
    expect.closeTo(5, 1),
    expect.closeTo(140, 0),
    expect.closeTo(1, 1),
  ]);
});

describe("ffmpeg's files of a minute", () => {
  const encoded = (format, isPiped = false) => {
    const path = file(`minute.${format}`);
    const noise = [
      "-v",
      "error",
      "-y",
      "-f",
      "lavfi",
      "-i",
      "anoisesrc=d=60:r=16000:seed=1",
      "-id3v2_version",
      "0",
      "-f",
      format,
    ];
    const { stdout } = run("ffmpeg", [...noise, isPiped ? "-" : path], { encoding: "buffer" });
    return isPiped ? stdout : readFileSync(path);
  };

  it.each([
    ["wav", wavSeconds],
    ["flac", flacSeconds],
    ["mp3", mp3Seconds],
    ["opus", opusSeconds],
  ])("state their length in %s", (format, seconds) => {
    const bytes = encoded(format);
    expect(Math.abs(seconds(bytes.subarray(0, EDGE_BYTES), bytes.subarray(-EDGE_BYTES)) - 60)).toBeLessThan(1.1);
  });

  it("are read when copied out of the middle, or tagged with the name of a chunk", async () => {
    encoded("flac");
    const from = ["-v", "error", "-y", "-i", file("minute.flac"), "-ss", "50"];
    run("ffmpeg", [...from, "-c", "copy", file("part.flac")]);
    run("ffmpeg", [...from, "-ar", "8000", "-metadata", "comment=Call data from the help line", file("part.wav")]);
    for (const name of ["part.flac", "part.wav"])
      expect(Math.abs((await analyseAudio(readFileSync(file(name)), { diarize: false })).duration - 10)).toBeLessThan(
        1,
      );
  });

  it.each([
    ["flac", false, 1],
    ["flac", true, 1],
    ["mp3", false, 3000],
  ])(
    "are refused in silence as damaged %s (piped: %s), and read when only cut off",
    async (format, isPiped, length) => {
      const bytes = encoded(format, isPiped);
      const middle = bytes.length >> 1;
      expect(Math.abs((await analyseAudio(bytes.subarray(0, middle), { diarize: false })).duration - 30)).toBeLessThan(
        1,
      );
      for (let at = middle; at < middle + length; at++) bytes[at] = bytes[at] === 0 ? 1 : 0;
      const printed = vi.spyOn(console, "error");
      await expect(analyseAudio(bytes, { diarize: false })).rejects.toThrow(/audio is damaged/);
      expect(printed).not.toHaveBeenCalled();
    },
  );
});
