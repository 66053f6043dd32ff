// The stage that adds times to what a network made of the words. It sees no word, so it serves every language.

import { readFileSync } from "node:fs";
import { trainNetwork } from "../../src/learn/network/fit.js";
import { Random } from "../../src/learn/random.js";
import { UNCALIBRATED } from "../../src/learn/regression.js";
import type { Examples } from "../../src/learn/rows.js";
import type { ModelData, StageData } from "../../src/model/data.js";
import { readModel } from "../../src/model/file.js";
import { TIME_INPUTS } from "../../src/speech/feature-sets.js";
import type { Words } from "../../src/speech/labels.js";
import { measuredPause } from "../../src/speech/words.js";
import { concatenate } from "../../src/train/examples.js";
import { recordingExamples } from "../../src/train/recordings.js";
import { blendWithPriors, loneStage } from "../../src/train/stage.js";
import { reportProgress } from "../progress.js";
import type { BodyReader } from "./body.js";
import { type Mixture, type Roughen, roughPieces } from "./data.js";
import { type DevSet, devRecordings, thresholdsOn } from "./dev.js";
import { misrecognise } from "./noise.js";

const TIMED: Mixture = [
  ["speech", "en/earnings21-kaldi", 1],
  ["speech", "en/earnings21-amazon", 0.5],
  ["speech", "en/earnings22", 1],
  ["speech", "en/ami", 0.3],
  ["audio", "en/librispeech", 3],
  ["speech", "fr/rhapsodie", 8],
  ["speech", "pcm/naija-nsc", 2],
];

/** Real captions in other languages, and English talk. */
const DEV: readonly DevSet[] = [
  ...["es", "fr", "de", "ko", "uk"].map((language) => ({ name: `${language}/recognised`, mostWords: 3000 })),
  { name: "fr/rhapsodie" },
  { name: "en/earnings21-kaldi", mostWords: 2000 },
];

const SET = { templates: TIME_INPUTS, values: [] };

/** Naija is read as English, whose words it mostly has. */
const languageOf = (corpus: string): string => corpus.split("/")[0].replace("pcm", "en");

/** The body knows English better than most languages, and has seen these calls, so more of their words are spoilt. */
const MAX_ERROR_RATE = 0.25;
/** Automatic captions time only each word's start, and not exactly. */
const CAPTIONS = { share: 0.35, mostJitter: 0.09 };
/** The speakers of videos stop in mid-sentence more than those of calls do, and editors cut their pauses out. */
const VIDEOS = { mostHesitations: 0.08, hesitationSeconds: 0.45, mostCuts: 0.6 };

function asCaptions(words: Words, random: Random): Words {
  const jitter = random.between(0, CAPTIONS.mostJitter);
  const [hesitations, cuts] = [random.between(0, VIDEOS.mostHesitations), VIDEOS.mostCuts * random.next() ** 2];
  let shift = 0;
  return words.map((word, i) => {
    const start = word.start === undefined ? undefined : word.start + shift + jitter * random.normal();
    if (random.chance(hesitations)) shift += VIDEOS.hesitationSeconds * Math.exp(0.7 * random.normal());
    else if (random.chance(cuts) && i + 1 < words.length) shift -= measuredPause(word, words[i + 1]) || 0;
    return { ...word, start, end: undefined };
  });
}

const roughen: Roughen = (piece, _, random) => {
  const noisy = misrecognise(piece, random.between(0, MAX_ERROR_RATE), ["uh"], random);
  return random.chance(CAPTIONS.share) ? asCaptions(noisy, random) : noisy;
};

export function trainTimeStage(bodyAs: BodyReader): { stage: StageData; thresholds: ModelData["thresholds"] } {
  const random = new Random(4);
  const examplesOf = (corpus: string, recordings: Iterable<Words>): Examples =>
    recordingExamples(
      Array.from(recordings, (words) => ({ words })),
      SET,
      bodyAs(languageOf(corpus)),
    );
  const train = concatenate(TIMED.map((corpus) => examplesOf(corpus[1], roughPieces([corpus], roughen, random))));
  const network = trainNetwork(
    { ...train, sideLabels: undefined },
    { embedding: 16, layers: [24], epochs: 4, residual: true, dropout: 0, idDropout: 0.02 },
    reportProgress("time stage"),
  );
  const dev = concatenate(DEV.map((set) => examplesOf(set.name, devRecordings([set], random))));
  const alone = loneStage(SET, { classifier: network, calibration: UNCALIBRATED });
  const stage = { ...blendWithPriors(alone, dev), needsTimes: true };
  return { stage, thresholds: thresholdsOn(stage, dev) };
}

/** The body's layers and the time stage, as `npm run models -- body` left them. */
export const shippedBody = (): ModelData => readModel(readFileSync("models/body.endmark"));
