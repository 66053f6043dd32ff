import { readdir, stat } from "node:fs/promises";
import { basename, dirname, join, resolve } from "node:path";
import { locate } from "../errors.js";
import { gather, readText } from "../files.js";
import type { CorpusDocument } from "../formats/corpora/document.js";
import { type CorpusOptions, readCorpus } from "../formats/corpora/read.js";
import { labelSentences } from "../speech/labels.js";

export interface CorpusFileOptions extends CorpusOptions {
  readonly encoding?: string;
}

const MAX_CORPUS_LENGTH = 2 ** 29 - 64;

/** Reads labelled files, gzipped or not, and the files in folders. Those named `*.text.jsonl` hold speech without times. */
export async function readCorpusFiles(
  paths: readonly string[],
  options: CorpusFileOptions = {},
): Promise<CorpusDocument[]> {
  const documents: CorpusDocument[] = [];
  for (const path of paths) {
    const isFolder = (await stat(path).catch(() => undefined))?.isDirectory();
    const files = isFolder
      ? (await readdir(path))
          .filter((name) => !name.startsWith("."))
          .sort()
          .map((name) => join(path, name))
      : [path];
    for (const file of files) {
      try {
        const read = readCorpus(
          await gather(readText(file, options.encoding), MAX_CORPUS_LENGTH, "a corpus file"),
          options,
        );
        const isSpoken = /\.text\.jsonl(\.gz)?$/.test(file);
        read.forEach(({ id, audio, sentences, ...rest }, i) => {
          const content = isSpoken && sentences ? { words: labelSentences(sentences) } : { sentences };
          documents.push({
            ...rest,
            ...content,
            id: id ?? `${basename(file)}#${i + 1}`,
            audio: audio && resolve(dirname(file), audio),
          });
        });
      } catch (error) {
        throw locate(file, error);
      }
    }
  }
  return documents;
}
