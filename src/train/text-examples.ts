import { goldEnds } from "../formats/corpora/document.js";
import { MarkAtom, Part, WordAtom } from "../generated/scanner-memory.js";
import { createExamples, type Examples } from "../learn/rows.js";
import type { FeatureSet } from "../model/data.js";
import type { Cascade } from "../text/cascade.js";
import { TextFeatures } from "../text/features.js";
import { NO_LANGUAGE, SCRIPT_BLOCK_BITS } from "../text/kernel/constants.js";
import type { ScannerKernel } from "../text/kernel/scanner-kernel.js";
import { languageId } from "../text/options.js";
import { Scanner } from "../text/scanner.js";
import { concatenate } from "./examples.js";

/** A labelled text. Each sentence carries its trailing white space, so that joining them gives the text. */
export interface TextDocument {
  readonly id: string;
  readonly sentences: readonly string[];
  readonly language?: string;
  readonly weight?: number;
}

export interface Extraction {
  readonly set: FeatureSet;
  /** The stages so far. */
  readonly cascade: Cascade;
  /** Leaves out the gaps whose log-odds so far lie further from 0. */
  readonly within?: number;
  /** How much more a false cut costs at a plain space with no terminal before it. */
  readonly caution?: number;
  /** The scanner kernel, and with it the lexicon, for a document. By default, the model's. */
  readonly kernelFor?: (document: TextDocument) => ScannerKernel;
}

const BLOCK_ROWS = 4096;
/** The script atom up to which lie the scripts that always have a terminal to end a sentence with. */
const CYRILLIC_BLOCK = 0x500 >> SCRIPT_BLOCK_BITS;

export function textExamples(
  documents: Iterable<TextDocument>,
  { set, cascade, caution = 1, within = Number.POSITIVE_INFINITY, kernelFor }: Extraction,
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
    new Scanner(context, {
      paragraphEnd() {},
      gap(gap) {
        cascade.score(gap);
        if (Math.abs(cascade.logOdds) >= within) return true;
        if (blocks[blocks.length - 1].count === BLOCK_ROWS) blocks.push(newBlock());
        const block = blocks[blocks.length - 1];
        const row = block.count++;
        if (features.needsFar) gap.readFar();
        features.extract(gap.atoms, cascade.logOdds, block, row);
        block.labels[row] = Number(ends.has(gap.end));
        const isPlain =
          gap.breaks === 0 &&
          gap.atoms[Part.trail + MarkAtom.terminal] === 0 &&
          gap.atoms[Part.prev + WordAtom.script] <= CYRILLIC_BLOCK;
        block.weights[row] = (document.weight ?? 1) * (isPlain && !ends.has(gap.end) ? caution : 1);
        block.priors[row] = cascade.logOdds;
        return true;
      },
    }).push(document.sentences.join(""), true);
  }
  return concatenate(blocks);
}

/** The cuts that structure forces, and the gold ends that lie at no gap which a model scores. */
export function unscoredEnds(sentences: readonly string[], kernel: ScannerKernel): { found: boolean; gold: boolean }[] {
  const text = sentences.join("").trimEnd();
  const ends = goldEnds(sentences);
  const forced: { found: boolean; gold: boolean }[] = [];
  new Scanner(
    { kernel, language: NO_LANGUAGE },
    {
      paragraphEnd: (end) => forced.push({ found: true, gold: ends.delete(end) }),
      gap({ end }) {
        ends.delete(end);
        return true;
      },
    },
  ).push(text, true);
  return [...forced, ...Array.from(ends, () => ({ found: false, gold: true }))];
}
