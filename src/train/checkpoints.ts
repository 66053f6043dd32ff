import { createHash } from "node:crypto";
import {
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  renameSync,
  rmdirSync,
  rmSync,
  writeFileSync,
} from "node:fs";
import { join } from "node:path";
import { deserialize, serialize } from "node:v8";
import { badInput, locate } from "../errors.js";
import { explainFailure } from "../files.js";
import type { Checkpoint, Checkpoints } from "../learn/network/host.js";

const SECONDS_BETWEEN = 60;
/** A hash takes less than 2 GB in one call. */
const HASHED_AT_ONCE = 2 ** 30;

/** A short hash of some objects, whose fields are typed arrays or what JSON can hold. */
export function digestOf(objects: readonly object[]): string {
  const hash = createHash("sha256");
  for (const [field, value] of objects.flatMap(Object.entries)) {
    hash.update(`\n${field}\n`);
    if (!ArrayBuffer.isView(value)) hash.update(`${JSON.stringify(value)}`);
    else {
      for (let at = 0; at < value.byteLength; at += HASHED_AT_ONCE) {
        const length = Math.min(HASHED_AT_ONCE, value.byteLength - at);
        hash.update(new Uint8Array(value.buffer, value.byteOffset + at, length));
      }
    }
  }
  return hash.digest("hex").slice(0, 16);
}

/** Keeps the state of network training in a folder, with one file for each run. */
export class CheckpointFolder {
  private readonly paths: string[] = [];

  constructor(
    private readonly folder: string,
    private readonly secondsBetween = SECONDS_BETWEEN,
  ) {}

  readonly checkpointsFor = (inputs: readonly object[]): Checkpoints => {
    const path = join(this.folder, `${digestOf(inputs)}.checkpoint`);
    this.paths.push(path);
    let last = performance.now();
    return {
      load: () => (existsSync(path) ? this.read(path) : undefined),
      offer: (current) => {
        if (performance.now() - last < 1000 * this.secondsBetween) return;
        // Training never yields to the event loop, so this cannot be `writeWhole`.
        this.inFolder(() => {
          mkdirSync(this.folder, { recursive: true });
          writeFileSync(`${path}.tmp`, serialize(privateCopy(current())), { flush: true });
          renameSync(`${path}.tmp`, path);
        });
        last = performance.now();
      },
    };
  };

  /** Removes the checkpoints of the runs so far, and the folder if they were all that it held. */
  clear(): void {
    const paths = this.paths.splice(0);
    const wasUsed = paths.some(existsSync);
    for (const path of paths) for (const own of [path, `${path}.tmp`]) rmSync(own, { force: true });
    if (wasUsed && readdirSync(this.folder).length === 0) rmdirSync(this.folder);
  }

  private read(path: string): Checkpoint {
    const bytes = this.inFolder(() => readFileSync(path));
    try {
      return deserialize(bytes);
    } catch {
      throw badInput(`${path}: the checkpoint is damaged; delete it to train from the start`);
    }
  }

  private inFolder<Result>(action: () => Result): Result {
    try {
      return action();
    } catch (error) {
      throw locate(this.folder, explainFailure(error));
    }
  }
}

/** Shared memory cannot be serialised. */
const privateCopy = ({ updatesDone, arrays }: Checkpoint): Checkpoint => ({
  updatesDone,
  arrays: arrays.map((array) => new Float32Array(array)),
});
