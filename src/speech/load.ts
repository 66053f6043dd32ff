import { EndmarkError } from "../errors.js";
import { badModel, unpack } from "../model/container.js";
import type { ModelData } from "../model/data.js";
import { speechModelBytes } from "../model/embedded.js";
import { readModel } from "../model/file.js";
import { primaryLanguage } from "../text/options.js";
import { type SpeechModel, toSpeechModel } from "./model.js";

const loaded = new Map<string, Promise<SpeechModel>>();

/**
 * Loads the shipped model for a BCP 47 tag, or opens a model file's bytes. English and Mandarin have models of their
 * own; every other language gets one that uses times alone.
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
  const name = language === "en" || language === "zh" ? language : "timing";
  const model = loaded.get(name) ?? speechModelBytes(name).then((bytes) => toSpeechModel(unpack(bytes) as ModelData));
  loaded.set(name, model);
  return model;
}
