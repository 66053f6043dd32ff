import { badOption } from "../../errors.js";
import { type Backend, simdBackend, type TrainingKernels } from "./backends.js";
import type { Matrix, Offsets, Shape } from "./stack.js";
import { Allocator, allocateNetwork, BYTES, forward, OUTPUTS, packWeights, widestOf } from "./stack.js";

/** Positions in one pass of a weight-gradient product, so that both factors stay in cache. */
const TILE = 256;

/** The GRU layers with their gradients and optimiser state, for batches of one size. */
export class TrainableStack {
  readonly offsets: Offsets;
  readonly floats: Float32Array;
  /** The weights' gradient, in the weights' order. */
  readonly gradient: number;
  private readonly backend: Backend<TrainingKernels>;
  /** Adam's two running means, each as long as the weights. */
  readonly moments: number;
  private readonly packedRight: number;
  private readonly carried: number;
  private readonly flows: [number, number];

  constructor(
    shape: Shape,
    private readonly steps: number,
    private readonly batch: number,
  ) {
    const memory = new Allocator();
    this.offsets = allocateNetwork(shape, steps, batch, memory);
    const widest = widestOf(shape);
    this.gradient = memory.take(this.offsets.weightCount);
    this.moments = memory.take(2 * this.offsets.weightCount);
    this.packedRight = memory.take(widest * Math.max(widest, TILE));
    this.carried = memory.take(batch * widest);
    this.flows = [memory.take(steps * batch * widest), memory.take(steps * batch * widest)];
    const backend = simdBackend(memory.used);
    if (!backend)
      throw badOption("training a network needs WebAssembly with SIMD, which cannot run here; choose other learners");
    this.backend = backend;
    this.floats = this.backend.floats;
  }

  forward(): void {
    packWeights(this.backend, this.offsets);
    forward(this.backend, this.offsets, this.steps, this.batch);
  }

  /** Takes the loss's gradient in place of the outputs. Returns the offset of the inputs' gradient. */
  backward(): number {
    const { floats, offsets, steps, batch, gradient, carried } = this;
    const { kernels } = this.backend;
    const positions = steps * batch;
    const outputOf = (depth: number): number =>
      depth < 0 ? offsets.inputs : offsets.layers[depth].states + batch * 2 * offsets.layers[depth].size;
    let [incoming, outgoing] = this.flows;

    for (let at = 0; at < positions * OUTPUTS; at++)
      floats[gradient + offsets.outputBias + (at % OUTPUTS)] += floats[offsets.outputs + at];
    const { outputWeights, outputs } = offsets;
    this.addWeightGradient(outputWeights, outputOf(offsets.layers.length - 1), outputWeights.depth, outputs);
    this.packTransposed(outputWeights);
    this.passBack(incoming, outputs, positions, outputWeights, false);

    for (let depth = offsets.layers.length - 1; depth >= 0; depth--) {
      const { size, inputSize, directions } = offsets.layers[depth];
      const stateStep = batch * 2 * size;
      directions.forEach(({ inputWeights, stateWeights, bias, gates, recurrent }, backwards) => {
        const before = outputOf(depth) + (backwards ? stateStep + size : -stateStep);
        floats.fill(0, carried, carried + batch * size);
        this.packTransposed(stateWeights);
        for (let i = steps - 1; i >= 0; i--) {
          const step = backwards ? steps - 1 - i : i;
          const sums = step * batch * 3 * size;
          const fromAbove = incoming + step * stateStep + backwards * size;
          kernels.stepBackward(
            (gates + sums) * BYTES,
            (recurrent + sums) * BYTES,
            (gradient + bias) * BYTES,
            (before + step * stateStep) * BYTES,
            fromAbove * BYTES,
            carried * BYTES,
            batch,
            size,
          );
          if (i > 0) this.passBack(carried, recurrent + sums, batch, stateWeights, true);
        }
        if (steps > 1) this.addWeightGradient(stateWeights, before, 2 * size, recurrent);
        this.addWeightGradient(inputWeights, outputOf(depth - 1), inputSize, gates);
        this.packTransposed(inputWeights);
        this.passBack(outgoing, gates, positions, inputWeights, backwards === 1);
      });
      [incoming, outgoing] = [outgoing, incoming];
    }
    return incoming;
  }

  update(rate: number, decay: number): void {
    const count = this.offsets.weightCount;
    this.backend.kernels.adam(
      0,
      this.gradient * BYTES,
      this.moments * BYTES,
      (this.moments + count) * BYTES,
      count,
      rate,
      decay,
    );
  }

  private packTransposed({ at, depth, width }: Matrix): void {
    this.backend.kernels.packRows(this.packedRight * BYTES, at * BYTES, depth, width, width * BYTES);
  }

  /** Writes or adds to `target` the product of `errors` and the matrix last transposed. */
  private passBack(target: number, errors: number, rows: number, { depth, width }: Matrix, adds: boolean): void {
    const { kernels } = this.backend;
    const left = this.offsets.packedInputs * BYTES;
    kernels.packRows(left, errors * BYTES, rows, width, width * BYTES);
    kernels.multiply(target * BYTES, left, this.packedRight * BYTES, rows, width, depth, adds);
  }

  private addWeightGradient({ at, depth, width }: Matrix, inputs: number, inputStride: number, errors: number): void {
    const { kernels } = this.backend;
    const [left, right] = [this.offsets.packedInputs * BYTES, this.packedRight * BYTES];
    const positions = this.steps * this.batch;
    for (let from = 0; from < positions; from += TILE) {
      const count = Math.min(TILE, positions - from);
      kernels.packColumns(left, (inputs + from * inputStride) * BYTES, depth, count, inputStride * BYTES);
      kernels.packColumns(right, (errors + from * width) * BYTES, width, count, width * BYTES);
      kernels.multiply((this.gradient + at) * BYTES, left, right, depth, count, width, true);
    }
  }
}
