import { join } from "node:path";
import { trainMaxEnt } from "../../src/learn/maxent.js";
import type { Examples } from "../../src/learn/rows.js";
import type { ModelData } from "../../src/model/data.js";
import { NORMALISED_PROSODY } from "../../src/speech/feature-sets.js";
import { withoutSpeakers } from "../../src/speech/labels.js";
import { loadRecordings, recordingExamples } from "../../src/train/recordings.js";
import { assembleStage, blendWithPriors, calibrateMember } from "../../src/train/stage.js";
import { type CorpusRecord, devSplit, ROOT, shippableTrain } from "../corpora.js";

const SET = {
  templates: ["roughPause[0]"],
  values: ["pause[0]", "relativePause[0]", "lengthening[0]", ...NORMALISED_PROSODY],
};

/**
 * Adds the stage that runs when there is audio. It learns without the first stage's log-odds, which are too good on
 * recordings that the network has seen; dev then weighs the two.
 */
export async function withProsody(model: ModelData, corpora: readonly string[]): Promise<ModelData> {
  const examplesOf = async (records: readonly CorpusRecord[]): Promise<Examples> => {
    const documents = records.map(({ words = [], audio = "" }) => ({
      words: withoutSpeakers(words),
      audio: join(ROOT, "audio", model.language, audio),
    }));
    return recordingExamples(await loadRecordings(documents, true), SET, model);
  };
  const train = await examplesOf(corpora.flatMap((name) => shippableTrain("audio", name)));
  const dev = await examplesOf(corpora.flatMap((name) => devSplit("audio", name)));
  const stage = assembleStage(SET, [calibrateMember(trainMaxEnt(train, { variance: 0.1 }), dev)], dev, "average");
  return { ...model, stages: [...model.stages, { ...blendWithPriors(stage, dev), needsAudio: true }] };
}
