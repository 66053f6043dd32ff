import { commonIds, range } from "../columns.js";
import { IdIndex } from "../id-index.js";
import { Random } from "../random.js";
import type { Examples, OnProgress } from "../rows.js";
import { Batches } from "./batches.js";
import { EmbeddingOptimiser } from "./embeddings.js";
import { type FittedNetwork, toNetworkData } from "./fitted.js";
import type { TrainingHost } from "./host.js";
import type { NetworkData } from "./network.js";
import { computeGradients, type Shard, stackFor } from "./shard.js";
import { Allocator, allocateNetwork, matricesOf, OUTPUTS, type Shape } from "./stack.js";

export interface NetworkOptions extends Partial<Shape> {
  readonly sequential?: boolean;
  /** Which of a row's ids to read; all by default. */
  readonly inputs?: readonly number[];
  /** The ids that get an embedding. By default, the next two options choose them. */
  readonly vocabulary?: Int32Array;
  /** The most ids of one input that get an embedding. */
  readonly maxVocabulary?: number;
  readonly minCount?: number;
  /** A network to go on from. It sets the shape, and the embeddings of the ids that it knows. */
  readonly start?: FittedNetwork;
  /** Learns a correction to the examples' priors. */
  readonly residual?: boolean;
  readonly epochs?: number;
  /** The rows of one training sequence, and the sequences of one update, which are a multiple of 8. */
  readonly sequenceLength?: number;
  readonly batch?: number;
  readonly rate?: number;
  readonly embeddingRate?: number;
  /** The share of the summed embedding's units that is zeroed. */
  readonly dropout?: number;
  /** The share of ids that is hidden, which teaches the network to cope with unknown ones. */
  readonly idDropout?: number;
  readonly seed?: number;
  readonly host?: TrainingHost;
}

const DEFAULTS = {
  embedding: 48,
  layers: [48] as readonly number[],
  sequential: true,
  maxVocabulary: 24_000,
  minCount: 3,
  residual: false,
  epochs: 4,
  sequenceLength: 48,
  rate: 0.004,
  embeddingRate: 0.12,
  dropout: 0.1,
  idDropout: 0.05,
  seed: 1,
};

/** Past this many rows, a larger network and larger batches pay. */
export const MANY_ROWS = 2_000_000;
/** Every batch is worked in this many parts, whether or not there is a thread for each, so that results repeat. */
const SHARDS = 2;
/** A shorter run is over before a second thread has started. */
const LEAST_UPDATES_TO_SHARE = 200;
const WEIGHT_DECAY = 0.03;
const WARM_UP_STEPS = 100;
const WEIGHT_SPREAD = 0.8;
const EMBEDDING_SPREAD = 0.03;
/** A floor on the accumulator keeps a rare id's first, tiny gradient from making a full-size step. */
const LEAST_SQUARE = 1e-3;

type Parameters = Pick<FittedNetwork, "weights" | "embeddings" | "squares">;
type Allocate = (count: number) => ArrayBuffer;

/** Takes from `start` what it has, and draws the rest. */
function initialParameters(
  shape: Shape,
  vocabulary: Int32Array,
  { start, seed }: { start?: FittedNetwork; seed: number },
  allocate: Allocate,
): Parameters {
  const random = new Random(seed);
  const offsets = allocateNetwork(shape, 1, 1, new Allocator());
  const weights = new Float32Array(allocate(offsets.weightCount));
  for (const { at, depth, width } of matricesOf(offsets)) {
    for (let k = at; k < at + depth * width; k++) weights[k] = (WEIGHT_SPREAD * random.normal()) / Math.sqrt(depth);
  }
  if (start) weights.set(start.weights);
  const width = shape.embedding;
  const embeddings = new Float32Array(allocate(vocabulary.length * width));
  const squares = new Float32Array(vocabulary.length).fill(LEAST_SQUARE);
  const inherited = IdIndex.of(start?.vocabulary ?? []);
  vocabulary.forEach((id, entry) => {
    const old = inherited.get(id) - 1;
    if (start && old >= 0) {
      embeddings.set(start.embeddings.subarray(old * width, (old + 1) * width), entry * width);
      squares[entry] = start.squares[old];
    } else for (let k = 0; k < width; k++) embeddings[entry * width + k] = EMBEDDING_SPREAD * random.normal();
  });
  return { weights, embeddings, squares };
}

