// The speed of a model that was adapted to 500 sentences, beside the shipped one's.
import { loadTextModel, split } from "../dist/node/index.js";
import { train } from "../dist/node/train.js";
import { inParts } from "../src/train/split-data.ts";
import { english, race, records } from "./measure.mjs";

const SENTENCES = 500;
const texts = english();

const documentsOf = (corpus) => records(`text/en/${corpus}.train`).map(({ sentences }) => ({ sentences }));
/** About 500 sentences, in passages from all over a corpus. */
function sampleOf(documents) {
  const step = Math.round(documents.reduce((sum, { sentences }) => sum + sentences.length, 0) / SENTENCES);
  return inParts(documents).filter((_, k) => k % step === 0);
}

const SAMPLES = {
  "legal-us": sampleOf(documentsOf("legal-us")),
  ewt: sampleOf(documentsOf("ewt")),
  // These end often at a plain space before a small letter, so the model has to score every word.
  "ewt's first 500, with lists of links": [
    {
      sentences: documentsOf("ewt")
        .flatMap(({ sentences }) => sentences)
        .slice(0, SENTENCES),
    },
  ],
};

for (const [corpus, sample] of Object.entries(SAMPLES)) {
  const model = loadTextModel((await train(sample, { adapt: true })).bytes);
  const { shipped, adapted } = race({
    shipped: () => texts.map((text) => split(text, { language: "en" }).length),
    adapted: () => texts.map((text) => split(text, { language: "en", model }).length),
  });
  console.log(`adapted to ${corpus}: ${(shipped / adapted).toFixed(2)} of the shipped model's speed`);
}
