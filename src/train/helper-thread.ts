// The entry point of the thread that computes half of each batch's gradients.

import { workerData } from "node:worker_threads";
import { computeGradients, type Shard, stackFor } from "../learn/network/shard.js";
import { HelperState } from "./helper-signals.js";

const { shard, state } = workerData as { shard: Shard; state: Int32Array };

try {
  const stack = stackFor(shard);
  for (;;) {
    Atomics.store(state, 0, HelperState.idle);
    Atomics.notify(state, 0);
    while (Atomics.load(state, 0) === HelperState.idle) Atomics.wait(state, 0, HelperState.idle);
    computeGradients(shard, stack);
  }
} finally {
  Atomics.store(state, 0, HelperState.failed);
  Atomics.notify(state, 0);
}
