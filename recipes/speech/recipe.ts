import type { MaxEntOptions } from "../../src/learn/maxent.js";
import { trainMaxEnt } from "../../src/learn/maxent.js";
import type { NetworkOptions } from "../../src/learn/network/fit.js";
import type { NetworkData } from "../../src/learn/network/network.js";
import { Random } from "../../src/learn/random.js";
import type { Examples } from "../../src/learn/rows.js";
import type { ModelData } from "../../src/model/data.js";
import { NETWORK_INPUTS, STANDARD } from "../../src/speech/feature-sets.js";
import { fingerprint } from "../../src/train/fingerprint.js";
import { tuneMarks } from "../../src/train/speech-dev.js";
import { learnSpellings } from "../../src/train/spellings.js";
import { cachedNetwork } from "../network-cache.js";
import type { Mixture, Roughen } from "./data.js";
import { recordings, roughPieces } from "./data.js";
import type { DevSet } from "./dev.js";
import { calibratedStage, devRecordings, thresholdsOn } from "./dev.js";
import { examplesOf } from "./examples.js";
import { withProsody } from "./prosody.js";

/** How one language's speech model is made: a network and a MaxEnt classifier, combined on dev. */
export interface SpeechRecipe {
  readonly language: string;
  readonly seed: number;
  readonly roughen: Roughen;
  readonly mixture: Mixture;
  readonly network: NetworkOptions;
  readonly maxEntMixture: Mixture;
  readonly maxEnt: MaxEntOptions;
  /** Sets the calibration, the combination and the thresholds. */
  readonly dev: readonly DevSet[];
  /** Sets the threshold for timed words instead, where `dev` has no real times. */
  readonly timedDev?: DevSet;
  /** Sets the threshold for words alone, whose probabilities are less certain. */
  readonly untimedDev: DevSet;
  /** Audio corpora, for a stage that reads prosody. */
  readonly prosodyCorpora?: readonly string[];
  /** The script has no capitals, so no spellings are learnt. */
  readonly caseless?: boolean;
}

const NETWORK: NetworkOptions = { rate: 0.004, embeddingRate: 0.15, minCount: 6 };
const PERCENT_A_REPORT = 5;

function networkFor({ language, mixture, roughen, network }: SpeechRecipe): Promise<NetworkData> {
  const examples = examplesOf(roughPieces(mixture, roughen, new Random(1)), { templates: NETWORK_INPUTS, values: [] });
  let due = 0;
  const onProgress = (done: number): void => {
    if (100 * done < due) return;
    console.error(`network ${language}: ${due}% of ${examples.count} rows, ${Math.round(process.uptime())} s`);
    due += PERCENT_A_REPORT;
  };
  return cachedNetwork(language, examples, { ...NETWORK, ...network }, { onProgress });
}

export async function trainSpeechModel(recipe: SpeechRecipe): Promise<ModelData> {
  const { language, mixture, timedDev, prosodyCorpora } = recipe;
  const random = new Random(recipe.seed);
  const devExamples = (sets: readonly DevSet[]): Examples => examplesOf(devRecordings(sets, random), STANDARD);
  const network = await networkFor(recipe);
  const dev = devExamples(recipe.dev);
  const maxEnt = trainMaxEnt(
    examplesOf(roughPieces(recipe.maxEntMixture, recipe.roughen, random), STANDARD),
    recipe.maxEnt,
  );
  const stage = calibratedStage(STANDARD, [network, maxEnt], dev);
  const model: ModelData = {
    kind: "speech",
    language,
    trainingHash: fingerprint(recordings(mixture)),
    stages: [stage],
    spellings: recipe.caseless ? undefined : learnSpellings(recordings(mixture)),
    thresholds: thresholdsOn(stage, timedDev ? devExamples([timedDev]) : dev),
    markThresholds: tuneMarks(stage, dev),
    untimedThreshold: thresholdsOn(stage, devExamples([recipe.untimedDev])).f1,
  };
  return prosodyCorpora ? withProsody(model, prosodyCorpora) : model;
}
