import { goldEnds } from "../formats/corpora/document.js";
import { createExamples, type Examples } from "../learn/rows.js";
import type { FeatureSet, ModelData } from "../model/data.js";
import type { Cascade } from "../text/cascade.js";
import { TextFeatures } from "../text/features.js";
import { NO_LANGUAGE } from "../text/kernel/constants.js";
import { ScannerKernel } from "../text/kernel/scanner-kernel.js";
import { MailQuotes } from "../text/mail-quotes.js";
import { languageId } from "../text/options.js";
import { type Gap, Scanner } from "../text/scanner.js";
import { concatenate } from "./examples.js";

/** A labelled text. Each sentence carries its trailing white space, so that joining them gives the text. */
export interface TextDocument {
  readonly id: string;
  readonly sentences: readonly string[];
  readonly language?: string;
  readonly weight?: number;
}

export interface Extraction<Document extends TextDocument = TextDocument> {
  readonly set: FeatureSet;
  /** The stages so far. */
  readonly cascade: Cascade;
  /** Leaves out the gaps whose log-odds so far lie further from 0. */
  readonly within?: number;
  /** What a gap's weight is multiplied by. At 0, it is left out. */
  readonly weigh?: (gap: Gap, isEnd: boolean, document: Document) => number;
  /** The scanner kernel, and with it the lexicon, for a document. By default, the model's. */
  readonly kernelFor?: (document: TextDocument) => ScannerKernel;
}

const BLOCK_ROWS = 4096;

/** A document's text, as the model's scanner gets it. */
export function textFor({ readsLayout }: ModelData, sentences: readonly string[]): string {
  const text = sentences.join("");
  return readsLayout ? new MailQuotes().hide(text) : text;
}

export function textExamples<Document extends TextDocument>(
  documents: Iterable<Document>,
  { set, cascade, weigh, within = Number.POSITIVE_INFINITY, kernelFor }: Extraction<Document>,
): Examples {
  const features = new TextFeatures(set);
  const newBlock = (): ReturnType<typeof createExamples> => ({
    ...createExamples(BLOCK_ROWS, set.templates.length, set.values.length),
    count: 0,
  });
  const blocks = [newBlock()];
  for (const document of documents) {
    const ends = goldEnds(document.sentences);
    const context = {
      kernel: kernelFor?.(document) ?? cascade.kernel,
      language: languageId(document.language),
      tagger: cascade.tagger,
    };
    const addRow = (gap: Gap): boolean => {
      const isEnd = ends.has(gap.end);
      const weight = (document.weight ?? 1) * (weigh?.(gap, isEnd, document) ?? 1);
      if (weight === 0) return true;
      cascade.score(gap);
      if (Math.abs(cascade.logOdds) >= within) return true;
      if (blocks[blocks.length - 1].count === BLOCK_ROWS) blocks.push(newBlock());
      const block = blocks[blocks.length - 1];
      const row = block.count++;
      gap.read(features.reach);
      features.extract(gap.atoms, cascade.logOdds, block, row);
      block.labels[row] = Number(isEnd);
      block.weights[row] = weight;
      block.priors[row] = cascade.logOdds;
      return true;
    };
    new Scanner(context, { paragraphEnd() {}, gap: addRow }).push(textFor(cascade.data, document.sentences), true);
  }
  return concatenate(blocks);
}

/** A place that a model does not score: structure forces a cut there, or the gate is shut at a true end. */
export interface UnscoredEnd {
  readonly position: number;
  readonly found: boolean;
  readonly gold: boolean;
}

/** Gives a function that finds such places in a document. */
export function unscoredEnds(model: ModelData): (sentences: readonly string[]) => UnscoredEnd[] {
  const kernel = new ScannerKernel({ ...model, stages: [] });
  return (sentences) => {
    const ends = goldEnds(sentences);
    const forced: UnscoredEnd[] = [];
    new Scanner(
      { kernel, language: NO_LANGUAGE },
      {
        paragraphEnd: (position) => forced.push({ position, found: true, gold: ends.delete(position) }),
        gap({ end }) {
          ends.delete(end);
          return true;
        },
      },
    ).push(textFor(model, sentences).trimEnd(), true);
    return [...forced, ...Array.from(ends, (position) => ({ position, found: false, gold: true }))];
  };
}
