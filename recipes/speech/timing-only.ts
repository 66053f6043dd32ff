import { trainBoost } from "../../src/learn/boost.js";
import { trainMaxEnt } from "../../src/learn/maxent.js";
import { trainNetwork } from "../../src/learn/network/fit.js";
import { Random } from "../../src/learn/random.js";
import type { ModelData } from "../../src/model/data.js";
import { TIMING } from "../../src/speech/feature-sets.js";
import { degrade, pieces } from "../../src/train/degrade.js";
import { fingerprint } from "../../src/train/fingerprint.js";
import type { Mixture } from "./data.js";
import { recordings, roughPieces, withErrors } from "./data.js";
import type { DevSet } from "./dev.js";
import { calibratedStage, devRecordings, thresholdsOn } from "./dev.js";
import { examplesOf } from "./examples.js";

const ANY_LANGUAGE: Mixture = [
  ["speech", "en/earnings21-kaldi", 1],
  ["speech", "en/earnings22", 0.3],
  ["speech", "en/ami", 0.15],
  ["audio", "en/librispeech", 4],
  ["speech", "fr/rhapsodie", 8],
  ["speech", "pcm/naija-nsc", 2],
];

const DEV: readonly DevSet[] = [
  { name: "fr/rhapsodie" },
  { name: "pcm/naija-nsc" },
  { name: "en/librispeech", medium: "audio" },
  { name: "en/earnings21-kaldi", mostWords: 4000 },
];

/** The model for languages whose words no model knows. */
export function trainTimingOnly(): ModelData {
  const random = new Random(3);
  const train = examplesOf(roughPieces(ANY_LANGUAGE, withErrors(["uh", "um"]), random), TIMING);
  const dev = examplesOf(
    devRecordings(DEV, random).flatMap((words) => [
      words,
      ...pieces(words, random).map((piece) => degrade(piece, random)),
    ]),
    TIMING,
  );
  const classifiers = [
    trainNetwork(train, { embedding: 16, layers: [24], epochs: 4 }),
    trainMaxEnt(train),
    trainBoost(train, { rounds: 300 }),
  ];
  const stage = calibratedStage(TIMING, classifiers, dev);
  return {
    kind: "speech",
    language: "und",
    trainingHash: fingerprint(recordings(ANY_LANGUAGE)),
    stages: [stage],
    thresholds: thresholdsOn(stage, dev),
    // Times alone place commas too poorly to be worth showing.
    markThresholds: { comma: 1, question: 1 },
  };
}
