import { badOption, EndmarkError } from "../errors.js";
import { SPEECH_MODEL_NAMES } from "../generated/model-index.js";
import { primaryLanguage } from "../language/tags.js";
import { badModel, unpack } from "../model/container.js";
import type { ModelData } from "../model/data.js";
import { readModel } from "../model/file.js";
import { fromBase64 } from "../runtime/base64.js";
import { inflate } from "../runtime/inflate.js";
import { type SpeechModel, toSpeechModel } from "./model.js";

/** For each model that an entry point has, a module with its deflated bytes in base64. */
export type SpeechModules = Readonly<Record<string, () => Promise<{ default: string }>>>;

const loaded = new Map<string, Promise<SpeechModel>>();

function open(bytes: Uint8Array | ArrayBuffer): SpeechModel {
  const data = readModel(bytes, "speech");
  try {
    return toSpeechModel(data);
  } catch (error) {
    throw error instanceof EndmarkError ? badModel(`the model needs a newer endmark: ${error.message}`) : error;
  }
}

/** What every entry point's `loadSpeechModel` does. */
export async function loadFrom(
  modules: SpeechModules,
  source: string | Uint8Array | ArrayBuffer,
): Promise<SpeechModel> {
  if (typeof source !== "string") return open(source);
  const language = primaryLanguage(source);
  const name = SPEECH_MODEL_NAMES.includes(language) ? language : "timing";
  if (!modules[name])
    throw badOption(
      `this entry point has no model for "${name}"; import loadSpeechModel from "endmark/speech/${name}"`,
    );
  const model =
    loaded.get(name) ??
    modules[name]().then((module) => toSpeechModel(unpack(inflate(fromBase64(module.default))) as ModelData));
  loaded.set(name, model);
  // A download that failed may be tried again.
  model.catch(() => loaded.delete(name));
  return model;
}
