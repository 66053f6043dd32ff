import { trainNetwork } from "../../src/learn/network/fit.js";
import { Random } from "../../src/learn/random.js";
import { UNCALIBRATED } from "../../src/learn/regression.js";
import type { ModelData, StageData } from "../../src/model/data.js";
import { Cascade } from "../../src/text/cascade.js";
import { NETWORK_FEATURES, SHAPE_FEATURES, WORD_FEATURES } from "../../src/text/feature-sets.js";
import { fingerprint } from "../../src/train/fingerprint.js";
import { foldOf, LexiconBuilder } from "../../src/train/lexicon.js";
import { maxEntStage } from "../../src/train/stage.js";
import { type Extraction, type TextDocument, textExamples } from "../../src/train/text-examples.js";
import { shippableTrain } from "../corpora.js";
import { corpusDocuments, corpusVariants, exampleVariants, type SourcedDocument } from "./documents.js";
import { abbreviations, writtenExamples } from "./written.js";

export interface TextRecipe {
  readonly language: string;
  readonly maxWords: number;
  readonly maxFeatures: number;
  /** The most embeddings for one input of the network. */
  readonly maxVocabulary: number;
  /** Whether a corpus document or written example is used. */
  readonly uses: (document: TextDocument & Partial<SourcedDocument>) => boolean;
  readonly listsAbbreviations: (language: string) => boolean;
}

/** Transcripts were cut by rule, so they teach the lexicon but give no labels. */
const CASED_TRANSCRIPTS = [
  "en/white-house-briefings",
  "en/uk-inquiries",
  "en/oral-histories",
  "en/changelog-podcasts",
  "en/earnings22-untimed",
];

/** The first stage's log-odds within which the second stage is trained, and within which it runs. */
const TRAIN_WITHIN = 5.5;
const RUN_WITHIN = 2.75;
const NETWORK_WITHIN = 1;
/** Readers forgive a missed headline sooner than a cut through an ordinary sentence. */
const CAUTION = 1.5;
const THRESHOLD = 0.5;

export function trainTextModel({
  language,
  maxWords,
  maxFeatures,
  maxVocabulary,
  uses,
  listsAbbreviations,
}: TextRecipe): ModelData {
  const random = new Random(1);
  const corpus = corpusDocuments().filter(uses);
  const examples = writtenExamples().filter(uses);
  const listed = abbreviations().filter((entry) => listsAbbreviations(entry.language));
  const major = new Set([
    ...examples.map((example) => example.language),
    ...corpus.filter(({ source }) => source.labels === "gold").map((document) => document.language),
  ]);

  const builder = new LexiconBuilder();
  builder.addAbbreviations(listed);
  for (const { id, sentences, language: own } of [...corpus, ...examples]) {
    for (const sentence of sentences) builder.addSentence(sentence, foldOf(id), major.has(own) ? 1 : 0.2);
  }
  for (const { id, sentences } of CASED_TRANSCRIPTS.flatMap((name) => shippableTrain("speech", name))) {
    for (const sentence of sentences.filter((_, i) => i % 3 === 0)) builder.addSentence(sentence, foldOf(id), 0.5);
  }
  const kernelFor = builder.heldOut(maxWords);

  const ofLanguage = <Item extends { language?: string }>(items: readonly Item[]): Map<string | undefined, Item[]> =>
    new Map(
      [...new Set(items.map((item) => item.language))].map((own) => [
        own,
        items.filter((item) => item.language === own),
      ]),
    );
  const [listedIn, examplesIn] = [ofLanguage(listed), ofLanguage(examples)];
  const documents = [
    ...corpus.flatMap((document) => [
      ...corpusVariants(document, listedIn.get(document.language) ?? [], major.has(document.language), random),
    ]),
    ...examples.flatMap((example) => [...exampleVariants(example, examplesIn.get(example.language) ?? [], random)]),
  ];

  const stages: StageData[] = [];
  const trainingHash = fingerprint(documents.map(({ sentences, language: own }) => [own, sentences]));
  const model: ModelData = {
    kind: "text",
    language,
    trainingHash,
    thresholds: { f1: THRESHOLD, nist: THRESHOLD },
    stages,
    lexicon: builder.build(maxWords),
  };
  const extract = (extraction: Omit<Extraction, "cascade">): ReturnType<typeof textExamples> => {
    const rows = textExamples(documents, {
      ...extraction,
      cascade: new Cascade(model),
      caution: CAUTION,
      kernelFor,
    });
    console.error(`stage ${stages.length + 1}: ${rows.count} gaps, ${Math.round(process.uptime())} s`);
    return rows;
  };
  stages.push(
    maxEntStage(SHAPE_FEATURES, extract({ set: SHAPE_FEATURES }), { variance: 0.6, minCount: 5, maxIterations: 50 }),
  );
  const doubtful = extract({ set: WORD_FEATURES, within: TRAIN_WITHIN });
  const network = trainNetwork(extract({ set: NETWORK_FEATURES, within: TRAIN_WITHIN }), {
    sequential: false,
    embedding: 16,
    layers: [40],
    maxVocabulary,
    minCount: 6,
    epochs: 4,
    idDropout: 0.04,
    dropout: 0.05,
    embeddingRate: 0.05,
    rate: 0.003,
  });
  stages.push({
    ...maxEntStage(WORD_FEATURES, doubtful, { residual: true, variance: 0.12, maxFeatures, maxIterations: 45 }),
    within: RUN_WITHIN,
  });
  // Where the linear model is still unsure, its log-odds are averaged with the network's.
  const members = [{ classifier: network, calibration: { slope: 0.5, intercept: 0 } }];
  stages.push({
    ...NETWORK_FEATURES,
    members,
    combination: { rule: "average", parameters: [] },
    calibration: UNCALIBRATED,
    carry: 0.5,
    within: NETWORK_WITHIN,
  });
  return model;
}

export const ALL_LANGUAGES: TextRecipe = {
  language: "und",
  maxWords: 180_000,
  maxFeatures: 100_000,
  maxVocabulary: 3000,
  uses: () => true,
  listsAbbreviations: () => true,
};

/** Small enough for a web page. A little of other languages lets it still cut at their terminals. */
export const ENGLISH_ONLY: TextRecipe = {
  language: "en",
  maxWords: 16_000,
  maxFeatures: 14_000,
  maxVocabulary: 200,
  uses: ({ language, source }) => language === "en" || (!source && /^(zh|ja|hi|ar|ru)$/.test(language ?? "")),
  listsAbbreviations: (language) => language === "en",
};
