import asc from "assemblyscript/asc";
import binaryen from "assemblyscript/binaryen";
import { REGIONS } from "../../src/text/kernel/schema.ts";

const FLAGS = "-O3 --converge --importMemory --noExportMemory --runtime stub --noAssert -o binary".split(" ");

/** `host` may replace how the compiler reads files. */
async function compile(source, flags, host = {}) {
  let binary;
  const writeFile = (_, bytes) => {
    binary = bytes;
  };
  const { error, stderr } = await asc.main([source, ...FLAGS, ...flags], { ...host, writeFile });
  if (error) throw new Error(stderr.toString());
  return binary;
}

export const compileNetwork = () => compile("kernels/network/index.ts", ["--enable", "simd"]);

export async function compileScanner(host, features = ["--enable", "simd"]) {
  const module = binaryen.readBinary(await compile("kernels/scanner/index.ts", features, host));
  const { bytes } = REGIONS.find(({ name }) => name === "STATIC_DATA");
  for (const [, address, data] of module.emitText().matchAll(/\(data \S+ \(i32\.const (\d+)\) "(.*)"\)/g)) {
    if (Number(address) + data.replace(/\\[\da-f]{2}|\\./g, ".").length > bytes)
      throw new Error(
        `the scanner's constants outgrow their ${bytes} bytes; enlarge STATIC_DATA in src/text/kernel/schema.ts`,
      );
  }
  return module;
}

/** V8 in Node 20 inlines no call in WebAssembly, and the scanner makes dozens for each gap. */
const MOST_INLINED_INSTRUCTIONS = 400;

export async function scannerAsWebAssembly() {
  const module = await compileScanner();
  module.setFeatures(binaryen.Features.SIMD128 | binaryen.Features.SignExt | binaryen.Features.NontrappingFPToInt);
  binaryen.setOptimizeLevel(3);
  binaryen.setShrinkLevel(0);
  binaryen.setAlwaysInlineMaxSize(MOST_INLINED_INSTRUCTIONS);
  module.optimize();
  return module.emitBinary();
}

/** With no feature beyond the first release of WebAssembly, the scanner translates to plain JavaScript. */
const FIRST_RELEASE = ["--disable", "bulk-memory,nontrapping-f2i,sign-extension"];

/** The source of a function `asmFunc`, which takes the module's imports and returns its exports. */
export async function scannerAsJavaScript() {
  const module = await compileScanner({}, FIRST_RELEASE);
  module.runPasses(["alignment-lowering"]);
  const translation = module.emitAsmjs();
  return translation.slice(translation.indexOf("function asmFunc"), translation.indexOf("\nvar memasmFunc"));
}
