import { resolve } from "node:path";
import type { Metrics } from "../evaluate/metrics.js";
import type { CorpusDocument } from "../formats/corpora/document.js";
import type { Examples } from "../learn/rows.js";
import { estimateNgrams } from "../lm/kneser-ney.js";
import { NgramModel } from "../lm/ngrams.js";
import type { FeatureSet, TaggerData } from "../model/data.js";
import { SPEECH_FEATURE_SETS } from "../speech/feature-sets.js";
import { withoutSpeakers } from "../speech/labels.js";
import { TEXT_FEATURE_SETS } from "../text/feature-sets.js";
import { sentenceCountOf, wordCountOf } from "../train/corpus-file.js";
import { eventTokens, Lattices } from "../train/hidden-events.js";
import { featureSetNamed, type TrainingPlan } from "../train/plan.js";
import { readCorpusFiles } from "../train/read-corpus-files.js";
import { loadRecordings, recordingExamples, usesAudio, usesTags } from "../train/recordings.js";
import { checkEnough, holdOut, type Kind, kindOf, spokenWords } from "../train/split-data.js";
import { taggerFrom } from "../train/tagging.js";
import { prepareText } from "../train/text.js";
import { unscoredEnds } from "../train/text-examples.js";
import { blankModel } from "../train/train-model.js";
import { PAPER_FEATURES, tokenExamples } from "./paper-tokens.js";
import type { Experiment, FeatureChoice } from "./recipe.js";
import { shippedOnSpeech, shippedOnText } from "./shipped.js";

/** Dev, or one test set, under one feature set. */
export interface Part {
  readonly name: string;
  readonly examples: Examples;
  /** Decisions that need no classifier: blank lines, and boundaries at gaps that are never scored. */
  readonly unscored: readonly { found: boolean; gold: boolean }[];
  readonly lattices?: Lattices;
}

export interface Prepared {
  readonly set: FeatureSet;
  readonly train: Examples;
  /** Dev comes first. */
  readonly parts: readonly Part[];
}

export interface PartSize {
  readonly name: string;
  readonly documents: number;
  readonly sentences: number;
  readonly words: number;
}

export interface ExperimentData {
  readonly kind: Kind;
  /** Of the training data, dev and each test set. */
  readonly sizes: readonly PartSize[];
  /** The shipped model's scores on dev and each test set. */
  readonly shipped: readonly Metrics[];
  /** Extracts one feature set. */
  prepare(choice: FeatureChoice): Prepared;
}

const sizeOf = (name: string, documents: readonly CorpusDocument[]): PartSize => ({
  name,
  documents: documents.length,
  sentences: sentenceCountOf({ documents }),
  words: wordCountOf({ documents }),
});

/** Reads an experiment's corpora. */
export async function loadData(
  experiment: Experiment,
  folder: string,
  seed: number,
  report: TrainingPlan["report"],
  onNotice: (message: string) => void,
): Promise<ExperimentData> {
  const { language, fineTags, tags } = experiment;
  const read = (paths: readonly string[]): Promise<CorpusDocument[]> =>
    readCorpusFiles(
      paths.map((path) => resolve(folder, path)),
      { language, fineTags, onNotice },
    );
  const all = await read(experiment.train);
  const kind = experiment.kind ?? kindOf(all);
  checkEnough(all, kind);
  const { train, dev } = experiment.dev ? { train: all, dev: await read(experiment.dev) } : holdOut(all, seed);
  const names = ["dev", ...Object.keys(experiment.test)];
  const held = [dev, ...(await Promise.all(Object.values(experiment.test).map(read)))];
  for (const [k, documents] of held.entries()) checkEnough(documents, kind, 2, names[k]);
  const sizes = [sizeOf("train", train), ...held.map((documents, k) => sizeOf(names[k], documents))];

  const setOf = ({ name, templates, values }: FeatureChoice): FeatureSet =>
    templates || values
      ? { templates: templates ?? [], values: values ?? [] }
      : featureSetNamed(name, kind === "text" ? TEXT_FEATURE_SETS : SPEECH_FEATURE_SETS);
  const sets = experiment.features
    .filter(({ name }) => kind === "speech" || !Object.hasOwn(PAPER_FEATURES, name))
    .map(setOf);
  const goldTags = tags === "gold" && kind === "speech";
  let tagger: TaggerData | undefined;
  if (sets.some(usesTags) && !goldTags) tagger = taggerFrom(Array.isArray(tags) ? await read(tags) : train, seed);
  const modelFor = (set: FeatureSet): ReturnType<typeof blankModel> => ({
    ...blankModel(kind),
    tagger: usesTags(set) ? tagger : undefined,
  });

  if (kind === "text") {
    const prepare = (choice: FeatureChoice): Prepared => {
      if (Object.hasOwn(PAPER_FEATURES, choice.name)) {
        const extract = (documents: readonly CorpusDocument[]): Examples =>
          tokenExamples(documents, PAPER_FEATURES[choice.name]);
        return {
          set: { templates: [], values: [] },
          train: extract(train),
          parts: held.map((documents, k) => ({ name: names[k], examples: extract(documents), unscored: [] })),
        };
      }
      const set = setOf(choice);
      const { model, train: examples, extract } = prepareText(modelFor(set), train, set);
      const unscoredIn = unscoredEnds(model);
      const parts = held.map((documents, k) => ({
        name: names[k],
        examples: extract(documents),
        unscored: documents.flatMap(({ sentences = [] }) => unscoredIn(sentences)),
      }));
      return { set, train: examples, parts };
    };
    return { kind, sizes, shipped: held.map(shippedOnText), prepare };
  }

  const anonymous = (document: CorpusDocument): CorpusDocument => ({
    ...document,
    words: withoutSpeakers(spokenWords(document)),
  });
  const [trainData, ...heldData] = await Promise.all(
    [train, ...held].map((documents) =>
      loadRecordings(experiment.speakers ? documents : documents.map(anonymous), sets.some(usesAudio), report("audio")),
    ),
  );
  const text = [...train, ...(await read(experiment.languageModelData ?? []))];
  const ngrams = experiment.languageModel
    ? new NgramModel(
        estimateNgrams(
          text.map((document) => eventTokens(spokenWords(document))),
          { maxNgrams: 2_000_000 },
        ),
      )
    : undefined;
  const lattices = heldData.map(
    (recordings) =>
      ngrams &&
      new Lattices(
        ngrams,
        recordings.map(({ words }) => words),
      ),
  );
  const prepare = (choice: FeatureChoice): Prepared => {
    const set = setOf(choice);
    const extract = (recordings: typeof trainData): Examples =>
      recordingExamples(
        usesAudio(set) ? recordings : recordings.map(({ words }) => ({ words })),
        set,
        modelFor(set),
        goldTags,
      );
    return {
      set,
      train: extract(trainData),
      parts: heldData.map((recordings, k) => ({
        name: names[k],
        examples: extract(recordings),
        unscored: [],
        lattices: lattices[k],
      })),
    };
  };
  const shipped = await Promise.all(held.map((documents, k) => shippedOnSpeech(documents, heldData[k])));
  return { kind, sizes, shipped, prepare };
}
