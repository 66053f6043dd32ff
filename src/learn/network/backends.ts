import wasm from "../../generated/network.js";
import { EmbeddedModule, PAGE_BYTES } from "../../runtime/webassembly.js";
import { sigmoid } from "../math.js";

/** See `kernels/network`. Addresses and strides are in bytes. */
export interface ForwardKernels {
  addEmbedding(target: number, levels: number, scale: number, count: number): void;
  packRows(target: number, source: number, lines: number, depth: number, stride: number): void;
  packColumns(target: number, source: number, lines: number, depth: number, stride: number): void;
  multiply(c: number, a: number, b: number, rows: number, depth: number, width: number, adds: boolean): void;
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

const simd = new EmbeddedModule(wasm);

/** Undefined where the runtime cannot run WebAssembly with SIMD. */
export function simdBackend(floatCount: number): Backend<TrainingKernels> | undefined {
  const running = simd.start(floatCount * Float32Array.BYTES_PER_ELEMENT + PAGE_BYTES);
  return running && { kernels: running.exports as TrainingKernels, floats: new Float32Array(running.buffer) };
}

/** The forward pass alone, in plain JavaScript. It packs a matrix as floats, line after line. */
export function scalarBackend(floatCount: number): Backend {
  const floats = new Float32Array(floatCount);
  const bytes = new Int8Array(floats.buffer);
  const kernels: ForwardKernels = {
    addEmbedding(target, levels, scale, count) {
      for (let k = 0; k < count; k++) floats[(target >> 2) + k] += scale * bytes[levels + k];
    },
    packRows(target, source, lines, depth, stride) {
      for (let line = 0, from = source >> 2; line < lines; line++, from += stride >> 2)
        floats.copyWithin((target >> 2) + line * depth, from, from + depth);
    },
    packColumns(target, source, lines, depth, stride) {
      for (let line = 0; line < lines; line++) {
        for (let k = 0; k < depth; k++)
          floats[(target >> 2) + line * depth + k] = floats[((source + k * stride) >> 2) + line];
      }
    },
    multiply(c, a, b, rows, depth, width, adds) {
      for (let row = 0, to = c >> 2; row < rows; row++) {
        for (let column = 0; column < width; column++, to++) {
          const [left, right] = [(a >> 2) + row * depth, (b >> 2) + column * depth];
          let sum = adds ? floats[to] : 0;
          for (let k = 0; k < depth; k++) sum += floats[left + k] * floats[right + k];
          floats[to] = sum;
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
