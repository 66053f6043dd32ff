import type { Random } from "../../src/learn/random.js";
import { labelSentences, type Words } from "../../src/speech/labels.js";
import { degrade, pieces } from "../../src/train/degrade.js";
import { type CorpusRecord, type Medium, shippableTrain } from "../corpora.js";
import { misrecognise, spellOut } from "./noise.js";
import { writtenTalk } from "./written-talk.js";

/**
 * Each corpus, and how many times over it is used, each time in other styles. The medium "written" is the project's own
 * talk, under its language's tag.
 */
export type Mixture = readonly (readonly [medium: Medium | "written", name: string, copies: number])[];

export const wordsOf = (record: CorpusRecord): Words => record.words ?? labelSentences(record.sentences);

/** An English dash stands where a comma could. In many languages it stands for a verb, or opens a speech. */
export const proseWordsOf = ({ sentences }: CorpusRecord): Words =>
  labelSentences(sentences.map((sentence) => sentence.replace(/[—–]|--| - /g, " ")));

function* recordingsOf(medium: Mixture[number][0], name: string): Generator<Words> {
  const read = /^(en|zh)/.test(name) || medium === "speech" ? wordsOf : proseWordsOf;
  for (const record of medium === "written" ? writtenTalk(name) : shippableTrain(medium, name)) yield read(record);
}

export function* recordings(mixture: Mixture): Generator<Words> {
  for (const [medium, name] of mixture) yield* recordingsOf(medium, name);
}

/** Makes a piece of a corpus look more like a recogniser's output. */
export type Roughen = (piece: Words, corpus: string, random: Random) => Words;

const MAX_ERROR_RATE = 0.08;

/** Half of the pieces stay clean, as do the corpora that are a recogniser's output already. */
export function drawErrorRate(corpus: string, random: Random): number {
  return /kaldi|amazon/.test(corpus) || random.chance(0.5) ? 0 : random.between(0, MAX_ERROR_RATE);
}

/** Adds errors and a language's fillers. English numbers are also spelt out half of the time. */
export function withErrors(fillers: readonly string[]): Roughen {
  return (piece, corpus, random) => {
    const rate = drawErrorRate(corpus, random);
    return misrecognise(
      corpus.startsWith("en/") && random.chance(0.5) ? spellOut(piece) : piece,
      rate,
      fillers,
      random,
    );
  };
}

/** The mixture's recordings in pieces, each as some recogniser might have written it. */
export function* roughPieces(mixture: Mixture, roughen: Roughen, random: Random): Generator<Words> {
  for (const [medium, name, copies] of mixture) {
    for (const words of recordingsOf(medium, name)) {
      for (let left = copies; left > 0; left--) {
        for (const piece of pieces(words, random))
          if (random.chance(left)) yield degrade(roughen(piece, name, random), random);
      }
    }
  }
}
