import { createReadStream, createWriteStream, rmSync } from "node:fs";
import { open, realpath, rename, stat } from "node:fs/promises";
import { basename, dirname, join, resolve } from "node:path";
import { pipeline, type Readable, type Writable } from "node:stream";
import { buffer } from "node:stream/consumers";
import { pipeline as pipeAll } from "node:stream/promises";
import { createGunzip, createGzip } from "node:zlib";
import { decodeText, isZipped } from "./decoding.js";
import { badInput, EndmarkError, tooLarge } from "./errors.js";

const SYSTEM_CAUSES: Readonly<Record<string, string>> = {
  ENOENT: "no such file or folder; check the path",
  ENOTDIR: "part of the path is not a folder; check the path",
  EEXIST: "a file is in the way of a folder; choose another path",
  EISDIR: "this is a folder; name a file",
  EACCES: "permission denied",
  EPERM: "permission denied",
  EROFS: "the file system is read-only",
  ENOSPC: "the disk is full",
  Z_BUF_ERROR: "the gzip file is cut off",
  Z_DATA_ERROR: "this is not a valid gzip file",
};

/** Rewords a system error as one of ours. */
export function explainFailure(error: unknown): unknown {
  const { code = "", syscall, message } = error as NodeJS.ErrnoException;
  return error instanceof EndmarkError || !(syscall || code in SYSTEM_CAUSES)
    ? error
    : badInput(SYSTEM_CAUSES[code] ?? message);
}

/** A file's bytes, unzipped if its name ends in .gz. "-" is standard input. */
export async function* readBytes(path: string): AsyncGenerator<Buffer> {
  const file: Readable = path === "-" ? process.stdin : createReadStream(path);
  try {
    yield* isZipped(path) ? pipeline(file, createGunzip(), () => {}) : file;
  } catch (error) {
    throw explainFailure(error);
  }
}

/** The last bytes of a plain file. A pipe or a zipped file has none to show before it is read. */
export async function readTail(path: string, length: number): Promise<Buffer | undefined> {
  const stats = await stat(path).catch(() => undefined);
  if (!stats?.isFile() || isZipped(path)) return undefined;
  return buffer(createReadStream(path, { start: Math.max(0, stats.size - length) })).catch(() => undefined);
}

const MAX_WHOLE_BYTES = 2 ** 29;

export async function readWhole(path: string): Promise<Buffer> {
  const pieces: Buffer[] = [];
  let length = 0;
  for await (const piece of readBytes(path)) {
    length += piece.length;
    if (length > MAX_WHOLE_BYTES) throw tooLarge(`the file is larger than ${MAX_WHOLE_BYTES / 2 ** 20} MB`);
    pieces.push(piece);
  }
  return Buffer.concat(pieces);
}

export const readText = (path: string, encoding?: string): AsyncGenerator<string> =>
  decodeText(readBytes(path), encoding);

const SIGNALS = ["SIGINT", "SIGTERM", "SIGHUP"] as const;

/** Names of a descriptor that the shell has opened, and perhaps for appending. */
const DESCRIPTOR = /^\/(?:dev\/(?:std(out|err)|fd\/(\d+))|proc\/self\/fd\/(\d+))$/;

function descriptorOf(path: string): number | undefined {
  const [, stream, number, inProc] = DESCRIPTOR.exec(resolve(path)) ?? [];
  if (stream) return stream === "out" ? 1 : 2;
  return (number ?? inProc) === undefined ? undefined : Number(number ?? inProc);
}

/**
 * Writes under a temporary name and renames, so that the file appears whole or not at all. It is zipped if its name
 * ends in .gz.
 */
export async function writeWhole(
  path: string,
  content: Iterable<string | Uint8Array> | AsyncIterable<string | Uint8Array>,
): Promise<void> {
  const pourInto = (file: Writable): Promise<void> =>
    isZipped(path) ? pipeAll(content, createGzip(), file) : pipeAll(content, file);
  const existing = await stat(path).catch(() => undefined);
  if (existing?.isDirectory()) throw badInput(`cannot write ${path}: this is a folder; name a file`);
  // A device or pipe cannot be replaced, and must not be.
  if (existing && !existing.isFile()) return pourInto(createWriteStream(path));
  const fd = descriptorOf(path);
  if (fd !== undefined) return pourInto(createWriteStream(path, { fd, autoClose: false }));
  const target = existing ? await realpath(path) : path;
  const temporary = join(dirname(target), `.${basename(target).slice(0, 100)}.${process.pid}.tmp`);
  const abandon = (signal: NodeJS.Signals): void => {
    rmSync(temporary, { force: true });
    if (process.listenerCount(signal) === 0) process.kill(process.pid, signal);
  };
  for (const signal of SIGNALS) process.once(signal, abandon);
  try {
    const file = await open(temporary, "w", existing?.mode);
    await pourInto(file.createWriteStream({ flush: true }));
    await rename(temporary, target);
  } catch (error) {
    if ((error as NodeJS.ErrnoException).syscall !== "open") rmSync(temporary, { force: true });
    const explained = explainFailure(error);
    throw explained === error ? error : badInput(`cannot write ${path}: ${(explained as Error).message}`);
  } finally {
    for (const signal of SIGNALS) process.off(signal, abandon);
  }
}
