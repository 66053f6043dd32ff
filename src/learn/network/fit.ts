import { commonIds, range } from "../columns.js";
import { IdIndex } from "../id-index.js";
import { mix, sigmoid } from "../math.js";
import { Random } from "../random.js";
import { type Examples, type OnProgress, SIDE_TASKS } from "../rows.js";
import { TrainableStack } from "./backward.js";
import type { NetworkData, Quantised } from "./network.js";
import { OUTPUTS, type Shape } from "./stack.js";

export interface NetworkOptions extends Partial<Shape> {
  readonly sequential?: boolean;
  /** Which of a row's ids to read; all by default. */
  readonly inputs?: readonly number[];
  /** The most ids of one input that get an embedding. */
  readonly maxVocabulary?: number;
  readonly minCount?: number;
  readonly epochs?: number;
  readonly rate?: number;
  readonly embeddingRate?: number;
  /** The share of the summed embedding's units that is zeroed. */
  readonly dropout?: number;
  /** The share of ids that is hidden, which teaches the network to cope with unknown ones. */
  readonly idDropout?: number;
  readonly seed?: number;
}

/** Past this many rows, a larger network and larger batches pay. */
export const MANY_ROWS = 2_000_000;
/** The rows of one training sequence. */
const SEQUENCE_LENGTH = 48;
/** How much each side task counts beside the boundary. */
const SIDE_WEIGHTS = [0.7, 0.3, 0.2, 0.2];
const WEIGHT_DECAY = 0.03;
const WARM_UP_STEPS = 100;
const WEIGHT_BLOCK = 8;

function quantise(values: Float32Array, block: number, maxLevel: number): Quantised {
  const levels = new Int8Array(values.length);
  const scales = new Float32Array(values.length / block).map((_, i) => {
    const own = values.subarray(i * block, (i + 1) * block);
    const scale = own.reduce((largest, value) => Math.max(largest, Math.abs(value)), 1e-9) / maxLevel;
    levels.set(
      own.map((value) => Math.round(value / scale)),
      i * block,
    );
    return scale;
  });
  return { levels, scales };
}

/** Embeddings under AdaGrad with one accumulator a row; a step touches only the rows in its batch. */
class Embeddings {
  readonly values: Float32Array;
  private readonly gradient: Float32Array;
  private readonly squares: Float32Array;
  private readonly isTouched: Uint8Array;
  private readonly touched: number[] = [];

  constructor(
    count: number,
    private readonly width: number,
    random: Random,
  ) {
    this.values = new Float32Array(count * width).map(() => 0.03 * random.normal());
    this.gradient = new Float32Array(count * width);
    // A floor on the accumulator keeps a rare id's first, tiny gradient from making a full-size step.
    this.squares = new Float32Array(count).fill(1e-3);
    this.isTouched = new Uint8Array(count);
  }

  addTo(floats: Float32Array, target: number, entry: number): void {
    const { values, width } = this;
    for (let k = 0, from = entry * width; k < width; k++) floats[target + k] += values[from + k];
  }

  addGradient(floats: Float32Array, source: number, entry: number): void {
    const { gradient, width } = this;
    if (!this.isTouched[entry]) this.touched.push(entry);
    this.isTouched[entry] = 1;
    for (let k = 0, to = entry * width; k < width; k++) gradient[to + k] += floats[source + k];
  }

  update(rate: number): void {
    const { values, gradient, width } = this;
    for (const entry of this.touched.splice(0)) {
      const from = entry * width;
      let sum = 0;
      for (let k = from; k < from + width; k++) sum += gradient[k] * gradient[k];
      this.squares[entry] += sum / width;
      const step = rate / Math.sqrt(this.squares[entry]);
      for (let k = from; k < from + width; k++) {
        values[k] -= step * gradient[k];
        gradient[k] = 0;
      }
      this.isTouched[entry] = 0;
    }
  }
}

function initialise({ floats, offsets }: TrainableStack, random: Random): void {
  const fill = (from: number, rows: number, width: number): void => {
    for (let k = 0; k < rows * width; k++) floats[from + k] = (0.8 * random.normal()) / Math.sqrt(rows);
  };
  for (const { size, inputSize, directions } of offsets.layers) {
    for (const { inputWeights, stateWeights } of directions) {
      fill(inputWeights, inputSize, 3 * size);
      fill(stateWeights, size, 3 * size);
    }
  }
  fill(offsets.outputWeights, offsets.top, OUTPUTS);
}

