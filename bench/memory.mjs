// Peak memory of the command on 2 GB of text, and on a million spoken words.
import { statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { english, measured, records, scratch } from "./measure.mjs";

const INPUTS = {
  text: english().join("\n\n"),
  records: english()
    .map((text) => `${JSON.stringify({ text })}\n`)
    .join(""),
};

for (const [format, content] of Object.entries(INPUTS)) {
  process.env.INPUT = join(scratch, format);
  writeFileSync(process.env.INPUT, content);
  const copies = Math.ceil(2.2e9 / statSync(process.env.INPUT).size);
  const { seconds, peak } = measured(["split", "--from", format], `for i in $(seq ${copies}); do cat "$INPUT"; done |`);
  console.log(`2.2 GB of ${format}: ${seconds.toFixed(0)} s, ${peak} MB`);
}

const MILLION = 1e6;
const calls = records("speech/en/earnings21-kaldi.dev");
const words = [];
for (let k = 0; words.length < MILLION; k++) {
  const offset = words.at(-1)?.end ?? 0;
  for (const { word, start, end } of calls[k % calls.length].words)
    words.push({ word, start: Number((start + offset).toFixed(2)), end: Number((end + offset).toFixed(2)) });
}
words.length = MILLION;
const TRANSCRIPTS = {
  ctm: words.map(({ word, start, end }) => `call 1 ${start} ${(end - start).toFixed(2)} ${word}\n`).join(""),
  json: JSON.stringify(words),
};

for (const [format, content] of Object.entries(TRANSCRIPTS)) {
  const path = join(scratch, `million.${format}`);
  writeFileSync(path, content);
  const { seconds, peak } = measured(["split", path, "--to", "srt"]);
  console.log(`a million words from ${format} to SRT: ${seconds.toFixed(0)} s, ${peak} MB`);
}
