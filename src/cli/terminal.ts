import { once } from "node:events";

/** One line on standard error. File names and data may hold anything, so control characters are blanked. */
export function warn(message: string): void {
  process.stderr.write(
    `${process.stderr.isTTY ? "\r\x1b[K" : ""}endmark: ${message.replace(/[\p{Cc}\u2028\u2029]+/gu, " ")}\n`,
  );
}

const warned = new Set<string>();

export function warnOnce(message: string): void {
  if (!warned.has(message)) warn(message);
  warned.add(message);
}

/** Writes to standard output, and waits whenever its reader falls behind. */
export async function print(content: Iterable<string> | AsyncIterable<string | Uint8Array>): Promise<void> {
  for await (const piece of content)
    if (piece.length > 0 && !process.stdout.write(piece)) await once(process.stdout, "drain");
}

const minutes = (seconds: number): string =>
  seconds < 90 ? `${Math.ceil(seconds)} s` : `${Math.round(seconds / 60)} min`;

/** Progress with the time left: one changing line on a terminal, and a line now and then in a log. */
export class ProgressLine {
  private step = "";
  private startedAt = 0;
  private shownAt = 0;

  show(step: string, done: number, detail = ""): void {
    const now = Date.now();
    const isNew = step !== this.step;
    if (isNew) [this.step, this.startedAt] = [step, now];
    if (!isNew && now - this.shownAt < (process.stderr.isTTY ? 200 : 5000)) return;
    this.shownAt = now;
    const left =
      !isNew && done > 0 ? `, about ${minutes((((now - this.startedAt) / 1000) * (1 - done)) / done)} left` : "";
    const line = `${step}:${detail && ` ${detail}`}${Number.isNaN(done) ? "" : ` ${Math.floor(100 * done)}%`}${left}`;
    process.stderr.write(process.stderr.isTTY ? `\r\x1b[K${line}` : `${line}\n`);
  }

  clear(): void {
    if (process.stderr.isTTY && this.step) process.stderr.write("\r\x1b[K");
  }
}
