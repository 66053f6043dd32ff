import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, readdirSync, readFileSync, symlinkSync } from "node:fs";
import { gunzipSync } from "node:zlib";
import { describe, expect, it, vi } from "vitest";
import { runSplit } from "../src/cli/split-command.js";
import { gather } from "../src/decoding.js";
import { inPieces } from "../src/lists.js";
import { CLI, endmark, run, scratch, toySentences } from "./support.js";

// Root may list any folder, so the refusal is staged.
vi.mock("node:fs", async (original) => {
  const fs = await original<typeof import("node:fs")>();
  const readdirSync = (path, options) => {
    if (path.endsWith("locked")) throw Object.assign(new Error("denied"), { code: "EACCES", syscall: "scandir" });
    return fs.readdirSync(path, options);
  };
  return { ...fs, readdirSync };
});

const file = scratch();
const TEXT = "It rained. We left.\n";
const LINES = "It rained.\nWe left.\n";
const TOUR = readFileSync("examples/tour.vosk.jsonl");
const shell = (script) =>
  run("sh", ["-c", `endmark() { "$0" "${CLI}" "$@"; }; ${script}`, process.execPath], { cwd: file("") });

describe("an output", () => {
  it.each(["own.txt >> own.txt", "< own.txt >> own.txt"])("is never the input: split %s", (rest) => {
    const path = file("own.txt", TEXT);
    expect(shell(`endmark split ${rest}`)).toMatchObject({ status: 1, stderr: expect.stringMatching(/same file/) });
    expect(readFileSync(path, "utf8")).toBe(TEXT);
  });

  it.each(["/dev/stdout >>", "/dev/fd/3 3>>", "/dev/stderr 2>>"])("is appended to as the shell asks: %s", (target) => {
    const log = file("log", "earlier\n");
    file("in.txt", TEXT);
    expect(shell(`endmark split in.txt -o ${target} log`).status).toBe(0);
    expect(readFileSync(log, "utf8")).toBe(`earlier\n${LINES}`);
  });

  it("is zipped if its name says so, in the format that the rest of the name says", () => {
    endmark(["split", "-o", file("out.gz")], TEXT);
    endmark(["split", "-o", file("out.srt.GZ")], TOUR);
    expect(gunzipSync(readFileSync(file("out.gz"))).toString()).toBe(LINES);
    expect(gunzipSync(readFileSync(file("out.srt.GZ"))).toString()).toMatch(/^1\n00:00:00,600 --> /);
  });

  it("of training is not its language model too, by any path", () => {
    const data = file("train/data.txt", toySentences(50).join("\n"));
    symlinkSync(file("train"), file("link"));
    for (const arpa of ["train/m", "link/m"]) {
      const result = endmark(["train", data, "-o", file("train/m"), "--export-arpa", file(arpa)]);
      expect(result).toMatchObject({ status: 2, stderr: expect.stringMatching(/both name/) });
    }
    expect(existsSync(file("train/m"))).toBe(false);
  });
});

describe("a folder", () => {
  it("gives nothing more when it is converted into itself again", () => {
    for (const name of ["a.json", "sub/b.json", "sub/b.jsonl"]) file(`self/${name}`, TOUR);
    const listed = () => readdirSync(file("self"), { recursive: true }).sort();
    expect(shell("endmark split self -o self --to srt").status).toBe(0);
    const first = listed();
    expect(first).toEqual(expect.arrayContaining(["a.srt", "sub/b.json.srt", "sub/b.jsonl.srt"]));
    for (const inputs of ["self", "self/a.*"])
      expect(shell(`endmark split ${inputs} -o ./self --to srt`)).toMatchObject({
        status: 0,
        stderr: expect.stringMatching(/a\.srt exists/),
      });
    expect(listed()).toEqual(first);
  });

  it("is read past a pipe", () => {
    file("piped/z.txt", TEXT);
    expect(shell("mkfifo piped/fifo && endmark split piped -o unpiped")).toMatchObject({
      status: 0,
      stderr: expect.stringMatching(/piped.fifo: skipped/),
    });
    expect(readdirSync(file("unpiped"))).toEqual(["z.txt"]);
  });

  it("is read past a subfolder that cannot be, which is named", async () => {
    file("partly/locked/a.txt", TEXT);
    file("partly/z.txt", TEXT);
    const written = vi.spyOn(process.stderr, "write").mockReturnValue(true);
    const code = await runSplit([file("partly")], { to: "lines", output: file("rest") });
    const messages = written.mock.calls.join();
    written.mockRestore();
    expect([code, messages]).toEqual([1, expect.stringMatching(/partly.locked: permission denied/)]);
    expect(readFileSync(file("rest/z.txt"), "utf8")).toBe(LINES);
  });
});

it.each(["1", "2"])("answers each record on a live pipe, with %s jobs", async (jobs) => {
  const child = spawn(process.execPath, [CLI, "split", "--from", "records", "--jobs", jobs]);
  for (const id of [1, 2, 3]) {
    child.stdin.write(`${JSON.stringify({ id, text: TEXT })}\n`);
    expect(JSON.parse((await once(child.stdout, "data"))[0])).toMatchObject({ id, sentences: { length: 2 } });
  }
  child.stdin.end();
  expect(await once(child, "exit")).toEqual([0, null]);
});

describe("text that is longer than a string can be", () => {
  const half = "x".repeat(2 ** 28);

  it("is refused on the way in", async () => {
    await expect(gather([half, half], 2 ** 29 - 64, "a corpus file")).rejects.toMatchObject({ code: "TOO_LARGE" });
  });

  it("goes out in pieces", () => {
    const lengths = Array.from(
      inPieces(["a", half, half], (text) => text),
      ({ length }) => length,
    );
    expect(lengths.reduce((sum, length) => sum + length)).toBe(2 * half.length + 1);
  });
});
