import type { Examples } from "../../src/learn/rows.js";
import type { FeatureSet } from "../../src/model/data.js";
import { gatherEvidence, SpeechFeatures } from "../../src/speech/features.js";
import type { LabelledWord } from "../../src/speech/labels.js";
import { CURRENT_READING } from "../../src/speech/units.js";
import { concatenate } from "../../src/train/examples.js";
import { speechExamples } from "../../src/train/speech-examples.js";

export function examplesOf(recordings: Iterable<readonly LabelledWord[]>, set: FeatureSet): Examples {
  const features = new SpeechFeatures(set);
  return concatenate(
    Array.from(recordings, (words) => speechExamples(words, gatherEvidence(words, false, CURRENT_READING), features)),
  );
}
