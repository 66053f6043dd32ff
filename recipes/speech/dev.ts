import { tuneThresholds } from "../../src/evaluate/metrics.js";
import type { ClassifierData } from "../../src/learn/learners.js";
import { sigmoid } from "../../src/learn/math.js";
import type { Random } from "../../src/learn/random.js";
import type { Examples } from "../../src/learn/rows.js";
import type { FeatureSet, ModelData, StageData } from "../../src/model/data.js";
import type { Words } from "../../src/speech/labels.js";
import { withoutSpeakers } from "../../src/speech/labels.js";
import { withoutContext } from "../../src/train/examples.js";
import { assembleStage, calibrateMember, stageLogOdds } from "../../src/train/stage.js";
import type { Medium } from "../corpora.js";
import { devSplit } from "../corpora.js";
import { proseWordsOf, wordsOf } from "./data.js";
import { inventTimes } from "./noise.js";

/** The dev split of a corpus. */
export interface DevSet {
  readonly name: string;
  /** Default "speech". */
  readonly medium?: Medium;
  /** Each recording is cut to this length. */
  readonly mostWords?: number;
  /** Gives untimed words the times of an invented speaker. */
  readonly inventsTimes?: boolean;
}

/** Dev recordings without their speakers, as most users' transcripts are. */
export function devRecordings(sets: readonly DevSet[], random: Random): Words[] {
  return sets.flatMap(({ name, medium = "speech", mostWords, inventsTimes }) =>
    devSplit(medium, name)
      .map((record) => withoutSpeakers((medium === "prose" ? proseWordsOf : wordsOf)(record).slice(0, mostWords)))
      .map((words) => (inventsTimes ? inventTimes(words, random) : words)),
  );
}

export function calibratedStage(set: FeatureSet, classifiers: readonly ClassifierData[], dev: Examples): StageData {
  const members = classifiers.map((classifier) => calibrateMember(classifier, dev));
  return assembleStage(set, members, dev);
}

export function thresholdsOn(stage: StageData, dev: Examples): ModelData["thresholds"] {
  return tuneThresholds(withoutContext(stageLogOdds(stage, dev), dev).map(sigmoid), withoutContext(dev.labels, dev));
}
