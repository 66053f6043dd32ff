import { readFileSync } from "node:fs";
import { trainMaxEnt } from "../learn/maxent.js";
import { trainNetwork } from "../learn/network/fit.js";
import { layersOf } from "../learn/network/fitted.js";
import type { NetworkData } from "../learn/network/network.js";
import { Random } from "../learn/random.js";
import { unpack } from "../model/container.js";
import type { FeatureSet, ModelData } from "../model/data.js";
import type { Recording } from "../speech/labels.js";
import { pieces } from "./degrade.js";
import { withoutContext } from "./examples.js";
import type { TrainingPlan } from "./plan.js";
import { recordingExamples } from "./recordings.js";
import { tuneMarks } from "./speech-dev.js";
import { learnSpellings } from "./spellings.js";
import { checkBothClasses } from "./split-data.js";
import { assembleStage, calibrateMember } from "./stage.js";
import type { Fitted } from "./text.js";

/** Only training needs the shared body, so it is no module. The same path leads to it from src/train and dist/node. */
const BODY_FILE = "../../models/body.endmark";

/** What MaxEnt reads besides the network's inputs, since it does not see the neighbouring rows. */
const CONTEXT = ["form[-1]", "form[1]", "form[2]", "form[-1]+form[0]", "form[1]+form[2]", "ending2[1]", "ending3[1]"];

/** Little data is passed over more often, until about this many rows have been seen. */
const ROWS_TO_SEE = 500_000;
const EPOCHS = { least: 3, most: 8 };
/** The layers know sentences already, so they move slowly, while the new embeddings move fast. */
const TUNING = { rate: 0.0005, embeddingRate: 0.15, dropout: 0.2, idDropout: 0.15, minCount: 2, maxVocabulary: 12_000 };

/**
 * A model for a language that has none: the shared body's layers under new embeddings, beside a MaxEnt classifier, and
 * then the shared stage that reads times.
 */
export function fitFromBody(
  blank: ModelData,
  { seed, host, report }: TrainingPlan,
  trainData: readonly Recording[],
  devData: readonly Recording[],
): Fitted {
  const [bodyStage, timeStage] = (unpack(readFileSync(new URL(BODY_FILE, import.meta.url))) as ModelData).stages;
  const start = layersOf(bodyStage.members[0].classifier as NetworkData);
  const set: FeatureSet = { templates: [...bodyStage.templates, ...CONTEXT], values: [] };
  const random = new Random(seed);
  const inPieces = trainData.flatMap(({ words }) => pieces(words, random).map((piece) => ({ words: piece })));
  const [train, dev] = [inPieces, devData].map((recordings) => recordingExamples(recordings, set, blank));
  checkBothClasses(withoutContext(train.labels, train), "training");
  const epochs = Math.max(EPOCHS.least, Math.min(EPOCHS.most, Math.round(ROWS_TO_SEE / train.count)));
  const classifiers = [
    trainNetwork(train, { ...TUNING, start, inputs: start.inputs, epochs, seed, host }, report("network")),
    trainMaxEnt(train, { minCount: 2 }, report("maxent")),
  ];
  const wordStage = assembleStage(
    set,
    classifiers.map((classifier) => calibrateMember(classifier, dev)),
    dev,
  );
  const model = {
    ...blank,
    stages: [wordStage, timeStage],
    markThresholds: tuneMarks(wordStage, dev),
    spellings: learnSpellings(
      trainData.map(({ words }) => words),
      blank.language,
    ),
  };
  return { model, dev, devLogOdds: recordingExamples(devData, set, model).priors as Float32Array };
}
