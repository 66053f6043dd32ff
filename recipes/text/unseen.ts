// Trains the text model without some languages, to measure what they lose: tsx recipes/text/unseen.ts OUTPUT LANG...
import { writeWhole } from "../../src/files.js";
import { writeModel } from "../../src/model/file.js";
import { ALL_LANGUAGES, trainTextModel } from "./recipe.js";

const [output, ...unseen] = process.argv.slice(2);
const isSeen = (language = ""): boolean => !unseen.includes(language);
const model = trainTextModel({
  ...ALL_LANGUAGES,
  uses: ({ language }) => isSeen(language),
  knows: isSeen,
});
await writeWhole(output, [writeModel(model)]);
