import { SPEECH_MODULES } from "../generated/model-modules.js";
import { loadFrom } from "./loader.js";
import type { SpeechModel } from "./model.js";

/**
 * Loads the shipped model for a BCP 47 tag, or opens a model file's bytes. A language without a model of its own gets
 * one that uses times alone.
 */
export function loadSpeechModel(source: string | Uint8Array | ArrayBuffer = "en"): Promise<SpeechModel> {
  return loadFrom(SPEECH_MODULES, source);
}
