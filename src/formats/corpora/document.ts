import type { LabelledWord } from "../../speech/labels.js";
import type { TextFormat } from "../../text/formats.js";

/** A labelled document: written `sentences`, each with its trailing white space, or spoken `words` with `eos`. */
export interface LabelledDocument {
  readonly id?: string;
  readonly language?: string;
  readonly format?: TextFormat;
  readonly sentences?: readonly string[];
  readonly words?: readonly LabelledWord[];
  /** The path of the recording. */
  readonly audio?: string;
}

export interface Token {
  readonly word: string;
  readonly tag?: string;
  readonly spaceAfter: boolean;
}

export interface CorpusDocument extends LabelledDocument {
  /** A treebank's tokens, by sentence. */
  readonly tokens?: readonly (readonly Token[])[];
}

/** A corpus without documents is cut into groups of this many sentences. */
export const GROUP_SIZE = 25;

export function inGroups<T>(items: readonly T[], size: number): T[][] {
  return Array.from({ length: Math.ceil(items.length / size) }, (_, k) => items.slice(k * size, (k + 1) * size));
}

export const spell = (tokens: readonly Token[]): string =>
  tokens.map(({ word, spaceAfter }) => (spaceAfter ? `${word} ` : word)).join("");

/** The offsets at which sentences end, the document's own end aside. */
export function goldEnds(sentences: readonly string[]): Set<number> {
  let offset = 0;
  const ends = sentences.flatMap((sentence) => {
    offset += sentence.length;
    return sentence.trim() ? [offset - sentence.length + sentence.trimEnd().length] : [];
  });
  return new Set(ends.slice(0, -1));
}
