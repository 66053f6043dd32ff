import { HEAD_LENGTH, likeliest } from "../../detection.js";
import { choose, namesOf } from "../../errors.js";
import { conlluReader } from "./conllu.js";
import type { CorpusDocument } from "./document.js";
import { linesReader, proseReader } from "./plain.js";
import { punctuatedReader } from "./punctuated.js";
import type { CorpusReader, CorpusReadingOptions } from "./reader.js";
import { recordsReader } from "./records.js";
import { pennReader, wordTagReader } from "./tagged.js";

const CORPUS_READERS = [
  recordsReader,
  conlluReader,
  linesReader,
  pennReader,
  wordTagReader,
  punctuatedReader,
  proseReader,
] as const;

export type CorpusFormat = (typeof CORPUS_READERS)[number]["name"];

export const CORPUS_FORMATS: readonly CorpusFormat[] = namesOf(CORPUS_READERS);

export interface CorpusOptions extends CorpusReadingOptions {
  /** By default, the content tells. "prose" is running text, cut by the shipped model; it suits speech training only. */
  readonly format?: CorpusFormat;
  /** The command's name for `language`. If both are given, `language` holds. */
  readonly lang?: string;
}

/** With no sign of another format, a file has one sentence a line. */
export function detectCorpus(text: string): CorpusFormat {
  const head = text.slice(0, HEAD_LENGTH).trimStart();
  return (likeliest(CORPUS_READERS, ({ detect }) => detect?.(head, text)) ?? linesReader).name;
}

export function readCorpus(text: string, options: CorpusOptions = {}): CorpusDocument[] {
  const { format = detectCorpus(text), lang, language = lang } = options;
  return choose<CorpusReader>("format", format, CORPUS_READERS)
    .read(text, { ...options, language })
    .map((document) => ({ ...document, language: document.language ?? language }));
}
