// Trains the shipped models: `npm run models` for all of them, or `npm run models -- NAME...`.
import { writeWhole } from "../src/files.js";
import type { ModelData } from "../src/model/data.js";
import { writeModel } from "../src/model/file.js";
import { trainEnglish, trainMandarin, trainTimingOnly } from "./speech/recipe.js";
import { ALL_LANGUAGES, ENGLISH_ONLY, trainTextModel } from "./text/recipe.js";

const RECIPES: Record<string, () => ModelData | Promise<ModelData>> = {
  text: () => trainTextModel(ALL_LANGUAGES),
  "text-en": () => trainTextModel(ENGLISH_ONLY),
  "speech-en": trainEnglish,
  "speech-zh": trainMandarin,
  "speech-timing": trainTimingOnly,
};

const names = process.argv.length > 2 ? process.argv.slice(2) : Object.keys(RECIPES);
const unknown = names.find((name) => !(name in RECIPES));
if (unknown) throw new Error(`no recipe is named ${unknown}; there are ${Object.keys(RECIPES).join(", ")}`);
for (const name of names) {
  const bytes = writeModel(await RECIPES[name]());
  await writeWhole(`models/${name}.endmark`, [bytes]);
  console.error(`models/${name}.endmark: ${bytes.length} bytes, ${Math.round(process.uptime())} s`);
}
