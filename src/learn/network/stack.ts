import type { Backend } from "./backends.js";

export interface Shape {
  /** Width of an embedding. This and every layer's size are multiples of 8. */
  readonly embedding: number;
  /** Size of each bidirectional GRU layer, in each direction. */
  readonly layers: readonly number[];
}

/** Outputs a position: the boundary, the side tasks, and padding to the kernels' width. */
export const OUTPUTS = 8;
export const BYTES = 4;

/** Hands out consecutive stretches of a backend's memory, as float offsets. */
export class Allocator {
  used = 0;

  take(count: number): number {
    this.used += count;
    return this.used - count;
  }
}

export interface Direction {
  readonly inputWeights: number;
  readonly stateWeights: number;
  readonly bias: number;
  readonly gates: number;
  readonly recurrent: number;
}

export interface Layer {
  readonly inputSize: number;
  readonly size: number;
  readonly directions: readonly Direction[];
  /** Both directions' states at each step, with a step of zeros at either end. */
  readonly states: number;
}

/** Where the weights and activations lie. The weights come first, in the order in which they are saved. */
export interface Offsets {
  readonly layers: readonly Layer[];
  readonly top: number;
  readonly outputWeights: number;
  readonly outputBias: number;
  readonly weightCount: number;
  readonly inputs: number;
  readonly outputs: number;
}

export function allocateNetwork(
  { embedding, layers: sizes }: Shape,
  steps: number,
  batch: number,
  memory: Allocator,
): Offsets {
  const weights = sizes.map((size, depth) => {
    const inputSize = depth === 0 ? embedding : 2 * sizes[depth - 1];
    const pair = [0, 1].map(() => ({
      inputWeights: memory.take(inputSize * 3 * size),
      stateWeights: memory.take(size * 3 * size),
      bias: memory.take(3 * size),
    }));
    return { size, inputSize, pair };
  });
  const top = 2 * sizes[sizes.length - 1];
  const outputWeights = memory.take(top * OUTPUTS);
  const outputBias = memory.take(OUTPUTS);
  const weightCount = memory.used;
  const positions = steps * batch;
  const layers = weights.map(({ size, inputSize, pair }) => ({
    size,
    inputSize,
    directions: pair.map((own) => ({
      ...own,
      gates: memory.take(positions * 3 * size),
      recurrent: memory.take(positions * 3 * size),
    })),
    states: memory.take((steps + 2) * batch * 2 * size),
  }));
  const inputs = memory.take(positions * embedding);
  return { layers, top, outputWeights, outputBias, weightCount, inputs, outputs: memory.take(positions * OUTPUTS) };
}

/** Runs the layers from `offsets.inputs` to `offsets.outputs`. Positions are step-major; `batch` is a multiple of 4. */
export function forward({ kernels, floats }: Backend, offsets: Offsets, steps: number, batch: number): void {
  const positions = steps * batch;
  let input = offsets.inputs;
  for (const { size, inputSize, directions, states } of offsets.layers) {
    const stateStep = batch * 2 * size;
    const gateStep = batch * 3 * size;
    floats.fill(0, states + (steps + 1) * stateStep, states + (steps + 2) * stateStep);
    floats.fill(0, states, states + stateStep);
    for (let backwards = 0; backwards < 2; backwards++) {
      const { inputWeights, stateWeights, bias, gates, recurrent } = directions[backwards];
      floats.fill(0, gates, gates + steps * gateStep);
      floats.fill(0, recurrent, recurrent + steps * gateStep);
      kernels.multiply(
        gates * BYTES,
        input * BYTES,
        inputWeights * BYTES,
        positions,
        inputSize,
        3 * size,
        inputSize * BYTES,
        BYTES,
      );
      for (let i = 0; i < steps; i++) {
        const step = backwards ? steps - 1 - i : i;
        const after = states + (step + 1) * stateStep + backwards * size;
        const before = backwards ? after + stateStep : after - stateStep;
        const sums = (recurrent + step * gateStep) * BYTES;
        if (i > 0)
          kernels.multiply(sums, before * BYTES, stateWeights * BYTES, batch, size, 3 * size, 2 * size * BYTES, BYTES);
        kernels.stepForward(
          (gates + step * gateStep) * BYTES,
          sums,
          bias * BYTES,
          before * BYTES,
          after * BYTES,
          batch,
          size,
        );
      }
    }
    input = states + stateStep;
  }
  const { outputs, outputBias, outputWeights, top } = offsets;
  for (let at = 0; at < positions * OUTPUTS; at++) floats[outputs + at] = floats[outputBias + (at % OUTPUTS)];
  kernels.multiply(outputs * BYTES, input * BYTES, outputWeights * BYTES, positions, top, OUTPUTS, top * BYTES, BYTES);
}
