import type { Shard } from "./shard.js";

/** Another thread that works on one shard of each batch. */
export interface Helper {
  /** Starts on the shard as it now is. False if the thread is not running, so that the caller must do the work. */
  begin(): boolean;
  /** Waits until the shard's gradients are written. */
  finish(): void;
  close(): void;
}

/** All that changes during training. */
export interface Checkpoint {
  readonly updatesDone: number;
  readonly arrays: readonly Float32Array[];
}

export interface Checkpoints {
  load(): Checkpoint | undefined;
  /** Called after every update. It calls `current` when a checkpoint is due. */
  offer(current: () => Checkpoint): void;
}

/** What a runtime may lend to a long training run. The result is the same with and without it. */
export interface TrainingHost {
  /** The shard's arrays are in shared memory. */
  readonly startHelper?: (shard: Shard) => Helper;
  /** `inputs` is all that the run depends on, by which its checkpoints are told from another run's. */
  readonly checkpointsFor?: (inputs: readonly object[]) => Checkpoints;
}
