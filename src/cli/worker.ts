// What each thread of `--jobs` runs.
import { Engine } from "./engine.js";
import type { SplitFlags } from "./flags.js";
import { type Batch, type BatchResult, runBatch } from "./record-batch.js";

const notices = new Set<string>();
let engine: Promise<Engine> | undefined;

export default async function work({
  batch,
  flags,
}: {
  batch: Batch;
  flags: SplitFlags;
}): Promise<BatchResult & { notices: string[] }> {
  engine ??= Engine.open(flags, (notice) => notices.add(notice));
  const { output, errors } = await runBatch(batch, await engine, flags);
  // Encoding here spares the one thread that writes.
  return { output: Buffer.from(output), errors, notices: [...notices] };
}
