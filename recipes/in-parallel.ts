import { availableParallelism } from "node:os";
import { Tinypool } from "tinypool";

/** Calls a module's exported function once for each input, in a process for each core. */
export async function inParallel<Input, Result>(
  module: string,
  { name }: (input: Input) => Result,
  inputs: readonly Input[],
): Promise<Awaited<Result>[]> {
  const pool = new Tinypool({
    filename: module,
    // Threads cannot load TypeScript under Node 20.
    runtime: "child_process",
    serialization: "advanced",
    execArgv: process.execArgv,
    env: process.env as Record<string, string>,
    maxThreads: availableParallelism(),
  });
  try {
    return await Promise.all(inputs.map((input) => pool.run(input, { name })));
  } finally {
    await pool.destroy();
  }
}
