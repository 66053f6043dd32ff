import { mix, sigmoid } from "../math.js";
import { TrainableStack } from "./backward.js";
import { OUTPUTS, type Shape } from "./stack.js";

/** All that goes into and out of the work on one part of a batch. It is plain data, so another thread can take it. */
export interface Shard extends Shape {
  readonly steps: number;
  readonly lanes: number;
  readonly dropout: number;
  readonly weights: Float32Array;
  readonly embeddings: Float32Array;
  /** For each position and input, the embedding to add, or -1. */
  readonly entries: Int32Array;
  /** For each position and output, its label, and how much that counts. */
  readonly labels: Float32Array;
  readonly importance: Float32Array;
  /** For each position, log-odds that are added to the network's own. */
  readonly priors: Float32Array;
  /** One number, which chooses the units that are dropped. */
  readonly maskSeed: Int32Array;
  readonly weightGradient: Float32Array;
  readonly inputGradient: Float32Array;
}

/** Zeroes the same units for the same seed, so one call serves the activations and another their gradient. */
function dropUnits(floats: Float32Array, from: number, count: number, share: number, seed: number): void {
  const limit = Math.round(share * 256);
  const factors = new Float32Array(256).fill(256 / (256 - limit), limit);
  for (let k = 0; k < count; k += 4) {
    const draws = mix(seed + k);
    for (let byte = 0; byte < 4; byte++) floats[from + k + byte] *= factors[(draws >>> (8 * byte)) & 255];
  }
}

function embed({ embeddings, embedding, entries, steps, lanes }: Shard, floats: Float32Array, inputs: number): void {
  const perPosition = entries.length / (steps * lanes);
  floats.fill(0, inputs, inputs + steps * lanes * embedding);
  for (let at = 0; at < entries.length; at++) {
    if (entries[at] < 0) continue;
    const to = inputs + Math.floor(at / perPosition) * embedding;
    for (let k = 0, from = entries[at] * embedding; k < embedding; k++) floats[to + k] += embeddings[from + k];
  }
}

/** Replaces the outputs with the gradient of their log loss. */
function writeErrors({ labels, importance, priors }: Shard, floats: Float32Array, outputs: number): void {
  for (let position = 0; position < priors.length; position++) floats[outputs + position * OUTPUTS] += priors[position];
  for (let at = 0; at < labels.length; at++)
    floats[outputs + at] = importance[at] === 0 ? 0 : importance[at] * (sigmoid(floats[outputs + at]) - labels[at]);
}

export const stackFor = (shard: Shard): TrainableStack => new TrainableStack(shard, shard.steps, shard.lanes);

/** Fills in the shard's two gradients. */
export function computeGradients(shard: Shard, stack: TrainableStack): void {
  const { floats, offsets, gradient } = stack;
  const { dropout, maskSeed, inputGradient } = shard;
  floats.set(shard.weights);
  floats.fill(0, gradient, gradient + offsets.weightCount);
  embed(shard, floats, offsets.inputs);
  dropUnits(floats, offsets.inputs, inputGradient.length, dropout, maskSeed[0]);
  stack.forward();
  writeErrors(shard, floats, offsets.outputs);
  const inputs = stack.backward();
  dropUnits(floats, inputs, inputGradient.length, dropout, maskSeed[0]);
  inputGradient.set(floats.subarray(inputs, inputs + inputGradient.length));
  shard.weightGradient.set(floats.subarray(gradient, gradient + offsets.weightCount));
}
