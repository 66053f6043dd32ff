// Trains the shipped models: `npm run models` for all of them, or `npm run models -- NAME...`.

import { choose } from "../src/errors.js";
import { writeWhole } from "../src/files.js";
import type { ModelData } from "../src/model/data.js";
import { writeModel } from "../src/model/file.js";
import { SPEECH_RECIPES } from "./speech/languages.js";
import { trainSpeechModel } from "./speech/recipe.js";
import { trainTimingOnly } from "./speech/timing-only.js";
import { ALL_LANGUAGES, ENGLISH_ONLY, trainTextModel } from "./text/recipe.js";

const RECIPES: readonly { name: string; train: () => ModelData | Promise<ModelData> }[] = [
  { name: "text", train: () => trainTextModel(ALL_LANGUAGES) },
  { name: "text-en", train: () => trainTextModel(ENGLISH_ONLY) },
  ...SPEECH_RECIPES.map((recipe) => ({ name: `speech-${recipe.language}`, train: () => trainSpeechModel(recipe) })),
  { name: "speech-timing", train: trainTimingOnly },
];

const names = process.argv.slice(2);
for (const { name, train } of names.length > 0 ? names.map((own) => choose("a model", own, RECIPES)) : RECIPES) {
  const bytes = writeModel(await train());
  await writeWhole(`models/${name}.endmark`, [bytes]);
  console.error(`models/${name}.endmark: ${bytes.length} bytes, ${Math.round(process.uptime())} s`);
}
