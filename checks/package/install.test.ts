import { existsSync, readdirSync, readFileSync, statSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { gzipSync } from "node:zlib";
import { buildSync } from "esbuild";
import { describe, expect, it } from "vitest";
import { run, scratch } from "../../test/support.js";
import { ANSWER, MAIN, PROGRAM as PROGRAM_TO_BUNDLE, RUNTIMES } from "./runtimes.js";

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

it("packs a sound tarball within 32 MB", () => {
  expect(statSync(tarball).size).toBeLessThan(32e6);
  succeed("npx", ["publint", "--strict", tarball]);
  succeed("npx", ["attw", "--profile", "esm-only", tarball]);
});

describe.each([
  ["tarball", tarball],
  ["git", `git+${pathToFileURL(resolve("."))}`],
])("installed from %s", (name, source) => {
  const cwd = file(name);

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
});

const project = (name, content) => file(`tarball/${name}`, content);
const bundle = (entry, platform) =>
  buildSync({
    stdin: { contents: entry, resolveDir: project("") },
    ...{ bundle: true, format: "esm", platform, write: false, metafile: true },
  });

it("bundles for browsers without Node or eval, and English within 400 KB", () => {
  const textOf = (entry) => bundle(entry, "browser").outputFiles[0].text;
  expect(textOf('export * from "endmark"; export * as speech from "endmark/speech";')).not.toMatch(
    /["']node:|\beval\(|new Function/,
  );
  expect(gzipSync(textOf('export * from "endmark/en";')).length).toBeLessThan(400_000);
}, 600_000);

it.each(["browser", "node"])("bundles only the models that a program for %s can ask for", (platform) => {
  const modelsIn = (entry) =>
    Object.keys(bundle(`export * from "${entry}";`, platform).metafile.inputs)
      .flatMap((path) => /endmark-models\/(.*)\.js$/.exec(path)?.[1] ?? [])
      .sort();
  expect(modelsIn("endmark")).toEqual(["text"]);
  expect(modelsIn("endmark/speech/en")).toEqual(["marks", "speech-en", "speech-timing", "text"]);
});

it.each(Object.entries(RUNTIMES))(
  "runs under %s",
  (_, build) => {
    project("program.js", PROGRAM_TO_BUNDLE);
    project("main.js", MAIN);
    file("away/package.json", '{"type": "module"}');
    const away = (name, content) => file(`away/${name}`, content);
    const [command, ...args] = build({ project, away, succeed: (tool, own) => succeed(tool, own, project("")) });
    const { status, stdout, stderr } = run(command, args, { cwd: project("") });
    expect([status, stdout + stderr]).toEqual([0, expect.stringContaining(ANSWER)]);
  },
  600_000,
);

it("has every page and picture that its manual links to", () => {
  const installed = project("node_modules/endmark");
  const pages = readdirSync(installed, { recursive: true }).filter((path) => /^(?!node_modules).*\.md$/.test(path));
  const targets = pages.flatMap((page) =>
    Array.from(
      readFileSync(join(installed, page), "utf8").matchAll(/\]\((?!https?:|#)([^)#\s]+\.\w+)[)#]/g),
      ([, link]) => join(dirname(page), link),
    ),
  );
  expect(targets).toContain("docs/text.md");
  expect(targets.filter((target) => !existsSync(join(installed, target)))).toEqual([]);
});
