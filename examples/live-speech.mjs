// Pushes words as a recogniser would emit them.
import { readFileSync } from "node:fs";
import { createSpeechStream, loadSpeechModel, readTranscript } from "endmark/speech";

const stream = createSpeechStream({ model: await loadSpeechModel("en") });
const show = ({ start, text }) => console.log(start, text);
for (const word of readTranscript(readFileSync(new URL("tour.vosk.jsonl", import.meta.url), "utf8")).words)
  stream.push(word).forEach(show);
stream.end().forEach(show);
