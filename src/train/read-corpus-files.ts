import type { Stats } from "node:fs";
import { readdir, stat } from "node:fs/promises";
import { basename, dirname, join, resolve } from "node:path";
import { gather } from "../decoding.js";
import { locate } from "../errors.js";
import { explainFailure, readText } from "../files.js";
import type { CorpusDocument } from "../formats/corpora/document.js";
import type { CorpusOptions } from "../formats/corpora/read.js";
import { detectCorpus, readCorpus } from "../formats/corpora/read.js";
import { labelSentences } from "../speech/labels.js";
import { findCopies } from "./copies.js";
import type { CorpusFile } from "./corpus-file.js";
import { counted, isPunctuated, isSpoken } from "./corpus-file.js";

export interface CorpusFileOptions extends CorpusOptions {
  readonly encoding?: string;
  /** Told of the files that are left out, and why. By default, these are process warnings. */
  readonly onNotice?: (message: string) => void;
}

/** V8's longest string. */
const MAX_CORPUS_LENGTH = 2 ** 29 - 64;
const MAX_NAMED_FILES = 3;

/** In a folder, a pipe or a device is passed over, since it might never end. */
async function filesAt(path: string): Promise<string[]> {
  const statOf = (own: string): Promise<Stats | undefined> => stat(own).catch(() => undefined);
  if (!(await statOf(path))?.isDirectory()) return [path];
  const names = await readdir(path).catch((error) => Promise.reject(locate(path, explainFailure(error))));
  const paths = names
    .filter((name) => !name.startsWith("."))
    .sort()
    .map((name) => join(path, name));
  const kinds = await Promise.all(paths.map(statOf));
  return paths.filter((_, i) => !kinds[i] || kinds[i].isFile() || kinds[i].isDirectory());
}

async function readCorpusFile(path: string, options: CorpusFileOptions): Promise<CorpusFile> {
  try {
    const text = await gather(readText(path, options.encoding), MAX_CORPUS_LENGTH, "a corpus file");
    const { format = detectCorpus(text) } = options;
    const isUntimedSpeech = /\.text\.jsonl(\.gz)?$/.test(path);
    const documents = readCorpus(text, { ...options, format }).map(({ id, audio, sentences, ...rest }, i) => ({
      ...rest,
      ...(isUntimedSpeech && sentences ? { words: labelSentences(sentences) } : { sentences }),
      id: id ?? `${basename(path)}#${i + 1}`,
      audio: audio && resolve(dirname(path), audio),
    }));
    return { path, format, documents };
  } catch (error) {
    throw locate(path, error);
  }
}

/** One line, however many files there are. */
function leftOut(names: readonly string[], reason: string): string {
  const more = names.length > MAX_NAMED_FILES ? `, and ${names.length - MAX_NAMED_FILES} more` : "";
  return `skipped ${counted(names.length, "file")} ${reason}: ${names.slice(0, MAX_NAMED_FILES).join(", ")}${more}`;
}

const namesOfCopies = (copies: ReadonlyMap<CorpusFile, CorpusFile>): string[] =>
  [...copies].map(([copy, original]) => `${copy.path} (a copy of ${original.path})`);

/** If no file is punctuated they all stay, and training refuses them with the reason. */
function unpunctuatedAmong(files: readonly CorpusFile[]): CorpusFile[] {
  // Apart from a recogniser's output, one sentence a line is a labelling, with or without marks.
  const hasTranscripts = files.some(({ format }) => format === "transcript");
  const suspects = files.filter((file) => hasTranscripts || isSpoken(file) || file.format === "prose");
  const unpunctuated = suspects.filter((file) => !isPunctuated(file));
  return unpunctuated.length < files.length ? unpunctuated : [];
}

/** The files at `paths` that are worth using: each recording once, and no speech that lacks sentence ends. */
export async function readUsableFiles(
  paths: readonly string[],
  options: CorpusFileOptions = {},
): Promise<CorpusFile[]> {
  const { onNotice = (message: string): void => process.emitWarning(message) } = options;
  const all: CorpusFile[] = [];
  for (const path of paths) for (const file of await filesAt(path)) all.push(await readCorpusFile(file, options));
  const copies = findCopies(all);
  if (copies.size > 0) onNotice(leftOut(namesOfCopies(copies), "so that each recording counts once"));
  const originals = all.filter((file) => !copies.has(file));
  const unpunctuated = new Set(unpunctuatedAmong(originals));
  if (unpunctuated.size > 0)
    onNotice(
      leftOut(
        [...unpunctuated].map(({ path }) => path),
        "whose punctuation does not show where sentences end",
      ),
    );
  return originals.filter((file) => !unpunctuated.has(file));
}

/** The training files without the recordings that `dev` holds too, unless that would leave none. */
export function withoutDevCopies(
  files: readonly CorpusFile[],
  dev: readonly CorpusFile[],
  onNotice: (message: string) => void,
): readonly CorpusFile[] {
  const copies = dev.length > 0 ? findCopies(files, dev) : new Map<CorpusFile, CorpusFile>();
  if (copies.size === 0) return files;
  if (copies.size === files.length) {
    onNotice("the dev data repeats all the training data, so the dev figures are too good; leave out --dev");
    return files;
  }
  onNotice(leftOut(namesOfCopies(copies), "from training, to keep dev apart"));
  return files.filter((file) => !copies.has(file));
}

export const documentsOf = (files: readonly CorpusFile[]): CorpusDocument[] =>
  files.flatMap(({ documents }) => documents);

/**
 * Reads labelled files, gzipped or not, and the files in folders. Those named `*.text.jsonl` hold speech without times.
 * Copies of one recording count once, and unpunctuated speech among punctuated files is left out.
 */
export const readCorpusFiles = async (
  paths: readonly string[],
  options: CorpusFileOptions = {},
): Promise<CorpusDocument[]> => documentsOf(await readUsableFiles(paths, options));
