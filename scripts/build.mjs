// Bundles the package twice, for Node and for all else. Both builds import the models from dist/endmark-models.
// A few large files load several times faster than many small ones, and constants are folded across them.
import { execFileSync } from "node:child_process";
import { chmodSync, copyFileSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { basename, resolve } from "node:path";
import { build } from "rolldown";
import "./generate/index.mjs";
import { modelNames, speechLanguages } from "./generate/indexes.mjs";
import { PLAYGROUND_CONSTANTS, writePlaygroundFiles } from "./playground.mjs";

const read = (path) => readFileSync(path, "utf8");
const manifest = JSON.parse(read("package.json"));
const installed = Object.keys({
  ...manifest.dependencies,
  ...manifest.optionalDependencies,
  ...manifest.peerDependencies,
});

const library = {
  index: "src/index.ts",
  speech: "src/speech.ts",
  audio: "src/audio.ts",
  ...Object.fromEntries(speechLanguages.map((tag) => [`speech-${tag}`, `src/generated/speech-${tag}.ts`])),
  ...Object.fromEntries(readdirSync("src/adapters").map((file) => [file.replace(/\.ts$/, ""), `src/adapters/${file}`])),
};

const swap = (ending, path) => ({ name: "swap", resolveId: (id) => (id.endsWith(ending) ? resolve(path) : null) });

const sharedModels = {
  name: "shared models",
  resolveId: (id) =>
    id.includes("/endmark-models/") ? { id: `../endmark-models/${basename(id)}`, external: true } : null,
};

/** All that `endmark` itself needs goes into one file. */
const core = {
  codeSplitting: { groups: [{ name: "core", test: /src.(chunk.chunk|text.segmenter|text.stream|voice.stream)\.ts$/ }] },
};

const bundle = (folder, input, plugins, output) =>
  build({
    input,
    plugins,
    platform: folder === "node" ? "node" : "neutral",
    resolve: { mainFields: ["module", "main"] },
    external: (id) => id.startsWith("node:") || installed.some((name) => id === name || id.startsWith(`${name}/`)),
    makeAbsoluteExternalsRelative: false,
    preserveEntrySignatures: "allow-extension",
    transform: { target: "es2022", define: PLAYGROUND_CONSTANTS },
    onLog: (level, log, show) => log.code === "CIRCULAR_DEPENDENCY" || show(level, log),
    output: { dir: `dist/${folder}`, comments: { jsdoc: false }, polyfillRequire: false, ...output },
  });

rmSync("dist", { recursive: true, force: true });
const results = await Promise.all([
  bundle(
    "node",
    {
      ...library,
      train: "src/train.ts",
      cli: "src/cli/main.ts",
      worker: "src/cli/worker.ts",
      "helper-thread": "src/train/helper-thread.ts",
    },
    [
      swap("/text-bytes.js", "src/model/text-bytes-node.ts"),
      swap("/inflate.js", "src/runtime/inflate-node.ts"),
      sharedModels,
    ],
    core,
  ),
  bundle("web", { ...library, "playground-worker": "playground/worker/main.ts" }, [sharedModels], core),
  // Alone, so that the page shares no file with the models.
  bundle("web", { playground: "playground/page/main.ts" }, [], {}),
  bundle(
    "web",
    { en: "src/index.ts" },
    [swap("endmark-models/text.js", "src/generated/endmark-models/text-en.js")],
    {},
  ),
]);
mkdirSync("dist/endmark-models");
// The small English model is inside dist/web/en.js.
for (const name of modelNames.filter((own) => own !== "text-en"))
  copyFileSync(`src/generated/endmark-models/${name}.js`, `dist/endmark-models/${name}.js`);
chmodSync("dist/node/cli.js", 0o755);
writePlaygroundFiles("dist/web");

// What is bundled keeps its licence.
const modules = results.flatMap(({ output }) => output.flatMap(({ moduleIds = [] }) => moduleIds));
const packages = new Set(
  modules.flatMap((path) => /.*node_modules\/(?:@[^/]+\/)?[^/]+/.exec(path.replaceAll("\\", "/")) ?? []),
);
const notices = [...packages].sort().map((folder) => {
  const { name, version, license } = JSON.parse(read(`${folder}/package.json`));
  const file = readdirSync(folder).find((own) => /^licen[cs]e/i.test(own));
  const text = file ? read(`${folder}/${file}`) : read(`${folder}/README.md`).split(/#+ licen[cs]e/i)[1];
  return `${name} ${version} (${license})\n\n${text?.trim() ?? ""}\n`;
});
writeFileSync("dist/THIRD-PARTY.txt", notices.join(`\n${"-".repeat(80)}\n\n`));

execFileSync(process.execPath, ["node_modules/typescript/bin/tsc", "-p", "tsconfig.build.json"], { stdio: "inherit" });
