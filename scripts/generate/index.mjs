// Writes src/generated and kernels/generated, and the generated part of docs/features.md.

import { mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { compileNetwork, scannerAsJavaScript, scannerAsWebAssembly } from "./compile.mjs";
import {
  languageFiles,
  languageProfiles,
  languageTags,
  speechEntry,
  speechLanguages,
  speechModelNames,
  speechModules,
} from "./indexes.mjs";
import { writeModelModules } from "./model-modules.mjs";
import { atomTables, hostModule, memoryModule, sizeChecks, structClasses } from "./scanner-schema.mjs";

const write = (path, source) => writeFileSync(`${path}.ts`, `${source}\n`);

/** Binary data as a module that any runtime can import. */
function embed(name, bytes) {
  write(
    `src/generated/${name}`,
    `const base64: string = "${Buffer.from(bytes).toString("base64")}";\nexport default base64;`,
  );
}

for (const folder of ["src/generated", "kernels/generated"]) {
  rmSync(folder, { recursive: true, force: true });
  mkdirSync(folder);
}

write("src/generated/scanner-memory", memoryModule());
write("src/generated/scanner-host", hostModule());
write("kernels/generated/structs", structClasses());
write("kernels/generated/size-checks", sizeChecks());

embed("scanner", await scannerAsWebAssembly());
// As TypeScript, its `a < b & c > (d)` would be read as a call with type arguments.
writeFileSync("src/generated/scanner-js.js", `${await scannerAsJavaScript()}\nexport default asmFunc;\n`);
write("src/generated/scanner-js.d", "export default function start(imports: object): unknown;");
embed("network", await compileNetwork());

write("src/generated/language-files", languageFiles());
write("src/generated/language-tags", languageTags());
write("src/generated/language-profiles", languageProfiles());

writeModelModules("src/generated/endmark-models");
for (const tag of speechLanguages) write(`src/generated/speech-${tag}`, speechEntry(tag));
write("src/generated/model-index", speechModelNames());
write("src/generated/model-modules", speechModules());

const FEATURES_PAGE = "docs/features.md";
const page = readFileSync(FEATURES_PAGE, "utf8");
const current = page.replace(
  /(<!-- Generated from [^>]* -->).*?(<!-- End of generated part\. -->)/s,
  (_, opening, closing) => [opening, atomTables(), closing].join("\n\n"),
);
if (current !== page) writeFileSync(FEATURES_PAGE, current);
