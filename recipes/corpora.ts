import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { brotliDecompressSync, gunzipSync } from "node:zlib";
import type { LabelledWord } from "../src/speech/labels.js";

/** The folder of corpora; recipes/README.md describes it. */
export const ROOT = process.env.ENDMARK_CORPORA ?? "../shared/corpora";

export type Medium = "text" | "speech" | "audio" | "prose";
export type Split = "train" | "dev" | "test";

export interface Source {
  readonly medium: Medium;
  /** Such as "en/ewt". */
  readonly name: string;
  readonly lang: string;
  readonly corpus: string;
  readonly ship: string;
  readonly licence: string;
  readonly credit: string;
  /** Such as "speech: parliament, edited". */
  readonly kind?: string;
  readonly labels?: string;
  readonly order?: string;
}

export interface CorpusRecord {
  readonly id: string;
  readonly sentences: string[];
  readonly words?: LabelledWord[];
  readonly audio?: string;
}

export function sources(medium: Medium): Source[] {
  const [header, ...rows] = readFileSync(join(ROOT, medium, "SOURCES.tsv"), "utf8")
    .trim()
    .split("\n")
    .map((line) => line.split("\t"));
  return rows.map(
    (row) =>
      ({ ...Object.fromEntries(header.map((key, i) => [key, row[i]])), medium, name: `${row[0]}/${row[1]}` }) as Source,
  );
}

export function readRecords(path: string): CorpusRecord[] {
  const decompress = path.endsWith(".br") ? brotliDecompressSync : gunzipSync;
  const lines = decompress(readFileSync(path)).toString().trim().split("\n");
  return lines.map((line) => JSON.parse(line));
}

export const splitPath = (medium: Medium, name: string, split: Split): string | undefined =>
  [".jsonl.gz", ".text.jsonl.gz", ".text.jsonl.br"]
    .map((ending) => join(ROOT, medium, `${name}.${split}${ending}`))
    .find(existsSync);

/** The corpora that a shipped model may learn from. */
export const shippableSources = (medium: Medium): Source[] =>
  sources(medium).filter(({ ship, name }) => ship === "yes" && splitPath(medium, name, "train"));

/** Recipes use the two functions below, and only checks read a test split. */
export function readSplit(medium: Medium, name: string, split: Split): CorpusRecord[] {
  const path = splitPath(medium, name, split);
  if (!path) throw new Error(`the ${medium} corpus ${name} has no ${split} split in ${ROOT}`);
  return readRecords(path);
}

/** The only way by which a recipe gets data to learn from. */
export function shippableTrain(medium: Medium, name: string): CorpusRecord[] {
  if (sources(medium).find((source) => source.name === name)?.ship !== "yes")
    throw new Error(`the licence of ${name} does not let a model ship`);
  return readSplit(medium, name, "train");
}

/** For calibration, combination and thresholds. */
export const devSplit = (medium: Medium, name: string): CorpusRecord[] => readSplit(medium, name, "dev");
