import { tuneThresholds } from "../../src/evaluate/metrics.js";
import type { ClassifierData } from "../../src/learn/learners.js";
import { learnerNamed } from "../../src/learn/learners.js";
import { sigmoid } from "../../src/learn/math.js";
import { trainMaxEnt } from "../../src/learn/maxent.js";
import type { NetworkOptions } from "../../src/learn/network/fit.js";
import { Random } from "../../src/learn/random.js";
import type { Examples } from "../../src/learn/rows.js";
import type { FeatureSet, ModelData, StageData } from "../../src/model/data.js";
import { STANDARD, TIMING } from "../../src/speech/feature-sets.js";
import { type Words, withoutSpeakers } from "../../src/speech/labels.js";
import { degrade, pieces } from "../../src/train/degrade.js";
import { withoutContext } from "../../src/train/examples.js";
import { fingerprint } from "../../src/train/fingerprint.js";
import { tuneMarks } from "../../src/train/speech-dev.js";
import { learnSpellings } from "../../src/train/spellings.js";
import { assembleStage, calibrateMember, stageLogOdds } from "../../src/train/stage.js";
import { type Medium, readSplit } from "../corpora.js";
import {
  ANY_LANGUAGE,
  ENGLISH_TIMED,
  ENGLISH_UNTIMED,
  MANDARIN,
  type Mixture,
  recordings,
  roughPieces,
  wordsOf,
} from "./data.js";
import { cachedNetwork, examplesOf } from "./network.js";
import { inventTimes } from "./noise.js";
import { withProsody } from "./prosody.js";

/** Dev recordings without their speakers, as most users' transcripts are, cut to `most` words each. */
function devRecordings(medium: Medium, name: string, most = Number.POSITIVE_INFINITY): Words[] {
  return readSplit(medium, name, "dev").map((record) => withoutSpeakers(wordsOf(record).slice(0, most)));
}

function calibratedStage(set: FeatureSet, classifiers: readonly ClassifierData[], dev: Examples): StageData {
  const members = classifiers.map((classifier) => calibrateMember(classifier, dev));
  return assembleStage(set, members, dev);
}

function thresholdsOn(stage: StageData, dev: Examples): ModelData["thresholds"] {
  return tuneThresholds(withoutContext(stageLogOdds(stage, dev), dev).map(sigmoid), withoutContext(dev.labels, dev));
}

function finish(model: Omit<ModelData, "kind" | "thresholds">, dev: Examples): ModelData {
  return {
    kind: "speech",
    ...model,
    thresholds: thresholdsOn(model.stages[0], dev),
    markThresholds: tuneMarks(model.stages[0], dev),
  };
}

/** Words alone give less certain probabilities, and F1 is then best at a lower threshold. */
function withUntimedThreshold(model: ModelData, name: string): ModelData {
  const dev = examplesOf(devRecordings("speech", name, 100_000), model.stages[0]);
  return { ...model, untimedThreshold: thresholdsOn(model.stages[0], dev).f1 };
}

const NETWORK: NetworkOptions = { rate: 0.004, embeddingRate: 0.15, minCount: 6 };

export function trainEnglish(): Promise<ModelData> {
  const mixture = [...ENGLISH_TIMED, ...ENGLISH_UNTIMED];
  const network = cachedNetwork("en", mixture, {
    ...NETWORK,
    embedding: 80,
    layers: [96, 64],
    epochs: 4,
    dropout: 0.15,
    idDropout: 0.07,
  });
  // MaxEnt gains nothing from further copies of a corpus, and little from more untimed text.
  const lighter: Mixture = [
    ...ENGLISH_TIMED.map(([medium, name]) => [medium, name, 1] as const),
    ...ENGLISH_UNTIMED.map(([medium, name, copies]) => [medium, name, copies / 5] as const),
  ];
  const maxEnt = trainMaxEnt(examplesOf(roughPieces(lighter, new Random(5)), STANDARD), {
    variance: 0.2,
    minCount: 4,
    maxFeatures: 100_000,
    maxIterations: 35,
  });
  const dev = examplesOf(
    [
      ...["en/earnings21-kaldi", "en/earnings21-google", "en/earnings22"].flatMap((name) =>
        devRecordings("speech", name),
      ),
      ...devRecordings("speech", "en/ami", 300),
      ...devRecordings("audio", "en/librispeech"),
      ...["en/audrey-tang", "en/changelog-podcasts", "en/oral-histories", "en/rev16-podcasts"].flatMap((name) =>
        devRecordings("speech", name, 4000),
      ),
    ],
    STANDARD,
  );
  const stages = [calibratedStage(STANDARD, [network, maxEnt], dev)];
  const model = finish(
    {
      language: "en",
      trainingHash: fingerprint(recordings(mixture)),
      stages,
      spellings: learnSpellings(recordings(mixture)),
    },
    dev,
  );
  return withProsody(withUntimedThreshold(model, "en/iwslt2011-ref"));
}

export function trainMandarin(): ModelData {
  const random = new Random(2);
  const network = cachedNetwork("zh", MANDARIN, {
    ...NETWORK,
    embedding: 64,
    layers: [112, 80],
    epochs: 3,
    dropout: 0.2,
    idDropout: 0.12,
  });
  const lighter: Mixture = MANDARIN.map(([medium, name, copies]) => [medium, name, copies / 2]);
  const untimed = devRecordings("speech", "zh/audrey-tang");
  const dev = examplesOf([...untimed, ...untimed.map((words) => inventTimes(words.slice(0, 1500), random))], STANDARD);
  const maxEnt = trainMaxEnt(examplesOf(roughPieces(lighter, random), STANDARD), {
    variance: 0.15,
    minCount: 3,
    maxFeatures: 80_000,
    maxIterations: 35,
  });
  const stages = [calibratedStage(STANDARD, [network, maxEnt], dev)];
  const model = finish({ language: "zh", trainingHash: fingerprint(recordings(MANDARIN)), stages }, dev);
  // The only real Mandarin times set the threshold for timed words.
  const thresholds = thresholdsOn(stages[0], examplesOf(devRecordings("speech", "zh/little-prince"), STANDARD));
  return withUntimedThreshold({ ...model, thresholds }, "zh/audrey-tang");
}

export function trainTimingOnly(): ModelData {
  const random = new Random(3);
  const train = examplesOf(roughPieces(ANY_LANGUAGE, random), TIMING);
  const held = [
    ...devRecordings("speech", "fr/rhapsodie"),
    ...devRecordings("speech", "pcm/naija-nsc"),
    ...devRecordings("audio", "en/librispeech"),
    ...devRecordings("speech", "en/earnings21-kaldi", 4000),
  ];
  const dev = examplesOf(
    held.flatMap((words) => [words, ...pieces(words, random).map((piece) => degrade(piece, random))]),
    TIMING,
  );
  const classifiers = (["network", "maxent", "boost"] as const).map((learner) =>
    learnerNamed(learner).train(train, { embedding: 16, layers: [24], epochs: 4, rounds: 300 }),
  );
  const model = finish(
    {
      language: "und",
      trainingHash: fingerprint(recordings(ANY_LANGUAGE)),
      stages: [calibratedStage(TIMING, classifiers, dev)],
    },
    dev,
  );
  // Times alone place commas too poorly to be worth showing.
  return { ...model, markThresholds: { comma: 1, question: 1 } };
}
