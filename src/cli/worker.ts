// What each thread of `--jobs` runs.

import type { SplitFlags } from "./flags.js";
import { OptionResolver } from "./option-resolver.js";
import { type Batch, type BatchResult, runBatch } from "./record-batch.js";

const notices = new Set<string>();
let resolver: Promise<OptionResolver> | undefined;

export default async function work({
  batch,
  flags,
}: {
  batch: Batch;
  flags: SplitFlags;
}): Promise<BatchResult & { notices: string[] }> {
  resolver ??= OptionResolver.open(flags, (notice) => notices.add(notice));
  const { output, errors } = await runBatch(batch, await resolver, flags);
  // Encoding here spares the one thread that writes.
  return { output: Buffer.from(output), errors, notices: [...notices] };
}
