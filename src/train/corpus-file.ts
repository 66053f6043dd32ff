import type { CorpusDocument } from "../formats/corpora/document.js";
import type { CorpusFormat } from "../formats/corpora/read.js";
import { endsInTerminal } from "../language/marks.js";
import { countWords } from "../language/spacing.js";
import type { LabelledWord } from "../speech/labels.js";
import { sentenceCount } from "./split-data.js";

/** What was read from one file of labelled data. */
export interface CorpusFile {
  readonly path: string;
  readonly format: CorpusFormat;
  readonly documents: readonly CorpusDocument[];
}

export const isSpoken = ({ documents }: CorpusFile): boolean => documents.some(({ words }) => words);

export const wordsIn = ({ documents }: CorpusFile): LabelledWord[] => documents.flatMap(({ words }) => words ?? []);

const sentencesIn = ({ documents }: CorpusFile): string[] => documents.flatMap(({ sentences }) => sentences ?? []);

export const wordCountOf = ({ documents }: Pick<CorpusFile, "documents">): number =>
  documents.reduce((sum, { words, sentences = [] }) => sum + (words?.length ?? countWords(sentences.join(""))), 0);

export const sentenceCountOf = ({ documents }: Pick<CorpusFile, "documents">): number =>
  documents.reduce((sum, document) => sum + sentenceCount(document), 0);

/** Such as "1 file" or "12 words". */
export const counted = (count: number, noun: string): string => `${count} ${noun}${count === 1 ? "" : "s"}`;

export function describeSize(files: readonly CorpusFile[]): string {
  const total = (countOf: (file: CorpusFile) => number): number => files.reduce((sum, file) => sum + countOf(file), 0);
  return `${counted(files.length, "file")}, ${counted(total(wordCountOf), "word")} and ${counted(total(sentenceCountOf), "sentence")}`;
}

/** With more words than this to a sentence end, a file's few dots are strays and abbreviations. */
const MOST_WORDS_A_SENTENCE = 120;
/** The share of its lines that a file of one sentence a line must end with a terminal. */
const LEAST_ENDED_LINES = 0.8;

/** Whether its sentence ends were stated, and not read from its marks or lines. */
export const hasOwnLabels = ({ format }: CorpusFile): boolean => !["lines", "prose", "transcript"].includes(format);

/** Whether a file shows where its sentences end. Without that, it would teach a speech model not to cut, or to cut anywhere. */
export function isPunctuated(file: CorpusFile): boolean {
  if (hasOwnLabels(file)) return sentenceCountOf(file) > 0;
  const sentences = sentencesIn(file).map((sentence) => sentence.trimEnd());
  // A recogniser's plain text has a line for each segment, wherever its sentences end.
  if (file.format === "lines") return sentences.filter(endsInTerminal).length > LEAST_ENDED_LINES * sentences.length;
  const ends = sentenceCountOf(file);
  return ends > 0 && wordCountOf(file) <= MOST_WORDS_A_SENTENCE * ends;
}
