import { badOption } from "../../errors.js";
import { type Backend, simdBackend, type TrainingKernels } from "./backends.js";
import { Allocator, allocateNetwork, BYTES, forward, type Offsets, OUTPUTS, type Shape } from "./stack.js";

/** Positions in one pass of a weight-gradient product, so that both operands stay in cache. */
const TILE = 64;

/** The GRU layers with their gradients and optimiser state, for batches of one size. */
export class TrainableStack {
  readonly offsets: Offsets;
  readonly floats: Float32Array;
  /** The weights' gradient, in the weights' order. */
  readonly gradient: number;
  private readonly backend: Backend<TrainingKernels>;
  private readonly moments: number;
  private readonly transposed: number;
  private readonly carried: number;
  private readonly flows: [number, number];

  constructor(
    shape: Shape,
    private readonly steps: number,
    private readonly batch: number,
  ) {
    const memory = new Allocator();
    this.offsets = allocateNetwork(shape, steps, batch, memory);
    const widest = Math.max(shape.embedding, ...shape.layers.map((size) => 2 * size));
    this.gradient = memory.take(this.offsets.weightCount);
    this.moments = memory.take(2 * this.offsets.weightCount);
    this.transposed = memory.take(2 * widest * widest);
    this.carried = memory.take(batch * widest);
    this.flows = [memory.take(steps * batch * widest), memory.take(steps * batch * widest)];
    const backend = simdBackend(memory.used);
    if (!backend)
      throw badOption("training a network needs WebAssembly with SIMD, which cannot run here; choose other learners");
    this.backend = backend;
    this.floats = this.backend.floats;
  }

  forward(): void {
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
    this.addWeightGradient(
      offsets.outputWeights,
      outputOf(offsets.layers.length - 1),
      offsets.top,
      offsets.top,
      offsets.outputs,
      OUTPUTS,
    );
    floats.fill(0, incoming, incoming + positions * offsets.top);
    this.transpose(offsets.outputWeights, offsets.top, OUTPUTS);
    this.passBack(incoming, offsets.outputs, positions, OUTPUTS, offsets.top);

    for (let depth = offsets.layers.length - 1; depth >= 0; depth--) {
      const { size, inputSize, directions } = offsets.layers[depth];
      const stateStep = batch * 2 * size;
      floats.fill(0, outgoing, outgoing + positions * inputSize);
      directions.forEach(({ inputWeights, stateWeights, bias, gates, recurrent }, backwards) => {
        const before = outputOf(depth) + (backwards ? stateStep + size : -stateStep);
        floats.fill(0, carried, carried + batch * size);
        this.transpose(stateWeights, size, 3 * size);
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
          if (i > 0) this.passBack(carried, recurrent + sums, batch, 3 * size, size);
        }
        if (steps > 1) this.addWeightGradient(stateWeights, before, size, 2 * size, recurrent, 3 * size);
        this.addWeightGradient(inputWeights, outputOf(depth - 1), inputSize, inputSize, gates, 3 * size);
        this.transpose(inputWeights, inputSize, 3 * size);
        this.passBack(outgoing, gates, positions, 3 * size, inputSize);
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

  private transpose(matrix: number, rows: number, width: number): void {
    const { floats, transposed } = this;
    for (let row = 0; row < rows; row++) {
      for (let k = 0; k < width; k++) floats[transposed + k * rows + row] = floats[matrix + row * width + k];
    }
  }

  /** Adds to `target` the product of `errors` and the matrix last transposed. */
  private passBack(target: number, errors: number, rows: number, depth: number, width: number): void {
    this.backend.kernels.multiply(
      target * BYTES,
      errors * BYTES,
      this.transposed * BYTES,
      rows,
      depth,
      width,
      depth * BYTES,
      BYTES,
    );
  }

  private addWeightGradient(
    weights: number,
    inputs: number,
    inputSize: number,
    inputStride: number,
    errors: number,
    width: number,
  ): void {
    const positions = this.steps * this.batch;
    for (let from = 0; from < positions; from += TILE) {
      this.backend.kernels.multiply(
        (this.gradient + weights) * BYTES,
        (inputs + from * inputStride) * BYTES,
        (errors + from * width) * BYTES,
        inputSize,
        Math.min(TILE, positions - from),
        width,
        BYTES,
        inputStride * BYTES,
      );
    }
  }
}