/** Zeroes the same units for the same seed, so one call serves the activations and another their gradient. */
function dropUnits(floats: Float32Array, from: number, count: number, share: number, seed: number): void {
  const limit = Math.round(share * 256);
  const factors = Float32Array.from({ length: 256 }, (_, draw) => (draw < limit ? 0 : 256 / (256 - limit)));
  for (let k = 0; k < count; k += 4) {
    const draws = mix(seed + k);
    for (let byte = 0; byte < 4; byte++) floats[from + k + byte] *= factors[(draws >>> (8 * byte)) & 255];
  }
}

/** Replaces one position's outputs with the gradient of their log loss. */
function writeErrors(
  floats: Float32Array,
  output: number,
  { labels, weights, sideLabels }: Examples,
  row: number,
): void {
  floats[output] = weights[row] * (sigmoid(floats[output]) - labels[row]);
  for (let task = 0; task < OUTPUTS - 1; task++) {
    const label = sideLabels && task < SIDE_TASKS ? sideLabels[row * SIDE_TASKS + task] : -1;
    floats[output + 1 + task] = label < 0 ? 0 : SIDE_WEIGHTS[task] * (sigmoid(floats[output + 1 + task]) - label);
  }
}

export function trainNetwork(examples: Examples, options: NetworkOptions = {}, onProgress?: OnProgress): NetworkData {
  const {
    embedding = 48,
    layers = [48],
    sequential = true,
    inputs = range(examples.idWidth),
    maxVocabulary = 24_000,
  } = options;
  const {
    minCount = 3,
    epochs = 4,
    rate = 0.004,
    embeddingRate = 0.12,
    dropout = 0.1,
    idDropout = 0.05,
    seed = 1,
  } = options;
  const random = new Random(seed);
  const index = IdIndex.of(
    inputs.flatMap((input) => [...commonIds(examples, [input], minCount).subarray(0, maxVocabulary)]),
  );
  const embeddings = new Embeddings(index.size, embedding, random);
  const steps = sequential ? Math.min(SEQUENCE_LENGTH, examples.count) : 1;
  const batch = sequential ? (examples.count > MANY_ROWS ? 32 : 8) : 128;
  const stack = new TrainableStack({ embedding, layers }, steps, batch);
  initialise(stack, random);

  const { floats, offsets } = stack;
  const positions = steps * batch;
  const rowAt = new Int32Array(positions);
  const entries = new Int32Array(positions * inputs.length);
  // Each epoch tiles the rows with windows from a fresh offset, and visits them in a fresh order.
  let starts: number[] = [];
  const nextStart = (): number => {
    if (starts.length === 0) {
      const offset = random.below(Math.min(steps, examples.count - steps + 1));
      starts = random.shuffle(
        range(Math.floor((examples.count - offset) / steps)).map((window) => offset + window * steps),
      );
    }
    return starts.pop() as number;
  };

  const updates = Math.ceil((epochs * examples.count) / positions);
  for (let update = 0; update < updates; update++) {
    for (let lane = 0; lane < batch; lane++) {
      for (let step = 0, start = nextStart(); step < steps; step++) rowAt[step * batch + lane] = start + step;
    }
    floats.fill(0, offsets.inputs, offsets.inputs + positions * embedding);
    for (let position = 0, at = 0; position < positions; position++) {
      for (const input of inputs) {
        const entry = random.chance(idDropout)
          ? -1
          : index.get(examples.ids[rowAt[position] * examples.idWidth + input]) - 1;
        entries[at++] = entry;
        if (entry >= 0) embeddings.addTo(floats, offsets.inputs + position * embedding, entry);
      }
    }
    const maskSeed = random.below(2 ** 30);
    dropUnits(floats, offsets.inputs, positions * embedding, dropout, maskSeed);
    stack.forward();
    for (let position = 0; position < positions; position++)
      writeErrors(floats, offsets.outputs + position * OUTPUTS, examples, rowAt[position]);
    const inputGradient = stack.backward();
    dropUnits(floats, inputGradient, positions * embedding, dropout, maskSeed);
    for (let at = 0; at < entries.length; at++) {
      if (entries[at] >= 0)
        embeddings.addGradient(floats, inputGradient + Math.floor(at / inputs.length) * embedding, entries[at]);
    }
    const remaining = 1 - update / updates;
    stack.update(rate * remaining * Math.min(1, (update + 1) / Math.min(WARM_UP_STEPS, updates / 10)), WEIGHT_DECAY);
    embeddings.update(embeddingRate * Math.min(1, 2 * remaining));
    onProgress?.((update + 1) / updates);
  }
  return {
    learner: "network",
    embedding,
    layers,
    sequential,
    inputs,
    vocabulary: index.ids().slice(1),
    // Five bits lose nothing measurable in an embedding, and compress far better than eight.
    embeddings: quantise(embeddings.values, embedding, 15),
    weights: quantise(floats.slice(0, offsets.weightCount), WEIGHT_BLOCK, 127),
  };
}
