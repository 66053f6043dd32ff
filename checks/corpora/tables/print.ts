import { speechTables } from "./speech.js";
import { textTables } from "./text.js";

for (const tables of [textTables, speechTables]) process.stdout.write(`${(await tables()).join("\n\n")}\n\n`);
