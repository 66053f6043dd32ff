// Trains the shipped models: `npm run models` for all of them, or `npm run models -- NAME...`.

import { choose } from "../src/errors.js";
import { inParallel } from "./in-parallel.js";
import { buildTarget, TARGETS } from "./targets.js";

const names = process.argv.slice(2);
const chosen = names.length > 0 ? names.map((name) => choose("a model", name, TARGETS)) : TARGETS;

for (const { name } of chosen.filter(({ isLanguage }) => !isLanguage)) await buildTarget(name);
await inParallel(
  import.meta.resolve("./targets.ts"),
  buildTarget,
  chosen.filter(({ isLanguage }) => isLanguage).map(({ name }) => name),
);
