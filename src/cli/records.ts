import type { SplitFlags } from "./flags.js";
import type { OptionResolver } from "./option-resolver.js";
import { type Batch, type BatchResult, LINE_FEED, runBatch } from "./record-batch.js";
import { warnOnce } from "./terminal.js";

const MAX_RECORD_BYTES = 2 ** 26;
/** Bytes for one message to a thread. */
const THREAD_BATCH = 1 << 18;

/** Cuts a stream at line ends into batches of at least `size` bytes. A line past the limit comes as its number alone. */
async function* batchesOf(source: AsyncIterable<Buffer>, size: number): AsyncGenerator<Batch | number> {
  let lines: Buffer[] = [];
  let partial: Buffer[] = [];
  let [linesLength, partialLength, firstLine, nextLine] = [0, 0, 1, 1];
  function* flush(): Generator<Batch> {
    if (linesLength > 0) yield { bytes: Buffer.concat(lines), firstLine };
    [lines, linesLength, firstLine] = [[], 0, nextLine];
  }
  function* take(piece: Buffer): Generator<Batch | number> {
    let rest = piece;
    const firstEnd = piece.indexOf(LINE_FEED) + 1;
    if (firstEnd > 0 && partialLength + firstEnd > MAX_RECORD_BYTES) {
      yield* flush();
      yield nextLine;
      [partial, partialLength, firstLine, rest] = [[], 0, ++nextLine, piece.subarray(firstEnd)];
    }
    const end = rest.lastIndexOf(LINE_FEED) + 1;
    if (end > 0) {
      for (let at = rest.indexOf(LINE_FEED); at >= 0; at = rest.indexOf(LINE_FEED, at + 1)) nextLine++;
      lines = lines.concat(partial, [rest.subarray(0, end)]);
      [partial, partialLength, linesLength] = [[], 0, linesLength + partialLength + end];
    }
    partialLength += rest.length - end;
    if (partialLength <= MAX_RECORD_BYTES) partial.push(rest.subarray(end));
    if (linesLength >= size) yield* flush();
  }
  for await (const piece of source) yield* take(piece);
  yield* take(Buffer.from("\n"));
  yield* flush();
}

function refusal(line: number): BatchResult {
  const error = `line ${line}: a record may have at most ${MAX_RECORD_BYTES / 2 ** 20} MB; cut the document into parts`;
  return { output: `${JSON.stringify({ error })}\n`, errors: [error] };
}

/** Results in the order of the input, from `jobs` threads. */
export async function* runRecords(
  source: AsyncIterable<Buffer>,
  resolver: OptionResolver,
  flags: SplitFlags,
): AsyncGenerator<BatchResult> {
  const { jobs = 1 } = flags;
  if (jobs === 1) {
    for await (const batch of batchesOf(source, 1))
      yield typeof batch === "number" ? refusal(batch) : await runBatch(batch, resolver, flags);
    return;
  }
  const { Tinypool } = await import("tinypool");
  const pool = new Tinypool({
    filename: new URL("./worker.js", import.meta.url).href,
    minThreads: jobs,
    maxThreads: jobs,
    concurrentTasksPerWorker: 2,
  });
  const running: Promise<BatchResult & { notices?: string[] }>[] = [];
  const next = async (): Promise<BatchResult> => {
    const result = await (running.shift() as (typeof running)[number]);
    result.notices?.forEach(warnOnce);
    return result;
  };
  try {
    for await (const batch of batchesOf(source, THREAD_BATCH)) {
      running.push(typeof batch === "number" ? Promise.resolve(refusal(batch)) : pool.run({ batch, flags }));
      // A failure is reported when its turn comes, not as an unhandled rejection.
      running[running.length - 1].catch(() => {});
      if (running.length >= 4 * jobs) yield await next();
    }
    while (running.length > 0) yield await next();
  } finally {
    await pool.destroy();
  }
}
