import { Random } from "../../src/learn/random.js";
import type { Examples } from "../../src/learn/rows.js";
import type { FeatureSet, ModelData, StageData } from "../../src/model/data.js";
import { Cascade } from "../../src/text/cascade.js";
import { SHAPE_FEATURES, WIDE_FEATURES, WORD_FEATURES } from "../../src/text/feature-sets.js";
import { fingerprint } from "../../src/train/fingerprint.js";
import { foldOf, LexiconBuilder } from "../../src/train/lexicon.js";
import { maxEntStage } from "../../src/train/stage.js";
import { type TextDocument, textExamples } from "../../src/train/text-examples.js";
import { blankModel } from "../../src/train/train-model.js";
import {
  corpusDocuments,
  corpusVariants,
  exampleVariants,
  proseVariants,
  type SourcedDocument,
  type TrainingDocument,
} from "./documents.js";
import { narrowedGate } from "./gate.js";
import { proseDocuments, trustedSentences } from "./prose.js";
import { weigh } from "./weights.js";
import { abbreviations, writtenExamples } from "./written.js";

export interface TextRecipe {
  readonly language: string;
  readonly maxWords: number;
  readonly maxFeatures: number;
  /** Whether a corpus document or written example is used. */
  readonly uses: (document: TextDocument & Partial<SourcedDocument>) => boolean;
  /** Whether a language's prose and abbreviations are. */
  readonly knows: (language: string) => boolean;
}

/** The first stage's log-odds within which the second stage is trained, and within which it runs. */
const TRAIN_WITHIN = 4.75;
const RUN_WITHIN = 3.25;

function byLanguage<Item extends { language?: string }>(items: readonly Item[]): (language?: string) => Item[] {
  const languages = [...new Set(items.map((item) => item.language))];
  const groups = new Map(languages.map((own) => [own, items.filter((item) => item.language === own)]));
  return (language) => groups.get(language) ?? [];
}

export function trainTextModel({ language, maxWords, maxFeatures, uses, knows }: TextRecipe): ModelData {
  const random = new Random(1);
  const corpus = corpusDocuments().filter(uses);
  const examples = writtenExamples().filter(uses);
  const prose = proseDocuments(knows);
  const listed = abbreviations().filter((entry) => knows(entry.language));
  const major = new Set([
    ...examples.map((example) => example.language),
    ...corpus.filter(({ source }) => source.labels === "gold").map((document) => document.language),
  ]);

  const builder = new LexiconBuilder();
  builder.addAbbreviations(listed);
  for (const { id, sentences, language: own } of [...corpus, ...examples]) {
    for (const sentence of sentences) builder.addSentence(sentence, foldOf(id), major.has(own) ? 1 : 0.2);
  }
  for (const { id, sentences, language: own } of prose) {
    // Half of the other languages' prose shows the words that the lexicon has room for.
    if (own !== "en" && !random.chance(0.5)) continue;
    for (const sentence of trustedSentences(sentences))
      builder.addSentence(sentence, foldOf(id), own === "en" ? 1 : 0.25);
  }

  const [listedIn, examplesIn] = [byLanguage(listed), byLanguage(examples)];
  const documents: TrainingDocument[] = [
    ...corpus.flatMap((document) => [
      ...corpusVariants(document, listedIn(document.language), major.has(document.language), random),
    ]),
    ...examples.flatMap((example) => [...exampleVariants(example, examplesIn(example.language), random)]),
    ...prose.flatMap((document) => [...proseVariants(document, listedIn(document.language), random)]),
  ];
  const model: ModelData = {
    ...blankModel("text", language),
    trainingHash: fingerprint(documents.map(({ sentences, language: own }) => [own, sentences])),
    lexicon: builder.build(maxWords),
  };
  const kernelFor = builder.heldOut(model, maxWords);
  const extract = (stages: StageData[], set: FeatureSet, within?: number): Examples => {
    const rows = textExamples(documents, { set, within, cascade: new Cascade({ ...model, stages }), weigh, kernelFor });
    console.error(`stage ${stages.length + 1}: ${rows.count} gaps, ${Math.round(process.uptime())} s`);
    return rows;
  };
  const first = maxEntStage(SHAPE_FEATURES, extract([], SHAPE_FEATURES), {
    variance: 0.6,
    minCount: 5,
    maxIterations: 50,
  });
  const set = { templates: [...WORD_FEATURES.templates, ...WIDE_FEATURES.templates], values: [] };
  const options = { residual: true, variance: 0.18, maxFeatures, maxIterations: 45 };
  const second = { ...maxEntStage(set, extract([first], set, TRAIN_WITHIN), options), within: RUN_WITHIN };
  const trained = { ...model, stages: [first, second] };
  return { ...trained, gate: narrowedGate(trained, documents, kernelFor) };
}

export const ALL_LANGUAGES: TextRecipe = {
  language: "und",
  maxWords: 220_000,
  maxFeatures: 150_000,
  uses: () => true,
  knows: () => true,
};

/** Small enough for a web page. A little of other languages lets it still cut at their terminals. */
export const ENGLISH_ONLY: TextRecipe = {
  language: "en",
  maxWords: 22_000,
  maxFeatures: 24_000,
  uses: ({ language, source }) => language === "en" || (!source && /^(zh|ja|hi|ar|ru)$/.test(language ?? "")),
  knows: (language) => language === "en",
};
