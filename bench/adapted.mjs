// The speed of a model that was adapted to 500 sentences, beside the shipped one's.
import { loadTextModel, split } from "../dist/node/index.js";
import { train } from "../dist/node/train.js";
import { english, race, records } from "./measure.mjs";

const texts = english();

for (const corpus of ["legal-us", "ewt"]) {
  const sentences = records(`text/en/${corpus}.train`).flatMap((record) => record.sentences);
  const model = loadTextModel((await train([{ sentences: sentences.slice(0, 500) }], { adapt: true })).bytes);
  const { shipped, adapted } = race({
    shipped: () => texts.map((text) => split(text, { language: "en" }).length),
    adapted: () => texts.map((text) => split(text, { language: "en", model }).length),
  });
  console.log(`adapted to ${corpus}: ${(shipped / adapted).toFixed(2)} of the shipped model's speed`);
}
