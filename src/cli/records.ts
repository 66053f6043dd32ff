import type { SplitFlags } from "./flags.js";
import type { OptionResolver } from "./option-resolver.js";
import { type Batch, type BatchResult, LINE_FEED, runBatch } from "./record-batch.js";
import { warnOnce } from "./terminal.js";

const MAX_RECORD_BYTES = 2 ** 26;
/** How many batches may be under way for each thread. */
const BATCHES_A_JOB = 16;

/** Cuts a stream at line ends into batches, one for each piece that ends a line. A line past the limit comes as its number alone. */
async function* batchesOf(source: AsyncIterable<Buffer>): AsyncGenerator<Batch | number> {
  let partial: Buffer[] = [];
  let [partialLength, nextLine] = [0, 1];
  function* take(piece: Buffer): Generator<Batch | number> {
    let rest = piece;
    const firstEnd = piece.indexOf(LINE_FEED) + 1;
    if (firstEnd > 0 && partialLength + firstEnd > MAX_RECORD_BYTES) {
      yield nextLine++;
      [partial, partialLength, rest] = [[], 0, piece.subarray(firstEnd)];
    }
    const end = rest.lastIndexOf(LINE_FEED) + 1;
    if (end > 0) {
      yield { bytes: Buffer.concat([...partial, rest.subarray(0, end)]), firstLine: nextLine };
      for (let at = rest.indexOf(LINE_FEED); at >= 0; at = rest.indexOf(LINE_FEED, at + 1)) nextLine++;
      [partial, partialLength] = [[], 0];
    }
    partialLength += rest.length - end;
    if (partialLength <= MAX_RECORD_BYTES) partial.push(rest.subarray(end));
  }
  for await (const piece of source) yield* take(piece);
  yield* take(Buffer.from("\n"));
}

function refusal(line: number): BatchResult {
  const error = `line ${line}: a record may have at most ${MAX_RECORD_BYTES / 2 ** 20} MB; cut the document into parts`;
  return { output: `${JSON.stringify({ error })}\n`, errors: [error] };
}

type ThreadResult = BatchResult & { notices?: string[] };
type Reading = Promise<IteratorResult<Batch | number>>;

/** Results in the order of the input, from `jobs` threads. */
export async function* runRecords(
  source: AsyncIterable<Buffer>,
  resolver: OptionResolver,
  flags: SplitFlags,
): AsyncGenerator<BatchResult> {
  const { jobs = 1 } = flags;
  if (jobs === 1) {
    for await (const batch of batchesOf(source))
      yield typeof batch === "number" ? refusal(batch) : await runBatch(batch, resolver, flags);
    return;
  }
  const { Tinypool } = await import("tinypool");
  const pool = new Tinypool({
    filename: new URL("./worker.js", import.meta.url).href,
    minThreads: jobs,
    maxThreads: jobs,
    concurrentTasksPerWorker: 4,
  });
  const running: Promise<ThreadResult>[] = [];
  const batches = batchesOf(source);
  /** A failure is reported when its turn comes, not as an unhandled rejection. */
  const watched = <Value>(promise: Promise<Value>): Promise<Value> => {
    promise.catch(() => {});
    return promise;
  };
  let reading: Reading | undefined = watched(batches.next());
  try {
    while (reading || running.length > 0) {
      // On a live pipe, results must come out while the next records are awaited.
      const wanted: Reading[] = reading !== undefined && running.length < BATCHES_A_JOB * jobs ? [reading] : [];
      const event: ThreadResult | Awaited<Reading> = await Promise.race([...running.slice(0, 1), ...wanted]);
      if ("output" in event) {
        running.shift();
        event.notices?.forEach(warnOnce);
        yield event;
        continue;
      }
      reading = event.done ? undefined : watched(batches.next());
      if (event.done) continue;
      const batch = event.value;
      running.push(typeof batch === "number" ? Promise.resolve(refusal(batch)) : watched(pool.run({ batch, flags })));
    }
  } finally {
    await pool.destroy();
  }
}
