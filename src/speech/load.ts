import { EndmarkError } from "../errors.js";
import { SPEECH_MODEL_NAMES } from "../generated/model-index.js";
import { primaryLanguage } from "../language/tags.js";
import { badModel, unpack } from "../model/container.js";
import type { ModelData } from "../model/data.js";
import { speechModelBytes } from "../model/embedded.js";
import { readModel } from "../model/file.js";
import { type SpeechModel, toSpeechModel } from "./model.js";

const loaded = new Map<string, Promise<SpeechModel>>();

/**
 * Loads the shipped model for a BCP 47 tag, or opens a model file's bytes. A language without a model of its own gets
 * one that uses times alone.
 */
export async function loadSpeechModel(source: string | Uint8Array | ArrayBuffer = "en"): Promise<SpeechModel> {
  if (typeof source !== "string") {
    const data = readModel(source, "speech");
    try {
      return toSpeechModel(data);
    } catch (error) {
      throw error instanceof EndmarkError ? badModel(`the model needs a newer endmark: ${error.message}`) : error;
    }
  }
  const language = primaryLanguage(source);
  const name = SPEECH_MODEL_NAMES.includes(language) ? language : "timing";
  const model = loaded.get(name) ?? speechModelBytes(name).then((bytes) => toSpeechModel(unpack(bytes) as ModelData));
  loaded.set(name, model);
  return model;
}
