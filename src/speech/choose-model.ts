import { primaryLanguage } from "../language/tags.js";
import { runsOf } from "../lists.js";
import { REMEDIES } from "../remedies.js";
import { identifyLanguage } from "./identify.js";
import { loadSpeechModel } from "./load.js";
import { findBareWords, readMarks } from "./marks.js";
import type { SpeechOptions } from "./segment.js";
import { sameTrack, type Word } from "./words.js";

export interface ModelChoice extends Pick<SpeechOptions, "model" | "language" | "capitals"> {
  /** What the user should be told of a poor choice. */
  readonly warning?: string;
}

const hasBareStretch = (words: readonly Word[], language: string | undefined): boolean =>
  runsOf(words, sameTrack).some((track) => findBareWords(track, readMarks(track, language)).includes(1));

/** The shipped model for some words, in the `stated` language or else in the one that they are found to be in. */
export async function chooseSpeechModel(
  words: readonly Word[],
  stated: string | undefined,
  repunctuate = false,
): Promise<ModelChoice> {
  const language = stated ?? identifyLanguage(words);
  const model = await loadSpeechModel(language ?? "und");
  const choice = { model, language, capitals: language !== undefined };
  // Where the recogniser punctuated, no model of the words is needed.
  if (model.language !== "und" || !(repunctuate || hasBareStretch(words, language))) return choice;
  const cause =
    language === undefined
      ? "the language is in doubt, so no capitals are added"
      : `no speech model knows the language "${primaryLanguage(language) || language}"`;
  const lack = words.some(({ start }) => start != null) ? "" : ", which this input lacks";
  const remedy = language === undefined ? `; ${REMEDIES.nameLanguage}` : "";
  return { ...choice, warning: `${cause}; using the timing-only model, which reads marks and times${lack}${remedy}` };
}