/** Trains under Adam, with the rate falling to zero. */
export function fitNetwork(examples: Examples, given: NetworkOptions = {}, onProgress?: OnProgress): FittedNetwork {
  const { host, start, vocabulary: chosen, ...options } = { ...DEFAULTS, ...given };
  const { sequential, inputs = range(examples.idWidth), dropout, seed } = options;
  const { embedding, layers } = start ?? options;
  const index = IdIndex.of(
    chosen ??
      inputs.flatMap((input) => [...commonIds(examples, [input], options.minCount).subarray(0, options.maxVocabulary)]),
  );
  const vocabulary = index.ids().slice(1);
  const steps = sequential ? Math.min(options.sequenceLength, examples.count) : 1;
  const { batch = sequential ? (examples.count > MANY_ROWS ? 32 : 8) : 128 } = options;
  const updates = Math.ceil((options.epochs * examples.count) / (steps * batch));
  const startHelper = updates >= LEAST_UPDATES_TO_SHARE ? host?.startHelper : undefined;
  const Memory = startHelper ? SharedArrayBuffer : ArrayBuffer;
  const allocate: Allocate = (count) => new Memory(count * Float32Array.BYTES_PER_ELEMENT) as ArrayBuffer;

  const parameters = initialParameters({ embedding, layers }, vocabulary, { start, seed }, allocate);
  const { weights, embeddings, squares } = parameters;
  const lanes = batch / SHARDS;
  const positions = steps * lanes;
  const [helped, own] = range(SHARDS).map(
    (): Shard => ({
      ...{ embedding, layers, steps, lanes, dropout, weights, embeddings },
      entries: new Int32Array(allocate(positions * inputs.length)),
      labels: new Float32Array(allocate(positions * OUTPUTS)),
      importance: new Float32Array(allocate(positions * OUTPUTS)),
      priors: new Float32Array(allocate(positions)),
      maskSeed: new Int32Array(allocate(1)),
      weightGradient: new Float32Array(allocate(weights.length)),
      inputGradient: new Float32Array(allocate(positions * embedding)),
    }),
  );
  const stack = stackFor(own);
  const { floats, gradient, moments } = stack;
  const batches = new Batches(examples, index, { ...options, inputs });
  const optimiser = new EmbeddingOptimiser(embeddings, squares, embedding, SHARDS * own.entries.length);

  const arrays = [weights, embeddings, squares, floats.subarray(moments, moments + 2 * weights.length)];
  const checkpoints = host?.checkpointsFor?.([examples, options, { vocabulary, ...parameters }]);
  const saved = checkpoints?.load();
  for (const [k, array] of saved?.arrays.entries() ?? []) arrays[k].set(array);

  const helper = startHelper?.(helped);
  try {
    for (let update = saved?.updatesDone ?? 0; update < updates; update++) {
      batches.fill(helped, SHARDS * update);
      if (!helper?.begin()) computeGradients(helped, stack);
      batches.fill(own, SHARDS * update + 1);
      computeGradients(own, stack);
      optimiser.addGradients(own.entries, own.inputGradient);
      helper?.finish();
      optimiser.addGradients(helped.entries, helped.inputGradient);
      for (let k = 0; k < weights.length; k++) floats[gradient + k] += helped.weightGradient[k];

      const remaining = 1 - update / updates;
      const warmth = Math.min(1, (update + 1) / Math.min(WARM_UP_STEPS, updates / 10));
      stack.update(options.rate * remaining * warmth, WEIGHT_DECAY);
      weights.set(floats.subarray(0, weights.length));
      optimiser.update(options.embeddingRate * Math.min(1, 2 * remaining));
      checkpoints?.offer(() => ({ updatesDone: update + 1, arrays }));
      onProgress?.((update + 1) / updates);
    }
  } finally {
    helper?.close();
  }
  return {
    ...{ embedding, layers, sequential, inputs, vocabulary, squares },
    ...(sequential && !examples.sideLabels && { boundariesOnly: true }),
    // Copies, since shared memory cannot be saved.
    embeddings: new Float32Array(embeddings),
    weights: new Float32Array(weights),
  };
}

export const trainNetwork = (examples: Examples, options?: NetworkOptions, onProgress?: OnProgress): NetworkData =>
  toNetworkData(fitNetwork(examples, options, onProgress));
