import { spawnSync } from "node:child_process";
import { existsSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { ROOT, readRecords } from "../recipes/corpora.ts";

export const CLI = "dist/node/cli.js";

export const scratch = mkdtempSync(join(tmpdir(), "endmark-"));
process.on("exit", () => rmSync(scratch, { recursive: true, force: true }));

export function records(path) {
  if (!existsSync(ROOT)) throw new Error("set ENDMARK_CORPORA to the folder of corpora; see recipes/README.md");
  return readRecords(join(ROOT, `${path}.jsonl.gz`));
}

/** Documents as flat strings, as they would come from a file. */
export const documents = (...paths) =>
  paths.flatMap((path) => records(`text/${path}`).map(({ sentences }) => sentences.join("")));

export const english = () => documents(...["brown", "craft", "ewt", "gum"].map((name) => `en/${name}.train`));

export const megabytes = (texts) => texts.reduce((sum, text) => sum + Buffer.byteLength(text), 0) / 1e6;

/** Runs the contenders in turn, several times over, and returns each one's least time in seconds: noise only adds. */
export function race(contenders, rounds = 9) {
  const times = Object.fromEntries(Object.keys(contenders).map((name) => [name, []]));
  for (let round = 0; round < rounds; round++) {
    for (const [name, run] of Object.entries(contenders)) {
      const start = performance.now();
      run();
      times[name].push((performance.now() - start) / 1000);
    }
  }
  return Object.fromEntries(Object.entries(times).map(([name, own]) => [name, Math.min(...own)]));
}

export function run(command, args, options = {}) {
  const result = spawnSync(command, args, { encoding: "utf8", maxBuffer: 2 ** 30, ...options });
  if (result.status !== 0) throw new Error(`${command} ${args.join(" ")}: ${result.error?.message ?? result.stderr}`);
  return result;
}

export const node = (...args) => run(process.execPath, args);

/** Runs the command after a shell's `prefix`, and returns its seconds and its peak memory in MB. */
export function measured(args, prefix = "") {
  const report = 'data:text/javascript,process.on("exit",()=>console.error("peak",process.resourceUsage().maxRSS))';
  const start = performance.now();
  const { stderr } = run("bash", [
    "-c",
    `${prefix} "$@" | wc -c`,
    "-",
    process.execPath,
    "--import",
    report,
    CLI,
    ...args,
  ]);
  return { seconds: (performance.now() - start) / 1000, peak: Math.round(/peak (\d+)/.exec(stderr)[1] / 1024), stderr };
}
