// The shared body: one network that learns all languages at once, with embeddings of their own for each.

import { existsSync, mkdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { deserialize, serialize } from "node:v8";
import { writeWhole } from "../../src/files.js";
import { range } from "../../src/learn/columns.js";
import { hashText } from "../../src/learn/math.js";
import { fitNetwork, type NetworkOptions } from "../../src/learn/network/fit.js";
import { type FittedNetwork, toNetworkData } from "../../src/learn/network/fitted.js";
import type { NetworkData } from "../../src/learn/network/network.js";
import { Random } from "../../src/learn/random.js";
import { UNCALIBRATED } from "../../src/learn/regression.js";
import type { Examples } from "../../src/learn/rows.js";
import type { ModelData } from "../../src/model/data.js";
import { WORD_INPUTS } from "../../src/speech/feature-sets.js";
import { CheckpointFolder, digestOf } from "../../src/train/checkpoints.js";
import { concatenate } from "../../src/train/examples.js";
import { startHelper } from "../../src/train/helper.js";
import { loneStage } from "../../src/train/stage.js";
import { blankModel } from "../../src/train/train-model.js";
import { inParallel } from "../in-parallel.js";
import { CACHE } from "../network-cache.js";
import { reportProgress } from "../progress.js";
import { recipeFor, SPEECH_RECIPES } from "./languages.js";
import { trainTimeStage } from "./time-stage.js";
import { chooseVocabulary, networkRows, withRegisterIds } from "./word-rows.js";

const BODY: NetworkOptions = {
  embedding: 64,
  layers: [128, 128],
  epochs: 2.5,
  sequenceLength: 64,
  batch: 32,
  rate: 0.003,
  embeddingRate: 0.15,
  dropout: 0.15,
  idDropout: 0.1,
};

/** Somewhat more than a language ships, so that most of what it ships has been trained here. */
const IDS_A_LANGUAGE = 28_000;

const PATH = join(CACHE, "body.bin");

/** Makes a language's ids its own, so that "die" in German and in English are two. Done twice, it undoes itself. */
function forLanguage(ids: Int32Array, language: string): Int32Array {
  const mask = hashText(language);
  return ids.map((id) => id ^ mask);
}

export function bodyRows(language: string): { rows: Examples; vocabulary: Int32Array } {
  const { bodyMixture, roughen } = recipeFor(language);
  const rows = networkRows(bodyMixture(), WORD_INPUTS, roughen, new Random(hashText(language)));
  const vocabulary = withRegisterIds(chooseVocabulary(rows, WORD_INPUTS, IDS_A_LANGUAGE), rows);
  console.error(`body: ${rows.count} rows of ${language}`);
  return { rows: { ...rows, ids: forLanguage(rows.ids, language) }, vocabulary: forLanguage(vocabulary, language) };
}

/** Trains the body and keeps it, at full precision, for the languages' recipes. */
export async function trainBody(): Promise<void> {
  const parts = await inParallel(
    import.meta.url,
    bodyRows,
    SPEECH_RECIPES.map(({ language }) => language),
  );
  const vocabulary = Int32Array.from(parts.flatMap((part) => [...part.vocabulary]));
  const rows = concatenate(parts.splice(0).map((part) => part.rows));
  const checkpoints = new CheckpointFolder(CACHE);
  const host = { startHelper, checkpointsFor: checkpoints.checkpointsFor };
  const body = fitNetwork(rows, { ...BODY, vocabulary, host }, reportProgress("body"));
  mkdirSync(CACHE, { recursive: true });
  await writeWhole(PATH, [serialize(body)]);
  checkpoints.clear();
}

function readBody(): FittedNetwork {
  if (!existsSync(PATH)) throw new Error(`${PATH} is missing; run \`npm run models -- body\` first`);
  return deserialize(readFileSync(PATH));
}

/** The trained body, as the start of one language's network. */
export function bodyFor(language: string): FittedNetwork {
  const body = readBody();
  return { ...body, vocabulary: forLanguage(body.vocabulary, language) };
}

/** The trained body as a speech model for a language, before any tuning. */
export type BodyReader = (language: string) => ModelData;

function asModel(network: NetworkData, language: string): ModelData {
  const member = { classifier: { ...network, inputs: range(WORD_INPUTS.length) }, calibration: UNCALIBRATED };
  return { ...blankModel("speech", language), stages: [loneStage({ templates: WORD_INPUTS, values: [] }, member)] };
}

export function bodyReader(): BodyReader {
  const network = toNetworkData(readBody());
  return (language) => asModel({ ...network, vocabulary: forLanguage(network.vocabulary, language) }, language);
}

/** Fine enough that tuning starts where the body left off. */
const COARSENESS = { embeddings: 1, weights: 1 / 16 };

/** What ships of the body, for new languages: its layers without embeddings, and the time stage. */
export function bodyModel(): ModelData {
  const body = readBody();
  const layers = { ...body, vocabulary: new Int32Array(0), embeddings: new Float32Array(0) };
  const model = asModel(toNetworkData(layers, COARSENESS), "und");
  const { stage, thresholds } = trainTimeStage(bodyReader());
  return { ...model, trainingHash: digestOf([body]), stages: [...model.stages, stage], thresholds };
}
