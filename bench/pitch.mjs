// An hour of audio: pitch and energy beside Debian's Praat, and the command's peak memory.

import { createReadStream, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { analyseAudio } from "../dist/node/audio.js";
import { ROOT } from "../recipes/corpora.ts";
import { measured, race, records, run, scratch } from "./measure.mjs";

const [list, wav, mp3, script, transcript] = ["list", "hour.wav", "hour.mp3", "pitch.praat", "hour.json"].map((name) =>
  join(scratch, name),
);
writeFileSync(
  list,
  records("audio/en/librispeech.train")
    .map(({ audio }) => `file '${resolve(ROOT, "audio/en", audio)}'\n`)
    .join(""),
);
run("ffmpeg", ["-v", "error", "-f", "concat", "-safe", "0", "-i", list, "-t", "3600", "-ar", "16000", wav]);
run("ffmpeg", ["-v", "error", "-i", wav, "-ar", "44100", "-ac", "2", "-compression_level", "9", mp3]);

writeFileSync(script, `Read from file: "${wav}"\nTo Pitch: 0.01, 75, 500\n`);
const { praat } = race({ praat: () => run("praat", ["--run", script]) }, 1);
const start = performance.now();
await analyseAudio(createReadStream(wav), { diarize: false });
console.log(
  `pitch and energy: ${((performance.now() - start) / 1000).toFixed(1)} s; Praat's pitch: ${praat.toFixed(1)} s`,
);

writeFileSync(
  transcript,
  JSON.stringify(Array.from({ length: 10_000 }, (_, i) => ({ word: "word", start: 0.35 * i, end: 0.35 * i + 0.3 }))),
);
const { seconds, peak } = measured(["split", transcript, "--audio", mp3]);
console.log(`the command with a stereo 44.1 kHz MP3, diarization included: ${seconds.toFixed(0)} s, ${peak} MB`);
