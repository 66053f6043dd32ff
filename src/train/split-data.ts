import { badInput } from "../errors.js";
import { type CorpusDocument, GROUP_SIZE, inGroups } from "../formats/corpora/document.js";
import { Random } from "../learn/random.js";
import { runsOf } from "../lists.js";
import { type LabelledWord, labelSentences, labelWord } from "../speech/labels.js";

export type Kind = "text" | "speech";

const MIN_SENTENCES = 40;
const DEV_SHARE = 0.12;
/** More dev sentences than this would tune no better. */
const MAX_DEV_SENTENCES = 5000;

export const kindOf = (documents: readonly CorpusDocument[]): Kind =>
  documents.some(({ words }) => words) ? "speech" : "text";

export function sentenceCount({ sentences, words }: CorpusDocument): number {
  return words?.filter(({ eos }) => eos).length ?? sentences?.length ?? 0;
}

/** A document as speech. A treebank keeps its own words and tags. */
export function spokenWords({ words, tokens, sentences = [] }: CorpusDocument): readonly LabelledWord[] {
  if (words || !tokens) return words ?? labelSentences(sentences);
  return tokens.flatMap((sentence) => {
    const spoken = sentence.map((_, i) => i).filter((i) => /[\p{L}\p{N}]/u.test(sentence[i].word));
    return spoken.map((i, k) => {
      const marks = sentence.slice(i + 1, spoken[k + 1]).map(({ word }) => word);
      return { ...labelWord(sentence[i].word, marks.join(""), k === spoken.length - 1), tag: sentence[i].tag };
    });
  });
}

export function checkEnough(
  documents: readonly CorpusDocument[],
  kind: Kind,
  least = MIN_SENTENCES,
  what = "training",
): void {
  if (kind === "text" && documents.some(({ words }) => words))
    throw badInput("a text model cannot learn from a transcript's words; give it sentences, or train a speech model");
  const sentences = documents.reduce((sum, document) => sum + sentenceCount(document), 0);
  const boundaries = documents.reduce((sum, document) => sum + Math.max(0, sentenceCount(document) - 1), 0);
  if (boundaries === 0 && documents.some((document) => document.words?.length || documents.length >= least)) {
    throw badInput(
      `the ${what} data has one class only: no sentence ends inside any document; it needs punctuation, "eos" labels or several sentences a document`,
    );
  }
  if (sentences < least)
    throw badInput(`too little ${what} data: ${sentences} sentence(s), and at least ${least} are needed`);
}

export function checkBothClasses(labels: Uint8Array, what: string): void {
  if (!labels.includes(1))
    throw badInput(`the ${what} data has one class only: no boundary lies at a gap that the model looks at`);
  if (!labels.includes(0))
    throw badInput(
      `the ${what} data has one class only: every gap is a boundary; add sentences that hold abbreviations, names or commas`,
    );
}

/** Cuts documents at sentence ends into parts of `size` sentences. */
export function inParts(documents: readonly CorpusDocument[], size = GROUP_SIZE): CorpusDocument[] {
  return documents.flatMap((document, k) => {
    const { words, sentences = [], tokens } = document;
    const parts = words
      ? inGroups(
          runsOf(words, ({ eos }) => !eos),
          size,
        ).map((group) => ({ words: group.flat() }))
      : inGroups(sentences, size).map((group, part) => ({
          sentences: group,
          tokens: tokens?.slice(part * size, (part + 1) * size),
        }));
    return parts.map((part, i) => ({ ...document, ...part, id: `${document.id ?? k}/${i}` }));
  });
}

/** Holds out whole documents if there are enough of them, and parts of them otherwise. */
export function holdOut(
  documents: readonly CorpusDocument[],
  seed: number,
): { train: CorpusDocument[]; dev: CorpusDocument[] } {
  const total = documents.reduce((sum, document) => sum + sentenceCount(document), 0);
  const fineEnough = documents.every((document) => sentenceCount(document) < total * DEV_SHARE);
  const units = new Random(seed).shuffle(
    fineEnough ? [...documents] : inParts(documents, Math.min(GROUP_SIZE, Math.ceil(total / 10))),
  );
  const dev: CorpusDocument[] = [];
  for (let held = 0; held < Math.max(10, Math.min(MAX_DEV_SENTENCES, total * DEV_SHARE)); ) {
    dev.push(units.pop() as CorpusDocument);
    held += sentenceCount(dev[dev.length - 1]);
  }
  return { train: units, dev };
}
