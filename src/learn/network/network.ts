import { IdIndex } from "../id-index.js";
import { type Carry, type Classifier, type Rows, SIDE_TASKS } from "../rows.js";
import { type Backend, fastestBackend } from "./backends.js";
import { dequantise, type Quantised } from "./quantise.js";
import {
  Allocator,
  allocateNetwork,
  BYTES,
  forward,
  type Offsets,
  OUTPUTS,
  packWeights,
  type Shape,
  stateAfter,
} from "./stack.js";

/** Summed embeddings of a row's ids, under bidirectional GRU layers. */
export interface NetworkData extends Shape {
  readonly learner: "network";
  /** Whether neighbouring rows are neighbouring gaps. If not, each row is a sequence of its own. */
  readonly sequential: boolean;
  /** Which of a row's ids it reads. */
  readonly inputs: readonly number[];
  readonly vocabulary: Int32Array;
  /** It learnt no side tasks, and leaves an earlier network's predictions of them as they are. */
  readonly boundariesOnly?: boolean;
  readonly embeddings: Quantised;
  readonly weights: Quantised;
}

/** A sequence is read in windows, which bounds the look-ahead. Rows near a window's edge are only context. */
const WINDOW = 96;
const MARGIN = 10;
/** Windows that are read side by side. Their memory also holds the rows of a `Carry`. */
const MAX_BATCH = 8;

export class Network implements Classifier {
  private readonly index: IdIndex;
  private readonly offsets: Offsets;
  private readonly backend: Backend;
  /** The address of the embeddings' levels. */
  private readonly levelsAt: number;

  constructor(
    private readonly data: NetworkData,
    createBackend: (floatCount: number) => Backend = fastestBackend,
  ) {
    const memory = new Allocator();
    const { levels } = data.embeddings;
    this.index = IdIndex.of(data.vocabulary);
    this.offsets = allocateNetwork(data, data.sequential ? WINDOW : 1, MAX_BATCH, memory);
    this.levelsAt = BYTES * memory.take(levels.length / BYTES);
    this.backend = createBackend(memory.used);
    this.backend.floats.set(dequantise(data.weights));
    new Int8Array(this.backend.floats.buffer, this.levelsAt).set(levels);
    packWeights(this.backend, this.offsets);
  }

  score(rows: Rows, scores: Float32Array, side?: Float32Array, carry?: Carry): void {
    const { offsets, backend } = this;
    const { floats } = backend;
    const { sequential, embedding } = this.data;
    const carried = sequential ? carry : undefined;
    const steps = carried ? rows.count : sequential ? Math.min(WINDOW, rows.count) : 1;
    const margin = steps === WINDOW && !carried ? MARGIN : 0;
    const stride = steps - 2 * margin;
    const windows = rows.count === 0 ? 0 : 1 + Math.ceil((rows.count - steps) / stride);
    const startOf = (window: number): number => Math.min(window * stride, rows.count - steps);
    const resumed = carried?.before.get(this);
    for (let first = 0; first < windows; first += MAX_BATCH) {
      const batch = Math.min(MAX_BATCH, windows - first);
      floats.fill(0, offsets.inputs, offsets.inputs + steps * batch * embedding);
      for (let lane = 0; lane < batch; lane++) {
        for (let step = 0; step < steps; step++)
          this.embed(rows, startOf(first + lane) + step, offsets.inputs + (step * batch + lane) * embedding);
      }
      // Only the first and last windows are heard at their edges.
      const isInner = first > 0 && first + batch < windows;
      forward(backend, offsets, steps, batch, { margin: isInner ? margin : 0, resumed });
      for (let lane = 0; lane < batch; lane++) {
        const window = first + lane;
        const start = startOf(window);
        for (let row = window === 0 ? 0 : window * stride + margin; row < start + steps; row++) {
          const output = offsets.outputs + ((row - start) * batch + lane) * OUTPUTS;
          scores[row] = floats[output];
          if (side && !this.data.boundariesOnly)
            for (let task = 0; task < SIDE_TASKS; task++) side[row * SIDE_TASKS + task] = floats[output + 1 + task];
        }
      }
    }
    if (carried) carried.after.set(this, carried.rows === 0 ? (resumed ?? []) : this.statesAfter(carried.rows));
  }

  private statesAfter(steps: number): Float32Array[] {
    return this.offsets.layers.map((layer) =>
      this.backend.floats.slice(stateAfter(layer, steps), stateAfter(layer, steps) + layer.size),
    );
  }

  private embed({ ids, idWidth }: Rows, row: number, target: number): void {
    const { kernels } = this.backend;
    const { inputs, embedding } = this.data;
    const { scales } = this.data.embeddings;
    for (let i = 0; i < inputs.length; i++) {
      const entry = this.index.get(ids[row * idWidth + inputs[i]]) - 1;
      if (entry >= 0) kernels.addEmbedding(target * BYTES, this.levelsAt + entry * embedding, scales[entry], embedding);
    }
  }
}
