// The one copy of each shipped model in the package: a module, which every runtime can import and every bundler follow.
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { constants, deflateRawSync } from "node:zlib";
import { modelNames } from "./indexes.mjs";

/**
 * Base64 hides from gzip that a network's weights are mostly small numbers, so speech models are deflated first.
 * They repeat few strings, and Huffman codes alone are the fastest to write and to read.
 */
const packed = (name, bytes) =>
  name.startsWith("speech-") ? deflateRawSync(bytes, { strategy: constants.Z_HUFFMAN_ONLY }) : bytes;

export function writeModelModules(folder) {
  mkdirSync(folder);
  for (const name of modelNames) {
    const base64 = packed(name, readFileSync(`models/${name}.endmark`)).toString("base64");
    writeFileSync(`${folder}/${name}.js`, `export default "${base64}";\n`);
    writeFileSync(`${folder}/${name}.d.ts`, "declare const base64: string;\nexport default base64;\n");
  }
}
