// Words a second in a batch, and the time that a live stream takes for a word.
import { createSpeechStream, loadSpeechModel, segmentSpeech } from "../dist/node/speech.js";
import { race, records } from "./measure.mjs";

const WORDS = 10_000;

const SETS = [
  ["English", "en/earnings21-kaldi", "word"],
  ["English with the recogniser's marks", "en/earnings21-amazon", "heard"],
  ["German", "de/recognised", "word"],
];

for (const [title, name, field] of SETS) {
  const model = await loadSpeechModel(name.split("/")[0]);
  const words = records(`speech/${name}.dev`)
    .flatMap((record) => record.words)
    .slice(0, WORDS)
    .map((own) => ({ word: own[field] ?? own.word, start: own.start, end: own.end }));
  const streamAll = () => {
    const stream = createSpeechStream({ model });
    for (const word of words) stream.push(word);
    stream.end();
  };
  const { batch, live } = race({ batch: () => segmentSpeech(words, { model }), live: streamAll }, 5);
  const microseconds = ((1e6 * live) / words.length).toFixed(0);
  console.log(
    `${title}: ${(words.length / batch).toFixed(0)} words/s; live, ${microseconds} µs a word, ${(live / batch).toFixed(1)}x the batch`,
  );
}
