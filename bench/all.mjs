// `npm run bench` runs every part, and `npm run bench -- peers process` some. Each gets a fresh process.
import { execFileSync } from "node:child_process";

const PARTS = ["peers", "linear", "adapted", "speech", "process", "memory", "learners", "pitch", "chunks", "voice"];

for (const part of process.argv.length > 2 ? process.argv.slice(2) : PARTS) {
  if (!PARTS.includes(part)) throw new Error(`no part is named ${part}; there are ${PARTS.join(", ")}`);
  console.log(`\n${part}`);
  execFileSync(process.execPath, ["--import", "tsx", `bench/${part}.mjs`], { stdio: "inherit" });
}
