import { createHash } from "node:crypto";
import { existsSync, mkdirSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { deserialize, serialize } from "node:v8";
import { writeWhole } from "../src/files.js";
import type { NetworkOptions } from "../src/learn/network/fit.js";
import { trainNetwork } from "../src/learn/network/fit.js";
import type { NetworkData } from "../src/learn/network/network.js";
import type { Examples, OnProgress } from "../src/learn/rows.js";

/** The source that training a network runs. */
function trainerFiles(): string[] {
  const learners = readdirSync("src/learn", { recursive: true, encoding: "utf8" }).filter((file) =>
    file.endsWith(".ts"),
  );
  return ["kernels/network.ts", ...learners.sort().map((file) => join("src/learn", file))];
}

/** A hash of all that a trained network depends on: its rows and labels, its options and the trainer's code. */
function keyOf(examples: Examples, options: NetworkOptions, codeFiles: readonly string[]): string {
  const hash = createHash("sha256").update(JSON.stringify(options));
  for (const [field, value] of Object.entries(examples)) {
    hash.update(`\n${field}\n`).update(ArrayBuffer.isView(value) ? (value as Uint8Array) : `${value}`);
  }
  for (const file of codeFiles) hash.update(readFileSync(file));
  return hash.digest("hex").slice(0, 16);
}

/** Networks take most of a recipe's time, so each is kept, and used again while nothing that it depends on changes. */
export async function cachedNetwork(
  name: string,
  examples: Examples,
  options: NetworkOptions,
  {
    folder = ".cache",
    codeFiles = trainerFiles(),
    onProgress,
  }: { folder?: string; codeFiles?: string[]; onProgress?: OnProgress } = {},
): Promise<NetworkData> {
  const path = join(folder, `network-${name}-${keyOf(examples, options, codeFiles)}.bin`);
  if (!existsSync(path)) {
    mkdirSync(folder, { recursive: true });
    await writeWhole(path, [serialize(trainNetwork(examples, options, onProgress))]);
  }
  return deserialize(readFileSync(path));
}
