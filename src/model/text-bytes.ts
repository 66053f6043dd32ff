import text from "../generated/endmark-models/text.js";
import { fromBase64 } from "../runtime/base64.js";

/** The shipped text model. Node's build has text-bytes-node.ts instead. */
export const textModelBytes = (): Uint8Array => fromBase64(text);
