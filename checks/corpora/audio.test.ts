import { readdirSync, readFileSync } from "node:fs";
import { expect, it } from "vitest";
import { ROOT, readSplit } from "../../recipes/corpora.js";
import { analyseAudio } from "../../src/audio.js";
import { speechOutcome } from "../../src/evaluate/outcome.js";
import { loadSpeechModel } from "../../src/speech.js";
import { foldPauses } from "../../src/train/degrade.js";
import { run, scratch } from "../../test/support.js";
import { f1Of, mean, report, spokenTest } from "./scoring.js";

const file = scratch();
const paths = (split) => readSplit("audio", "en/librispeech", split).map(({ audio }) => `${ROOT}/audio/en/${audio}`);
const heard = [];
for (const path of paths("test")) heard.push(await analyseAudio(readFileSync(path)));

it("agrees with Praat on pitch", async () => {
  const script = file(
    "pitch.praat",
    `Read from file: "${file("a.wav")}"\nTo Pitch: 0.01, 75, 500\nn = Get number of frames\nfor i to n\nt = Get time from frame number: i\nf = Get value in frame: i, "Hertz"\nappendInfoLine: t, " ", f\nendfor\n`,
  );
  const gross = [];
  for (const path of paths("dev")) {
    run("ffmpeg", ["-y", "-i", path, "-ar", "16000", file("a.wav")]);
    const { pitch } = await analyseAudio(readFileSync(file("a.wav")), { diarize: false });
    for (const [time, theirs] of run("praat", ["--run", script])
      .stdout.trim()
      .split("\n")
      .map((line) => line.split(" ").map(Number))) {
      const ratio = pitch[Math.round(100 * time)] / theirs;
      if (ratio > 0) gross.push(Number(Math.abs(ratio - 1) > 0.2));
    }
  }
  expect(report(`percent of ${gross.length} voiced frames over 20% from Praat`, 100 * mean(gross))).toBeLessThan(5);
});

it("gains from audio, and wins back pauses that the times hide", async () => {
  const model = await loadSpeechModel("en");
  const f1 = (name, change, withAudio) =>
    report(
      name,
      f1Of(
        spokenTest("en/librispeech", "audio").flatMap(
          (words, k) =>
            speechOutcome("", { words: change(words), audio: withAudio ? heard[k] : undefined }, { model }).points,
        ),
      ),
    );
  const [keep, hide] = [(words) => words, (words) => foldPauses(words, Number.POSITIVE_INFINITY, 1)];
  const [plain, hidden] = [f1("times", keep, false), f1("hidden pauses", hide, false)];
  expect(f1("times and audio", keep, true)).toBeGreaterThan(Math.max(78.5, plain + 1));
  expect(f1("hidden pauses and audio", hide, true)).toBeGreaterThan((plain + hidden) / 2);
});

it("hears one reader as one speaker", () => {
  expect(
    report(
      "percent with one speaker",
      100 * mean(heard.map(({ turns }) => Number(turns.every(({ speaker }) => speaker === "S1")))),
    ),
  ).toBeGreaterThan(90);
});

it.each([
  ["spliced-librispeech", 15],
  ["ami-excerpts", 70],
])("diarizes %s", async (name, ceiling) => {
  const folder = `${ROOT}/audio/diarization/${name}`;
  const [reference, ours] = [[], []];
  for (const id of readdirSync(folder).flatMap((own) => /.*(?=\.opus$)/.exec(own) ?? [])) {
    reference.push(readFileSync(`${folder}/${id}.rttm`, "utf8"));
    const { turns } = await analyseAudio(readFileSync(`${folder}/${id}.opus`));
    ours.push(
      ...turns.map(
        ({ start, end, speaker }) => `SPEAKER ${id} 1 ${start} ${(end - start).toFixed(2)} <NA> <NA> ${speaker} <NA>\n`,
      ),
    );
  }
  const { stdout } = run("sctk", [
    "md-eval",
    "-c",
    "0.25",
    "-r",
    file("ref.rttm", reference.join("")),
    "-s",
    file("sys.rttm", ours.join("")),
  ]);
  expect(report(`${name} diarization error`, Number(/DIARIZATION ERROR = (\S+)/.exec(stdout)[1]))).toBeLessThan(
    ceiling,
  );
});
