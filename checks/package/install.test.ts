import { readdirSync, statSync } from "node:fs";
import { resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { gzipSync } from "node:zlib";
import { buildSync } from "esbuild";
import { describe, expect, it } from "vitest";
import { run, scratch } from "../../test/support.js";

const file = scratch();

function succeed(command, args, cwd = ".") {
  const { status, stdout, stderr } = run(command, args, { cwd });
  expect(status, stdout + stderr).toBe(0);
  return stdout;
}

succeed("npm", ["pack", "--pack-destination", file("")]);
const tarball = file(readdirSync(file(""))[0]);

const PROGRAM = `
import { segment, type Sentence } from "endmark";
import { split } from "endmark/en";
import { loadSpeechModel, segmentSpeech } from "endmark/speech";
const sentences: Sentence[] = segment("It rained. We left.");
// @ts-expect-error: the options are typed
const wrong = () => segment("", { format: "pdf" });
console.log(sentences[1].start, split("Yes. No.").length, segmentSpeech([{ word: "thanks" }], { model: await loadSpeechModel("en") })[0].text);
`;

// Each speech model is in it twice: as a file for Node, and as a module for the web, which compresses less well.
it("packs a sound tarball within 66 MB", () => {
  expect(statSync(tarball).size).toBeLessThan(66e6);
  succeed("npx", ["publint", "--strict", tarball]);
  succeed("npx", ["attw", "--profile", "esm-only", tarball]);
});

describe.each([
  ["tarball", tarball],
  ["git", `git+${pathToFileURL(resolve("."))}`],
])("installed from %s", (name, source) => {
  const cwd = file(name);
  const bundle = (entry, platform) =>
    buildSync({ stdin: { contents: entry, resolveDir: cwd }, bundle: true, format: "esm", platform, write: false })
      .outputFiles[0].text;

  it("runs as a command and as a typed library", () => {
    file(`${name}/package.json`, '{"type": "module"}');
    succeed("npm", ["install", "--no-audit", "--no-fund", source], cwd);
    expect(succeed("npx", ["--no", "endmark", "split", resolve("examples/tour.vosk.jsonl")], cwd)).toMatch(
      /^Good morning/,
    );
    succeed(
      resolve("node_modules/.bin/tsc"),
      ["--strict", "--module", "nodenext", "--target", "es2022", file(`${name}/main.ts`, PROGRAM)],
      cwd,
    );
    expect(succeed(process.execPath, ["main.js"], cwd)).toBe("11 2 Thanks.\n");
    expect(
      succeed(process.execPath, ["--input-type=commonjs", "-p", 'require("endmark").split("Yes. No.")[1]'], cwd),
    ).toBe("No.\n");
  }, 600_000);

  it("bundles for browsers and for Node", () => {
    expect(bundle('export * from "endmark"; export * as speech from "endmark/speech";', "browser")).not.toMatch(
      /["']node:|\beval\(|new Function/,
    );
    expect(gzipSync(bundle('export * from "endmark/en";', "browser")).length).toBeLessThan(400_000);
    const moved = file(
      `${name}-moved.mjs`,
      bundle('import { split } from "endmark"; console.log(split("Yes. No.")[1]);', "node"),
    );
    expect(succeed(process.execPath, [moved])).toBe("No.\n");
  });
});
