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

/** Weights that turn `depth` inputs into `width` sums. */
export interface Matrix {
  readonly at: number;
  readonly depth: number;
  readonly width: number;
}

export interface Direction {
  readonly inputWeights: Matrix;
  readonly stateWeights: Matrix;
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
  readonly outputWeights: Matrix;
  readonly outputBias: number;
  readonly weightCount: number;
  /** A matrix's packed form lies this far after it. */
  readonly packedShift: number;
  /** Room for the packed left factor of any product. */
  readonly packedInputs: number;
  readonly inputs: number;
  readonly outputs: number;
}

/** The most numbers that a position has anywhere in the network. */
export const widestOf = ({ embedding, layers }: Shape): number => Math.max(embedding, 3 * Math.max(...layers));

export function allocateNetwork(shape: Shape, steps: number, batch: number, memory: Allocator): Offsets {
  const { embedding, layers: sizes } = shape;
  const matrix = (depth: number, width: number): Matrix => ({ at: memory.take(depth * width), depth, width });
  const weights = sizes.map((size, depth) => {
    const inputSize = depth === 0 ? embedding : 2 * sizes[depth - 1];
    const pair = [0, 1].map(() => ({
      inputWeights: matrix(inputSize, 3 * size),
      stateWeights: matrix(size, 3 * size),
      bias: memory.take(3 * size),
    }));
    return { size, inputSize, pair };
  });
  const outputWeights = matrix(2 * sizes[sizes.length - 1], OUTPUTS);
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
  return {
    layers,
    outputWeights,
    outputBias,
    weightCount,
    packedShift: memory.take(weightCount),
    packedInputs: memory.take(positions * widestOf(shape)),
    inputs: memory.take(positions * embedding),
    outputs: memory.take(positions * OUTPUTS),
  };
}

export const matricesOf = ({ layers, outputWeights }: Offsets): Matrix[] => [
  ...layers.flatMap(({ directions }) => directions.flatMap((own) => [own.inputWeights, own.stateWeights])),
  outputWeights,
];

/** Readies the weights for `forward`, after they were loaded or changed. */
export function packWeights({ kernels }: Backend, offsets: Offsets): void {
  for (const { at, depth, width } of matricesOf(offsets))
    kernels.packColumns((at + offsets.packedShift) * BYTES, at * BYTES, width, depth, width * BYTES);
}

/** What prediction may do, and training may not. */
export interface Shortcuts {
  /** The outputs of this many steps at either end are not wanted. */
  readonly margin: number;
  /** For one lane: each layer's forward state before the first step. */
  readonly resumed?: readonly Float32Array[];
}

/** In prediction, the inputs' share of the gates is worked out for about this many positions at once, to stay in cache. */
const PROJECTED_POSITIONS = 32;

/** Where a layer's forward state after some steps lies, for one lane. */
export const stateAfter = ({ states, size }: Layer, steps: number): number => states + steps * 2 * size;

/**
 * Runs the layers from `offsets.inputs` to `offsets.outputs`. Positions are step-major. Without `shortcuts`, it leaves
 * the activations of every step for the backward pass.
 */
export function forward(
  { kernels, floats }: Backend,
  offsets: Offsets,
  steps: number,
  batch: number,
  shortcuts?: Shortcuts,
): void {
  const positions = steps * batch;
  const packed = offsets.packedInputs * BYTES;
  const project = (to: number, from: number, stride: number, rows: number, { at, depth, width }: Matrix): void => {
    kernels.packRows(packed, from * BYTES, rows, depth, stride * BYTES);
    kernels.multiply(to * BYTES, packed, (at + offsets.packedShift) * BYTES, rows, depth, width, false);
  };
  const blockSteps = shortcuts ? Math.ceil(PROJECTED_POSITIONS / batch) : steps;
  let input = offsets.inputs;
  offsets.layers.forEach(({ size, inputSize, directions, states }, depth) => {
    const stateStep = batch * 2 * size;
    const gateStep = batch * 3 * size;
    const resumed = shortcuts?.resumed?.[depth];
    const wanted = steps - (shortcuts && depth === offsets.layers.length - 1 ? shortcuts.margin : 0);
    floats.fill(0, states + (steps + 1) * stateStep, states + (steps + 2) * stateStep);
    floats.fill(0, states, states + stateStep);
    if (resumed) floats.set(resumed, states);
    directions.forEach(({ inputWeights, stateWeights, bias, gates, recurrent }, backwards) => {
      let blockStart = 0;
      for (let i = 0; i < wanted; i++) {
        const step = backwards ? steps - 1 - i : i;
        if (i % blockSteps === 0) {
          const count = Math.min(blockSteps, wanted - i);
          blockStart = backwards ? step + 1 - count : step;
          project(gates, input + blockStart * batch * inputSize, inputSize, count * batch, inputWeights);
        }
        const after = states + (step + 1) * stateStep + backwards * size;
        const before = backwards ? after + stateStep : after - stateStep;
        const sums = shortcuts ? recurrent : recurrent + step * gateStep;
        if (i > 0 || (resumed && !backwards)) project(sums, before, 2 * size, batch, stateWeights);
        else floats.fill(0, sums, sums + gateStep);
        kernels.stepForward(
          (gates + (step - blockStart) * gateStep) * BYTES,
          sums * BYTES,
          bias * BYTES,
          before * BYTES,
          after * BYTES,
          batch,
          size,
        );
      }
    });
    input = states + stateStep;
  });
  const { outputs, outputBias, outputWeights } = offsets;
  project(outputs, input, outputWeights.depth, positions, outputWeights);
  for (let at = 0; at < positions * OUTPUTS; at++) floats[outputs + at] += floats[outputBias + (at % OUTPUTS)];
}
