// The page's end of the worker.

import { Failure, type Reply, type Request, type Tasks } from "../protocol.js";
import { showStep } from "./status.js";

const pending = new Map<number, PendingTask>();
let worker: Worker | undefined;
let lastId = 0;

interface PendingTask {
  resolve(result: unknown): void;
  reject(failure: Failure): void;
}

/**
 * Ends the worker and all that it was doing; the next task starts a new one. Nothing else stops a long job, or makes a
 * browser ask again for a module that it failed to download.
 */
export function stopWorker(reason = "the work was stopped"): void {
  worker?.terminate();
  worker = undefined;
  for (const { reject } of pending.values()) reject(new Failure(reason, true));
  pending.clear();
}

export const isWorking = (): boolean => pending.size > 0;

function receive({ data }: MessageEvent<Reply>): void {
  if ("step" in data) {
    showStep(data.step);
    return;
  }
  const task = pending.get(data.id);
  pending.delete(data.id);
  if ("result" in data) task?.resolve(data.result);
  else task?.reject(new Failure(data.failure, data.mayPass));
}

function startWorker(): Worker {
  showStep("Loading the model");
  const started = new Worker(new URL("playground-worker.js", import.meta.url), { type: "module" });
  started.onmessage = receive;
  started.onerror = () => {
    if (worker === started) stopWorker("the model could not be downloaded; check that the playground is still running");
  };
  return started;
}

export function ask<Task extends keyof Tasks>(task: Task, ...inputs: Parameters<Tasks[Task]>): ReturnType<Tasks[Task]> {
  worker ??= startWorker();
  const request: Request = { id: ++lastId, task, inputs };
  // Samples are handed over, since a copy of an hour's would halt the page.
  worker.postMessage(
    request,
    inputs.flat().flatMap((input) => (input instanceof Float32Array ? input.buffer : [])),
  );
  return new Promise((resolve, reject) => pending.set(request.id, { resolve, reject })) as ReturnType<Tasks[Task]>;
}
