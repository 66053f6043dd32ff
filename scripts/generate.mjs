// Writes src/generated: the compiled kernels and the shipped models, as modules that any runtime can import.
import { mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { basename } from "node:path";
import asc from "assemblyscript/asc";
import binaryen from "assemblyscript/binaryen";

function embed(name, bytes) {
  const base64 = Buffer.from(bytes).toString("base64");
  writeFileSync(`src/generated/${name}.ts`, `const base64: string = "${base64}";\nexport default base64;\n`);
}

async function compile(source, ...flags) {
  let binary;
  const common = [
    "-O3",
    "--converge",
    "--importMemory",
    "--noExportMemory",
    "--runtime",
    "stub",
    "--noAssert",
    "-o",
    "binary",
  ];
  const writeFile = (_, bytes) => {
    binary = bytes;
  };
  const { error, stderr } = await asc.main([source, ...common, ...flags], { writeFile });
  if (error) throw new Error(stderr.toString());
  return binary;
}

mkdirSync("src/generated", { recursive: true });
embed("kernels", await compile("kernels/network.ts", "--enable", "simd"));

// With no feature beyond the first release of WebAssembly, the scanner also translates to plain JavaScript.
const scanner = await compile("kernels/scanner/index.ts", "--disable", "bulk-memory,nontrapping-f2i,sign-extension");
embed("scanner", scanner);
const lowered = binaryen.readBinary(scanner);
lowered.runPasses(["alignment-lowering"]);
const translation = lowered.emitAsmjs();
const factory = translation.slice(translation.indexOf("function asmFunc"), translation.indexOf("\nvar memasmFunc"));
writeFileSync(
  "src/generated/scanner-js.ts",
  `// @ts-nocheck\n${factory}\nexport default asmFunc as (imports: object) => unknown;\n`,
);

for (const file of readdirSync("models").filter((name) => name.endsWith(".endmark"))) {
  embed(basename(file, ".endmark"), readFileSync(`models/${file}`));
}
