// Peak memory of the command on 2 GB of input.
import { statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { english, measured, scratch } from "./measure.mjs";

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
