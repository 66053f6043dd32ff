import type { Random } from "../../src/learn/random.js";
import { labelSentences, type Words } from "../../src/speech/labels.js";
import { degrade, pieces } from "../../src/train/degrade.js";
import { type CorpusRecord, type Medium, shippableTrain } from "../corpora.js";
import { inventTimes, misrecognise, spellOut } from "./noise.js";

/** Each corpus, and how many times over it is used, each time in other styles. */
export type Mixture = readonly (readonly [medium: Medium, name: string, copies: number])[];

export const ENGLISH_TIMED: Mixture = [
  ["speech", "en/earnings21-kaldi", 3],
  ["speech", "en/earnings21-amazon", 1],
  ["speech", "en/earnings21-ref", 1],
  ["speech", "en/earnings22", 3],
  ["speech", "en/ami", 2],
  ["audio", "en/librispeech", 4],
  ["audio", "en/librispeech-short", 4],
];

export const ENGLISH_UNTIMED: Mixture = [
  ["speech", "en/earnings22-untimed", 2],
  ["speech", "en/changelog-podcasts", 0.9],
  ["speech", "en/audrey-tang", 0.8],
  ["speech", "en/white-house-briefings", 0.9],
  ["speech", "en/uk-inquiries", 0.6],
  ["speech", "en/oral-histories", 1.5],
  ["speech", "en/rev16-podcasts", 1.5],
  ["speech", "en/primock57", 1],
  ["speech", "en/nasa-air-to-ground", 0.15],
  ["text", "en/gum", 1.5],
  ["text", "en/ewt", 1],
  ["text", "en/masc", 1],
];

export const MANDARIN: Mixture = [
  ["speech", "zh/audrey-tang", 3],
  ["speech", "zh/vcsum", 0.6],
  ["text", "zh/commonvoice", 0.3],
  ["text", "zh/gsdsimp", 1],
  ["text", "zh/gcdt", 2],
  ["text", "zh/ntrex", 1],
  ["text", "zh-Hant/gsd", 0.6],
  ["text", "zh-Hant/ntrex", 0.6],
];

export const ANY_LANGUAGE: Mixture = [
  ["speech", "en/earnings21-kaldi", 1],
  ["speech", "en/earnings22", 0.3],
  ["speech", "en/ami", 0.15],
  ["audio", "en/librispeech", 4],
  ["speech", "fr/rhapsodie", 8],
  ["speech", "pcm/naija-nsc", 2],
];

export const wordsOf = (record: CorpusRecord): Words => record.words ?? labelSentences(record.sentences);

export function* recordings(mixture: Mixture): Generator<Words> {
  for (const [medium, name] of mixture) for (const record of shippableTrain(medium, name)) yield wordsOf(record);
}

function roughen(piece: Words, name: string, random: Random): Words {
  const rate = /kaldi|amazon/.test(name) || random.chance(0.5) ? 0 : random.between(0, 0.08);
  if (name.startsWith("zh")) {
    const noisy = misrecognise(piece, rate / 2, ["嗯", "呃", "啊"], random);
    // Pauses give the answer away, so most of the largest corpus is left to teach the words.
    return random.chance(name === "zh/audrey-tang" ? 0.15 : 0.6) ? inventTimes(noisy, random) : noisy;
  }
  return misrecognise(
    name.startsWith("en") && random.chance(0.5) ? spellOut(piece) : piece,
    rate,
    ["uh", "um"],
    random,
  );
}

/** The mixture's recordings in pieces, each as some recogniser might have written it. */
export function* roughPieces(mixture: Mixture, random: Random): Generator<Words> {
  for (const [medium, name, copies] of mixture) {
    for (const record of shippableTrain(medium, name)) {
      const words = wordsOf(record);
      for (let left = copies; left > 0; left--) {
        for (const piece of pieces(words, random))
          if (random.chance(left)) yield degrade(roughen(piece, name, random), random);
      }
    }
  }
}
