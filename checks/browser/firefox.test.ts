import { checkFiles } from "./files.js";
import { checkLayout } from "./layout.js";
import { checkResults } from "./results.js";
import { visit } from "./visit.js";

const visitor = await visit("Firefox");
for (const check of [checkResults, checkFiles, checkLayout]) check(visitor);
