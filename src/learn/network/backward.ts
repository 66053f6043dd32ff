import { type Machine, simdMachine, type TrainingKernels } from "./kernels.js";
import { Allocator, BYTES, forward, type Layout, layOut, OUTPUTS, type Shape } from "./stack.js";

/** Positions in one pass of a weight-gradient product, so that both operands stay in cache. */
const TILE = 64;

/** The GRU layers with their gradients and optimiser state, for batches of one size. */
export class TrainableStack {
  readonly layout: Layout;
  readonly floats: Float32Array;
  /** The weights' gradient, in the weights' order. */
  readonly gradient: number;
  private readonly machine: Machine<TrainingKernels>;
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
    this.layout = layOut(shape, steps, batch, memory);
    const widest = Math.max(shape.embedding, ...shape.layers.map((size) => 2 * size));
    this.gradient = memory.take(this.layout.weightCount);
    this.moments = memory.take(2 * this.layout.weightCount);
    this.transposed = memory.take(2 * widest * widest);
    this.carried = memory.take(batch * widest);
    this.flows = [memory.take(steps * batch * widest), memory.take(steps * batch * widest)];
    this.machine = simdMachine(memory.used);
    this.floats = this.machine.floats;
  }

  forward(): void {
    forward(this.machine, this.layout, this.steps, this.batch);
  }

  /** Takes the loss's gradient in place of the outputs. Returns the offset of the inputs' gradient. */
  backward(): number {
    const { floats, layout, steps, batch, gradient, carried } = this;
    const { kernels } = this.machine;
    const positions = steps * batch;
    const outputOf = (depth: number): number =>
      depth < 0 ? layout.inputs : layout.layers[depth].states + batch * 2 * layout.layers[depth].size;
    let [incoming, outgoing] = this.flows;

    for (let at = 0; at < positions * OUTPUTS; at++)
      floats[gradient + layout.outputBias + (at % OUTPUTS)] += floats[layout.outputs + at];
    this.addWeightGradient(
      layout.outputWeights,
      outputOf(layout.layers.length - 1),
      layout.top,
      layout.top,
      layout.outputs,
      OUTPUTS,
    );
    floats.fill(0, incoming, incoming + positions * layout.top);
    this.transpose(layout.outputWeights, layout.top, OUTPUTS);
    this.passBack(incoming, layout.outputs, positions, OUTPUTS, layout.top);

    for (let depth = layout.layers.length - 1; depth >= 0; depth--) {
      const { size, inputSize, directions } = layout.layers[depth];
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
    const count = this.layout.weightCount;
    this.machine.kernels.adam(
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
    this.machine.kernels.multiply(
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
      this.machine.kernels.multiply(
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
