import { range } from "../columns.js";
import type { IdIndex } from "../id-index.js";
import { mix } from "../math.js";
import { Random } from "../random.js";
import { type Examples, SIDE_TASKS } from "../rows.js";
import type { Shard } from "./shard.js";
import { OUTPUTS } from "./stack.js";

/** How much each side task counts beside the boundary. */
const SIDE_WEIGHTS = [0.7, 0.3, 0.2, 0.2];

export interface BatchOptions {
  readonly inputs: readonly number[];
  readonly idDropout: number;
  readonly residual: boolean;
  readonly seed: number;
}

/** Draws training sequences. A shard's content depends on its number alone, so a run can resume anywhere. */
export class Batches {
  private epoch = -1;
  private starts: number[] = [];

  constructor(
    private readonly examples: Examples,
    private readonly index: IdIndex,
    private readonly options: BatchOptions,
  ) {}

  fill(shard: Shard, shardNumber: number): void {
    const { ids, idWidth, labels, weights, priors, sideLabels } = this.examples;
    const { inputs, idDropout, residual, seed } = this.options;
    const { steps, lanes, entries } = shard;
    const random = new Random(mix(seed) + shardNumber);
    shard.maskSeed[0] = random.below(2 ** 30);
    for (let lane = 0; lane < lanes; lane++) {
      const start = this.startOf(shardNumber * lanes + lane, steps);
      for (let row = start, position = lane; row < start + steps; row++, position += lanes) {
        for (let k = 0; k < inputs.length; k++) {
          entries[position * inputs.length + k] = random.chance(idDropout)
            ? -1
            : this.index.get(ids[row * idWidth + inputs[k]]) - 1;
        }
        const output = position * OUTPUTS;
        shard.priors[position] = residual && priors ? priors[row] : 0;
        shard.labels[output] = labels[row];
        shard.importance[output] = weights[row];
        for (let task = 0; sideLabels && task < SIDE_TASKS; task++) {
          const label = sideLabels[row * SIDE_TASKS + task];
          shard.labels[output + 1 + task] = label;
          shard.importance[output + 1 + task] = label < 0 ? 0 : SIDE_WEIGHTS[task];
        }
      }
    }
  }

  /** Each epoch tiles the rows with sequences from a fresh offset, and visits them in a fresh order. */
  private startOf(sequence: number, steps: number): number {
    const { count } = this.examples;
    const offsets = Math.min(steps, count - steps + 1);
    const perEpoch = Math.floor((count - offsets + 1) / steps);
    const epoch = Math.floor(sequence / perEpoch);
    if (epoch !== this.epoch) {
      const random = new Random(mix(this.options.seed) - 1 - epoch);
      const offset = random.below(offsets);
      this.starts = random.shuffle(range(perEpoch).map((k) => offset + k * steps));
      this.epoch = epoch;
    }
    return this.starts[sequence % perEpoch];
  }
}
