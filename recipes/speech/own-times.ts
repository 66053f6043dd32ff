// English has real times to learn from, and Mandarin invented ones, so their networks read words and times together.

import type { MaxEntOptions } from "../../src/learn/maxent.js";
import { trainMaxEnt } from "../../src/learn/maxent.js";
import type { NetworkOptions } from "../../src/learn/network/fit.js";
import { toNetworkData } from "../../src/learn/network/fitted.js";
import type { NetworkData } from "../../src/learn/network/network.js";
import { Random } from "../../src/learn/random.js";
import type { Examples } from "../../src/learn/rows.js";
import type { FeatureSet, ModelData, StageData } from "../../src/model/data.js";
import { NETWORK_INPUTS, STANDARD, WORD_INPUTS } from "../../src/speech/feature-sets.js";
import { fingerprint } from "../../src/train/fingerprint.js";
import { recordingExamples } from "../../src/train/recordings.js";
import { tuneMarks } from "../../src/train/speech-dev.js";
import { learnSpellings } from "../../src/train/spellings.js";
import { blendWithPriors } from "../../src/train/stage.js";
import { cachedNetwork } from "../network-cache.js";
import { reportProgress } from "../progress.js";
import { type Mixture, recordings, roughPieces } from "./data.js";
import { calibratedStage, type DevSet, devRecordings, thresholdsOn } from "./dev.js";
import { examplesOf } from "./examples.js";
import { withProsody } from "./prosody.js";
import type { SpeechRecipe } from "./recipe.js";

/** A first stage of a network that starts from nothing and a MaxEnt classifier, which the tuned body then joins. */
export interface OwnTimes {
  readonly seed: number;
  readonly network: NetworkOptions;
  readonly maxEntMixture: Mixture;
  readonly maxEnt: MaxEntOptions;
  /** Sets the threshold for timed words, where the recipe's dev has no real times. */
  readonly timedDev?: readonly DevSet[];
  /** Sets the threshold for words alone, whose probabilities are less certain. */
  readonly untimedDev: DevSet;
  /** Audio corpora, for a stage that reads prosody. */
  readonly prosodyCorpora?: readonly string[];
  /** The script has no capitals, so no spellings are learnt. */
  readonly caseless?: boolean;
}

export const OWN_TIME_INPUTS = [...WORD_INPUTS, "pause[0]", "duration[0]", "lengthening[0]", "style[0]+turn[0]"];

const NETWORK: NetworkOptions = { rate: 0.004, embeddingRate: 0.15, minCount: 6 };

async function firstStage({ language, mixture, roughen, dev }: SpeechRecipe, own: OwnTimes): Promise<StageData> {
  const rows = examplesOf(roughPieces(mixture(), roughen, new Random(1)), { templates: NETWORK_INPUTS, values: [] });
  const onProgress = reportProgress(`${language}, first stage`);
  const network = toNetworkData(await cachedNetwork(language, rows, { ...NETWORK, ...own.network }, { onProgress }));
  const random = new Random(own.seed);
  const devRows = examplesOf(devRecordings(dev(), random), STANDARD);
  const maxEnt = trainMaxEnt(examplesOf(roughPieces(own.maxEntMixture, roughen, random), STANDARD), own.maxEnt);
  return calibratedStage(STANDARD, [network, maxEnt], devRows);
}

export async function trainWithOwnTimes(
  recipe: SpeechRecipe,
  own: OwnTimes,
  tuned: { set: FeatureSet; network: NetworkData },
): Promise<ModelData> {
  const { language, mixture } = recipe;
  const first: ModelData = {
    kind: "speech",
    language,
    trainingHash: fingerprint(recordings(mixture())),
    stages: [await firstStage(recipe, own)],
    spellings: own.caseless ? undefined : learnSpellings(recordings(mixture()), language),
    thresholds: { f1: 0.5, nist: 0.5 },
  };
  const random = new Random(own.seed);
  const devExamples = (sets: readonly DevSet[]): Examples =>
    recordingExamples(
      devRecordings(sets, random).map((words) => ({ words })),
      tuned.set,
      first,
    );
  const dev = devExamples(recipe.dev());
  const second = blendWithPriors(calibratedStage(tuned.set, [tuned.network], dev), dev);
  const model: ModelData = {
    ...first,
    stages: [...first.stages, second],
    thresholds: thresholdsOn(second, own.timedDev ? devExamples(own.timedDev) : dev),
    markThresholds: tuneMarks(second, dev),
    untimedThreshold: thresholdsOn(second, devExamples([own.untimedDev])).f1,
  };
  return own.prosodyCorpora ? withProsody(model, own.prosodyCorpora) : model;
}
