import { existsSync, mkdirSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { deserialize, serialize } from "node:v8";
import { writeWhole } from "../src/files.js";
import { fitNetwork, type NetworkOptions } from "../src/learn/network/fit.js";
import type { FittedNetwork } from "../src/learn/network/fitted.js";
import type { Examples, OnProgress } from "../src/learn/rows.js";
import { CheckpointFolder, digestOf } from "../src/train/checkpoints.js";

export const CACHE = ".cache";

/** The source that training a network runs. */
function trainerFiles(): string[] {
  return ["kernels/network", "src/learn"].flatMap((folder) =>
    readdirSync(folder, { recursive: true, encoding: "utf8" })
      .filter((file) => file.endsWith(".ts"))
      .sort()
      .map((file) => join(folder, file)),
  );
}

/**
 * Networks take most of a recipe's time, so each is kept, and used again while its rows, its options and the trainer's
 * code stay the same. One that is stopped goes on from its last checkpoint.
 */
export async function cachedNetwork(
  name: string,
  examples: Examples,
  options: NetworkOptions,
  {
    folder = CACHE,
    codeFiles = trainerFiles(),
    onProgress,
  }: { folder?: string; codeFiles?: string[]; onProgress?: OnProgress } = {},
): Promise<FittedNetwork> {
  const { start = {}, host, ...settings } = options;
  const key = digestOf([examples, settings, start, codeFiles.map((file) => readFileSync(file))]);
  const path = join(folder, `network-${name}-${key}.bin`);
  if (!existsSync(path)) {
    mkdirSync(folder, { recursive: true });
    const checkpoints = new CheckpointFolder(folder);
    const resuming = { ...options, host: { ...host, checkpointsFor: checkpoints.checkpointsFor } };
    await writeWhole(path, [serialize(fitNetwork(examples, resuming, onProgress))]);
    checkpoints.clear();
  }
  return deserialize(readFileSync(path));
}
