import { readFileSync } from "node:fs";
import { loadSpeechModel, readTranscript, segmentSpeech, writeTranscript } from "endmark/speech";

const { words } = readTranscript(readFileSync(new URL("tour.vosk.jsonl", import.meta.url), "utf8"));
console.log(writeTranscript(segmentSpeech(words, { model: await loadSpeechModel("en") }), { format: "srt" }));
