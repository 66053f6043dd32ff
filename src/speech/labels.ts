import type { AudioAnalysis } from "../audio/analysis.js";
import { countsAsComma, hasQuestionMark } from "../language/marks.js";
import { HAN_OR_KANA } from "../language/scripts.js";
import { coreOf } from "./units.js";
import type { Word } from "./words.js";

/** A word of training or reference data. */
export interface LabelledWord extends Word {
  /** The mark that ends the sentence here, or true. */
  readonly eos?: string | boolean;
  readonly comma?: boolean;
  /** The written form, where it is not lower case. */
  readonly cased?: string;
  readonly tag?: string;
}

export type Words = readonly LabelledWord[];

/** Labelled words, with their audio if it is to be used. */
export interface Recording {
  readonly words: readonly LabelledWord[];
  readonly audio?: AudioAnalysis;
}

export const withoutSpeakers = (words: Words): Words => words.map((word) => ({ ...word, speaker: undefined }));

/** The positions of the network's side tasks. */
export const SIDE = { comma: 0, question: 1, capital: 2, allCapitals: 3 } as const;

const UNSPACED = `[${HAN_OR_KANA}]`;
/** Persian words have zero-width non-joiners in them. */
const RUN = String.raw`(?:(?!${UNSPACED})[\p{L}\p{N}\p{M}]\u200c?)+`;
const SPOKEN = new RegExp(`${UNSPACED}|[$€£]?${RUN}(?:(?:['’.-]|(?<=\\d)[,:](?=\\d))${RUN})*%?`, "gu");

export function labelWord(written: string, after: string, endsSentence: boolean): LabelledWord {
  const core = coreOf(written);
  const word = core.toLowerCase();
  return {
    word,
    cased: core === word ? undefined : core,
    eos: endsSentence ? (hasQuestionMark(after) ? "?" : ".") : undefined,
    comma: !endsSentence && countsAsComma(after),
  };
}

/** Written sentences as a recogniser would give them, with their marks and case kept as labels. */
export function labelSentences(sentences: readonly string[]): LabelledWord[] {
  return sentences.flatMap((sentence) =>
    [...sentence.matchAll(SPOKEN)].map((match, i, all) =>
      labelWord(match[0], sentence.slice(match.index + match[0].length, all[i + 1]?.index), i === all.length - 1),
    ),
  );
}
