import { Worker } from "node:worker_threads";
import type { Helper } from "../learn/network/host.js";
import type { Shard } from "../learn/network/shard.js";
import { HelperState } from "./helper-signals.js";

/** The same path leads to the built file from src/train and from dist/node. */
const ENTRY_POINT = "../../dist/node/helper-thread.js";

/**
 * Starts a thread for one shard. Training is synchronous and meets the thread twice in every update, so the two signal
 * through shared memory. Until the thread runs, or if it cannot, the caller does its share.
 */
export function startHelper(shard: Shard): Helper {
  const state = new Int32Array(new SharedArrayBuffer(Int32Array.BYTES_PER_ELEMENT));
  const worker = new Worker(new URL(ENTRY_POINT, import.meta.url), { workerData: { shard, state }, execArgv: [] });
  worker.on("error", (error) => process.emitWarning(`training used one core: ${error.message}`));
  let begun = false;
  return {
    begin() {
      begun = Atomics.compareExchange(state, 0, HelperState.idle, HelperState.working) === HelperState.idle;
      Atomics.notify(state, 0);
      return begun;
    },
    finish() {
      while (Atomics.load(state, 0) === HelperState.working) Atomics.wait(state, 0, HelperState.working);
      if (begun && Atomics.load(state, 0) === HelperState.failed) throw new Error("a training thread failed");
    },
    close: () => void worker.terminate(),
  };
}
