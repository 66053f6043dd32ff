import type { NetworkData } from "./network.js";
import { dequantise, MAX_LEVEL, quantise, quantiseEvenly } from "./quantise.js";

/** A network as training leaves it, from which more training can start. */
export interface FittedNetwork extends Omit<NetworkData, "learner" | "embeddings" | "weights"> {
  readonly embeddings: Float32Array;
  /** For each embedding, the sum of its squared gradients so far, which damps further changes to it. */
  readonly squares: Float32Array;
  readonly weights: Float32Array;
}

/** How far apart the saved levels are, as shares of the typical value. Coarser ones compress better. */
export interface Coarseness {
  readonly embeddings: number;
  readonly weights: number;
}

const WEIGHT_BLOCK = 8;
/** Five bits lose nothing measurable in an embedding, and compress far better than eight. */
const EMBEDDING_LEVEL = 15;

export function toNetworkData(
  { embeddings, squares: _, weights, ...rest }: FittedNetwork,
  coarseness?: Coarseness,
): NetworkData {
  return {
    learner: "network",
    ...rest,
    embeddings: coarseness
      ? quantiseEvenly(embeddings, rest.embedding, coarseness.embeddings)
      : quantise(embeddings, rest.embedding, (largest) => largest / EMBEDDING_LEVEL),
    weights: coarseness
      ? quantiseEvenly(weights, WEIGHT_BLOCK, coarseness.weights)
      : quantise(weights, WEIGHT_BLOCK, (largest) => largest / MAX_LEVEL),
  };
}

/** A saved network's layers, with no embeddings, as the start for a new vocabulary. */
export function layersOf({ embedding, layers, sequential, inputs, weights }: NetworkData): FittedNetwork {
  const none = { vocabulary: new Int32Array(0), embeddings: new Float32Array(0), squares: new Float32Array(0) };
  return { embedding, layers, sequential, inputs, ...none, weights: dequantise(weights) };
}
