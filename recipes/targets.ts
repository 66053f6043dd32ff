import { choose } from "../src/errors.js";
import { writeWhole } from "../src/files.js";
import type { ModelData } from "../src/model/data.js";
import { writeModel } from "../src/model/file.js";
import { languageProfiles } from "./language-profiles.js";
import { bodyModel, trainBody } from "./speech/body.js";
import { SPEECH_RECIPES } from "./speech/languages.js";
import { trainMarkModel } from "./speech/mark-recipe.js";
import { trainSpeechModel } from "./speech/recipe.js";
import { trainTimingOnly } from "./speech/timing-only.js";
import { ALL_LANGUAGES, ENGLISH_ONLY, trainTextModel } from "./text/recipe.js";

interface Target {
  readonly name: string;
  /** Its file in models/. */
  readonly file: string;
  readonly content: () => Promise<Uint8Array | string>;
  /** The languages depend on the body and not on each other, so they are trained side by side. */
  readonly isLanguage?: boolean;
}

const model = (name: string, train: () => ModelData | Promise<ModelData>): Target => ({
  name,
  file: `${name}.endmark`,
  content: async () => writeModel(await train()),
});

/** In an order in which each finds what it needs. */
export const TARGETS: readonly Target[] = [
  model("text", () => trainTextModel(ALL_LANGUAGES)),
  model("text-en", () => trainTextModel(ENGLISH_ONLY)),
  {
    name: "languages",
    file: "languages.json",
    content: async () => `${JSON.stringify(languageProfiles(), null, 2)}\n`,
  },
  model("speech-timing", trainTimingOnly),
  model("body", () => trainBody().then(bodyModel)),
  model("marks", trainMarkModel),
  ...SPEECH_RECIPES.map((recipe) => ({
    ...model(`speech-${recipe.language}`, () => trainSpeechModel(recipe)),
    isLanguage: true,
  })),
];

export async function buildTarget(name: string): Promise<void> {
  const { file, content } = choose("a model", name, TARGETS);
  await writeWhole(`models/${file}`, [await content()]);
  console.error(`models/${file}: written after ${Math.round(process.uptime())} s`);
}
