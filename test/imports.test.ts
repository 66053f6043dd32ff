import { readdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path/posix";
import { expect, it } from "vitest";

/** Each part of src/ may import only itself and the parts before it. docs/architecture.md says what they do. */
const LAYERS = [
  "errors.ts",
  "lists.ts",
  "remedies.ts",
  "decoding.ts",
  "files.ts",
  "detection.ts",
  "generated",
  "runtime",
  "language",
  "learn",
  "lm",
  "audio",
  "combine",
  "model",
  "tag",
  "text",
  "chunk",
  "voice",
  "speech",
  "explain",
  "formats",
  "formats/transcripts",
  "formats/writers",
  "formats/corpora",
  "input",
  "evaluate",
  "train",
  "experiment",
  "adapters",
  "cli",
  ...["index.ts", "speech-common.ts", "speech.ts", "audio.ts", "train.ts"],
];

const MAY_USE_NODE = /^(cli|train|experiment)\/|^files\.ts$|-node\.ts$/;

/** The innermost part that holds a file, or -1. */
const layerOf = (path) => LAYERS.findLastIndex((layer) => path === layer || path.startsWith(`${layer}/`));

const sources = readdirSync("src", { recursive: true })
  .map((path) => path.replaceAll("\\", "/"))
  .filter((path) => path.endsWith(".ts") && !path.startsWith("generated/"));

// Imports of types count too.
const imports = sources.flatMap((file) =>
  Array.from(
    readFileSync(`src/${file}`, "utf8").matchAll(/\b(?:from |import ?\(?)"((?:\.|node:)[^"]*)"/g),
    ([, name]) => ({
      file,
      target: name.startsWith(".") ? join(dirname(file), name).replace(/\.js$/, ".ts") : name,
    }),
  ),
);

it("has a layer for every source file", () => {
  expect(sources.filter((file) => layerOf(file) < 0)).toEqual([]);
});

it("imports one way between folders", () => {
  const inner = imports.filter(({ target }) => target.endsWith(".ts"));
  expect(inner).toContainEqual({ file: "text/segment.ts", target: "errors.ts" });
  expect(inner.filter(({ file, target }) => layerOf(target) < 0 || layerOf(target) > layerOf(file))).toEqual([]);
});

it("keeps Node out of all that runs in a browser", () => {
  const needNode = imports.filter(({ target }) => target.startsWith("node:") || MAY_USE_NODE.test(target));
  expect(needNode.filter(({ file }) => !MAY_USE_NODE.test(file) && file !== "train.ts")).toEqual([]);
});
