import text from "../generated/text.js";
import { fromBase64 } from "../runtime/base64.js";

// The shipped models as modules, for browsers, edge runtimes and bundlers. Node's build has on-disk.ts instead.

const SPEECH = {
  en: () => import("../generated/speech-en.js"),
  zh: () => import("../generated/speech-zh.js"),
  timing: () => import("../generated/speech-timing.js"),
};

export const textModelBytes = (): Uint8Array => fromBase64(text);

export const speechModelBytes = async (name: keyof typeof SPEECH): Promise<Uint8Array> =>
  fromBase64((await SPEECH[name]()).default);
