import { createRequire } from "node:module";
import { fromBase64 } from "../runtime/base64.js";

const QUOTE = '"'.charCodeAt(0);

/** The string in the model's module, or undefined if this code has been bundled and the module is not beside it. */
function readModule(): string | undefined {
  try {
    // Importing node:fs as a module would load its promise and stream halves too.
    const { readFileSync } = createRequire(import.meta.url)("node:fs") as typeof import("node:fs");
    const source = readFileSync(new URL("../endmark-models/text.js", import.meta.url));
    return source.toString("latin1", source.indexOf(QUOTE) + 1, source.lastIndexOf(QUOTE));
  } catch {
    return undefined;
  }
}

/**
 * Node reads the module as bytes, since parsing it would add half of Node's own start-up time. A bundler follows the
 * `require`, which Node never reaches.
 */
export const textModelBytes = (): Uint8Array =>
  fromBase64(readModule() ?? require("../generated/endmark-models/text.js").default);
