import wasm from "../../generated/network.js";
import { EmbeddedModule, PAGE_BYTES } from "../../runtime/webassembly.js";
import { sigmoid } from "../math.js";

/** See `kernels/network.ts`. Addresses and strides are in bytes. */
export interface ForwardKernels {
  multiply(
    c: number,
    a: number,
    b: number,
    rows: number,
    depth: number,
    width: number,
    aRow: number,
    aStep: number,
  ): void;
  stepForward(
    gates: number,
    recurrent: number,
    bias: number,
    before: number,
    after: number,
    rows: number,
    size: number,
  ): void;
}

export interface TrainingKernels extends ForwardKernels {
  stepBackward(
    gates: number,
    recurrent: number,
    biasGradient: number,
    before: number,
    incoming: number,
    carried: number,
    rows: number,
    size: number,
  ): void;
  adam(
    weights: number,
    gradient: number,
    means: number,
    squares: number,
    count: number,
    rate: number,
    decay: number,
  ): void;
}

/** Kernels with the memory that they work in. */
export interface Backend<Kernels = ForwardKernels> {
  readonly kernels: Kernels;
  readonly floats: Float32Array;
}

const simd = new EmbeddedModule(wasm, { simd: true });

/** Undefined where the runtime cannot run WebAssembly with SIMD. */
export function simdBackend(floatCount: number): Backend<TrainingKernels> | undefined {
  const running = simd.start(floatCount * Float32Array.BYTES_PER_ELEMENT + PAGE_BYTES);
  return running && { kernels: running.exports as TrainingKernels, floats: new Float32Array(running.buffer) };
}

/** The forward pass alone, in plain JavaScript. */
export function scalarBackend(floatCount: number): Backend {
  const floats = new Float32Array(floatCount);
  const kernels: ForwardKernels = {
    multiply(c, a, b, rows, depth, width, aRow, aStep) {
      for (let row = 0; row < rows; row++) {
        const to = (c >> 2) + row * width;
        for (let k = 0; k < depth; k++) {
          const x = floats[(a + row * aRow + k * aStep) >> 2];
          const from = (b >> 2) + k * width;
          if (x !== 0) for (let column = 0; column < width; column++) floats[to + column] += x * floats[from + column];
        }
      }
    },
    stepForward(gates, recurrent, bias, before, after, rows, size) {
      for (let row = 0; row < rows; row++) {
        for (let k = 0; k < size; k++) {
          const g = (gates >> 2) + row * 3 * size + k;
          const r = (recurrent >> 2) + row * 3 * size + k;
          const b = (bias >> 2) + k;
          const reset = sigmoid(floats[g] + floats[b] + floats[r]);
          const update = sigmoid(floats[g + size] + floats[b + size] + floats[r + size]);
          const fresh = Math.tanh(floats[g + 2 * size] + floats[b + 2 * size] + reset * floats[r + 2 * size]);
          const state = row * 2 * size + k;
          floats[(after >> 2) + state] = fresh + update * (floats[(before >> 2) + state] - fresh);
        }
      }
    },
  };
  return { kernels, floats };
}

export const fastestBackend = (floatCount: number): Backend => simdBackend(floatCount) ?? scalarBackend(floatCount);
