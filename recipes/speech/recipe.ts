// How every language's speech model is made from its row in languages.ts.

import { countAt } from "../../src/evaluate/metrics.js";
import { range } from "../../src/learn/columns.js";
import { hashText, sigmoid } from "../../src/learn/math.js";
import type { NetworkOptions } from "../../src/learn/network/fit.js";
import { type Coarseness, toNetworkData } from "../../src/learn/network/fitted.js";
import type { NetworkData } from "../../src/learn/network/network.js";
import { Random } from "../../src/learn/random.js";
import type { FeatureSet, ModelData } from "../../src/model/data.js";
import { WORD_INPUTS } from "../../src/speech/feature-sets.js";
import { CURRENT_READING } from "../../src/speech/units.js";
import { withoutContext } from "../../src/train/examples.js";
import { fingerprint } from "../../src/train/fingerprint.js";
import { tuneMarks } from "../../src/train/speech-dev.js";
import { learnSpellings } from "../../src/train/spellings.js";
import { stageLogOdds } from "../../src/train/stage.js";
import { cachedNetwork } from "../network-cache.js";
import { reportProgress } from "../progress.js";
import { bodyFor } from "./body.js";
import { type Mixture, type Roughen, recordings } from "./data.js";
import { calibratedStage, type DevSet, devRecordings, thresholdsOn } from "./dev.js";
import { examplesOf } from "./examples.js";
import { OWN_TIME_INPUTS, type OwnTimes, trainWithOwnTimes } from "./own-times.js";
import { shippedBody } from "./time-stage.js";
import { chooseVocabulary, networkRows, withRegisterIds } from "./word-rows.js";

/** The mixtures are functions, since most are drawn from the corpora's index. */
export interface SpeechRecipe {
  readonly language: string;
  readonly roughen: Roughen;
  /** What the shared body learns of the language. */
  readonly bodyMixture: () => Mixture;
  /** What the body is then tuned on, to become the language's own network. */
  readonly mixture: () => Mixture;
  /** Sets the calibration and the thresholds. */
  readonly dev: () => readonly DevSet[];
  readonly tuning?: NetworkOptions;
  /** For a language whose networks learn times beside its words. The others take the shared stage that reads times. */
  readonly ownTimes?: OwnTimes;
}

const TUNING: NetworkOptions = {
  epochs: 1,
  sequenceLength: 64,
  batch: 16,
  // The layers learnt from far more than one language has, so they move little.
  rate: 0.0002,
  embeddingRate: 0.15,
  dropout: 0.15,
  idDropout: 0.1,
};

// Together these keep a language under 1 MB gzipped.
const EMBEDDINGS = 20_500;
const COARSENESS: Coarseness = { embeddings: 0.5, weights: 1 / 6 };
const SPELLINGS = 6000;

/** Lower thresholds can give a better F1, but a reader minds a false mark more than a missing one. */
const LEAST_THRESHOLDS = { comma: 0.25, question: 0.4 };

async function tunedNetwork(recipe: SpeechRecipe, { templates }: FeatureSet): Promise<NetworkData> {
  const { language, mixture, roughen, tuning } = recipe;
  const rows = networkRows(mixture(), templates, roughen, new Random(hashText(language) + 1));
  const vocabulary = chooseVocabulary(rows, templates, EMBEDDINGS);
  const options = { ...TUNING, ...tuning, vocabulary: withRegisterIds(vocabulary, rows), start: bodyFor(language) };
  const onProgress = reportProgress(`${language}, ${rows.count} rows`);
  const fitted = await cachedNetwork(`${language}-tuned`, rows, options, { onProgress });
  // The registers' column and their embeddings come last, and are left behind.
  const embeddings = fitted.embeddings.subarray(0, vocabulary.length * fitted.embedding);
  return toNetworkData({ ...fitted, inputs: range(templates.length), vocabulary, embeddings }, COARSENESS);
}

export async function trainSpeechModel(recipe: SpeechRecipe): Promise<ModelData> {
  const { language, mixture, ownTimes } = recipe;
  const set = { templates: ownTimes ? OWN_TIME_INPUTS : WORD_INPUTS, values: [] };
  const network = await tunedNetwork(recipe, set);
  if (ownTimes) return trainWithOwnTimes(recipe, ownTimes, { set, network });
  const dev = examplesOf(devRecordings(recipe.dev(), new Random(1)), set);
  const stage = calibratedStage(set, [network], dev);
  const marks = tuneMarks(stage, dev);
  const body = shippedBody();
  const probabilities = withoutContext(stageLogOdds(stage, dev), dev).map(sigmoid);
  const { f1 } = countAt(probabilities, withoutContext(dev.labels, dev), thresholdsOn(stage, dev).f1);
  return {
    kind: "speech",
    language,
    ...CURRENT_READING,
    trainingHash: fingerprint(recordings(mixture())),
    stages: [stage, ...body.stages.slice(1)],
    spellings: learnSpellings(recordings(mixture()), language, SPELLINGS),
    thresholds: body.thresholds,
    // For calibrated probabilities the best threshold is half the best F1, which a small dev set tells more surely.
    untimedThreshold: Math.round(50 * (f1 ?? 0)) / 100,
    markThresholds: marks && {
      comma: Math.max(LEAST_THRESHOLDS.comma, marks.comma),
      question: Math.max(LEAST_THRESHOLDS.question, marks.question),
    },
  };
}
