import type { CorpusDocument } from "../formats/corpora/document.js";
import type { CorpusFormat } from "../formats/corpora/read.js";
import { lacksTerminals } from "../language/marks.js";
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

const wordCountOf = ({ documents }: CorpusFile): number =>
  documents.reduce((sum, { words, sentences = [] }) => sum + (words?.length ?? countWords(sentences.join(""))), 0);

const sentenceCountOf = ({ documents }: CorpusFile): number =>
  documents.reduce((sum, document) => sum + sentenceCount(document), 0);

/** Such as "1 file" or "12 words". */
export const counted = (count: number, noun: string): string => `${count} ${noun}${count === 1 ? "" : "s"}`;

export function describeSize(files: readonly CorpusFile[]): string {
  const total = (countOf: (file: CorpusFile) => number): number => files.reduce((sum, file) => sum + countOf(file), 0);
  return `${counted(files.length, "file")}, ${counted(total(wordCountOf), "word")} and ${counted(total(sentenceCountOf), "sentence")}`;
}

/** With more words than this to a sentence end, a file's few dots are strays and abbreviations. */
const MOST_WORDS_A_SENTENCE = 120;

/** Whether a file shows where its sentences end. Without that, it would teach a speech model never to cut. */
export function isPunctuated(file: CorpusFile): boolean {
  const isPlainText = file.format === "lines" || file.format === "prose";
  const ends = isPlainText
    ? sentencesIn(file).filter((sentence) => !lacksTerminals(sentence)).length
    : sentenceCountOf(file);
  const hasOwnLabels = !isPlainText && file.format !== "transcript";
  return ends > 0 && (hasOwnLabels || wordCountOf(file) <= MOST_WORDS_A_SENTENCE * ends);
}
