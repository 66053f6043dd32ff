// Whole processes: start-up, a transcript, and records on two threads.
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { CLI, english, node, race, records, scratch } from "./measure.mjs";

// Reading a bundle of certificates slows every start of Node, which would flatter the ratios.
delete process.env.NODE_EXTRA_CA_CERTS;

const hour = join(scratch, "hour.json");
const words = records("speech/en/earnings21-kaldi.dev")
  .flatMap((record) => record.words)
  .slice(0, 10_000);
writeFileSync(hour, JSON.stringify({ result: words.map(({ word, start, end }) => ({ word, start, end })) }));

const times = race(
  {
    bare: () => node("-e", "0"),
    "import and split one line": () =>
      node("--input-type=module", "-e", 'import { split } from "endmark"; split("It is late. Go home.")'),
    "the command on 10,000 words": () => node(CLI, "split", hour),
  },
  21,
);
for (const [name, seconds] of Object.entries(times).slice(1))
  console.log(`${name}: ${(seconds * 1000).toFixed(0)} ms, ${(seconds / times.bare).toFixed(1)}x node -e 0`);

const batch = join(scratch, "records.jsonl");
writeFileSync(
  batch,
  english()
    .map((text, id) => `${JSON.stringify({ id, text })}\n`)
    .join("")
    .repeat(40),
);
const jobs = (count) => () => node(CLI, "split", "--from", "records", "--jobs", count, batch, "--output", "/dev/null");
const { one, two } = race({ one: jobs("1"), two: jobs("2") }, 3);
console.log(`records: ${one.toFixed(1)} s with one job, ${two.toFixed(1)} s with two, ${(one / two).toFixed(2)}x`);
