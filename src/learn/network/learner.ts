import * as v from "valibot";
import { finiteFloats, finiteNumber, MAX_FEATURES, positiveNumber, someParts } from "../field-schemas.js";
import type { FieldSchemas, LearnerDefinition, Task } from "../learner.js";
import type { NetworkOptions } from "./fit.js";
import { MANY_ROWS, trainNetwork } from "./fit.js";
import type { NetworkData } from "./network.js";
import { Network } from "./network.js";
import { Allocator, allocateNetwork } from "./stack.js";

const MAX_LAYER_SIZE = 1024;
/** The kernels work on this many floats at once. */
const KERNEL_WIDTH = 8;
/** Little data is passed over more often, until about this many rows have been seen. */
const ROWS_TO_SEE = 600_000;

function optionsFor({ kind, rows, seed, host, sequenceInputs }: Task): NetworkOptions {
  const epochs = Math.max(4, Math.min(12, Math.round(ROWS_TO_SEE / rows)));
  if (kind === "text")
    return {
      seed,
      host,
      epochs,
      sequential: false,
      embedding: 32,
      layers: [32],
      maxVocabulary: 2000,
      embeddingRate: 0.05,
    };
  const shape = rows > MANY_ROWS ? { embedding: 64, layers: [64, 48] } : { embedding: 48, layers: [48] };
  return { ...shape, seed, host, epochs, inputs: sequenceInputs, dropout: 0.2, idDropout: 0.12, minCount: 4 };
}

function schema(): FieldSchemas {
  const size = v.pipe(positiveNumber(), v.multipleOf(KERNEL_WIDTH), v.maxValue(MAX_LAYER_SIZE));
  const quantised = v.object({ levels: v.instance(Int8Array), scales: finiteFloats() });
  return {
    embedding: size,
    layers: someParts(size),
    sequential: v.boolean(),
    inputs: v.pipe(v.array(v.pipe(finiteNumber(), v.integer(), v.minValue(0))), v.maxLength(MAX_FEATURES)),
    vocabulary: v.instance(Int32Array),
    boundariesOnly: v.optional(v.boolean()),
    embeddings: quantised,
    weights: quantised,
  };
}

function fits(data: NetworkData, idWidth: number): boolean {
  const { embeddings, weights, vocabulary, inputs } = data;
  return (
    inputs.every((input) => input < idWidth) &&
    embeddings.scales.length === vocabulary.length &&
    embeddings.levels.length === vocabulary.length * data.embedding &&
    weights.levels.length === allocateNetwork(data, 1, 1, new Allocator()).weightCount &&
    weights.levels.length % weights.scales.length === 0
  );
}

export const network: LearnerDefinition<NetworkData, NetworkOptions> = {
  name: "network",
  train: trainNetwork,
  optionsFor,
  load: (data) => new Network(data),
  schema,
  fits,
  hasSideTasks: true,
};
