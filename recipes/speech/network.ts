import { existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { deserialize, serialize } from "node:v8";
import { type NetworkOptions, trainNetwork } from "../../src/learn/network/fit.js";
import type { NetworkData } from "../../src/learn/network/network.js";
import { Random } from "../../src/learn/random.js";
import type { Examples } from "../../src/learn/rows.js";
import type { FeatureSet } from "../../src/model/data.js";
import { NETWORK_INPUTS } from "../../src/speech/feature-sets.js";
import { gatherEvidence, SpeechFeatures } from "../../src/speech/features.js";
import type { LabelledWord } from "../../src/speech/labels.js";
import { concatenate } from "../../src/train/examples.js";
import { speechExamples } from "../../src/train/speech-examples.js";
import { type Mixture, roughPieces } from "./data.js";

export function examplesOf(recordings: Iterable<readonly LabelledWord[]>, set: FeatureSet): Examples {
  const features = new SpeechFeatures(set);
  return concatenate(Array.from(recordings, (words) => speechExamples(words, gatherEvidence(words), features)));
}

/** Networks take most of a recipe's time, so each is kept in .cache. Delete the file to train it afresh. */
export function cachedNetwork(name: string, mixture: Mixture, options: NetworkOptions): NetworkData {
  const path = `.cache/network-${name}.bin`;
  if (!existsSync(path)) {
    const examples = examplesOf(roughPieces(mixture, new Random(1)), { templates: NETWORK_INPUTS, values: [] });
    let shown = -1;
    const network = trainNetwork(examples, options, (done) => {
      if (Math.floor(done * 20) > shown)
        console.error(`network ${name}: ${++shown * 5}% of ${examples.count} rows, ${Math.round(process.uptime())} s`);
    });
    mkdirSync(".cache", { recursive: true });
    writeFileSync(path, serialize(network));
  }
  return deserialize(readFileSync(path));
}
