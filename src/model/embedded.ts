import marks from "../generated/marks.js";
import { SPEECH_MODULES } from "../generated/model-modules.js";
import text from "../generated/text.js";
import { fromBase64 } from "../runtime/base64.js";

// The shipped models as modules, for browsers, edge runtimes and bundlers. Node's build has on-disk.ts instead.

export const textModelBytes = (): Uint8Array => fromBase64(text);

export const markModelBytes = (): Uint8Array => fromBase64(marks);

export const speechModelBytes = async (name: string): Promise<Uint8Array> =>
  fromBase64((await SPEECH_MODULES[name]()).default);
