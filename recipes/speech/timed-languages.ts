// The rows of languages.ts for English and Mandarin, whose corpora are named one by one.

import type { Mixture, Roughen } from "./data.js";
import { drawErrorRate, withErrors } from "./data.js";
import { inventTimes, misrecognise } from "./noise.js";
import type { SpeechRecipe } from "./recipe.js";

const ENGLISH_TIMED: Mixture = [
  ["speech", "en/earnings21-kaldi", 3],
  ["speech", "en/earnings21-amazon", 1],
  ["speech", "en/earnings21-ref", 1],
  ["speech", "en/earnings22", 3],
  ["speech", "en/ami", 2],
  ["audio", "en/librispeech", 4],
  ["audio", "en/librispeech-short", 4],
];

const ENGLISH_UNTIMED: Mixture = [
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

const MANDARIN_CORPORA: Mixture = [
  ["speech", "zh/audrey-tang", 3],
  ["speech", "zh/vcsum", 0.6],
  ["text", "zh/commonvoice", 0.3],
  ["text", "zh/gsdsimp", 1],
  ["text", "zh/gcdt", 2],
  ["text", "zh/ntrex", 1],
  ["text", "zh-Hant/gsd", 0.6],
  ["text", "zh-Hant/ntrex", 0.6],
];

const roughenMandarin: Roughen = (piece, corpus, random) => {
  const noisy = misrecognise(piece, drawErrorRate(corpus, random) / 2, ["嗯", "呃", "啊"], random);
  // Pauses give the answer away, so most of the largest corpus is left to teach the words.
  return random.chance(corpus === "zh/audrey-tang" ? 0.15 : 0.6) ? inventTimes(noisy, random) : noisy;
};

const ENGLISH_FOR_BODY: Mixture = [
  ["speech", "en/earnings21-kaldi", 1],
  ["speech", "en/earnings22", 1],
  ["speech", "en/ami", 0.4],
  ["speech", "en/earnings22-untimed", 0.5],
  ["speech", "en/changelog-podcasts", 0.8],
  ["speech", "en/audrey-tang", 1],
  ["speech", "en/white-house-briefings", 0.7],
  ["speech", "en/uk-inquiries", 0.4],
  ["speech", "en/oral-histories", 1],
  ["speech", "en/rev16-podcasts", 1],
  ["speech", "en/primock57", 1],
  ["text", "en/gum", 1],
  ["text", "en/ewt", 1],
  ["text", "en/masc", 1],
];

export const ENGLISH: SpeechRecipe = {
  language: "en",
  roughen: withErrors(["uh", "um"]),
  bodyMixture: () => ENGLISH_FOR_BODY,
  mixture: () => [...ENGLISH_TIMED, ...ENGLISH_UNTIMED],
  tuning: { batch: 32, rate: 0.002 },
  dev: () => [
    ...["en/earnings21-kaldi", "en/earnings21-google", "en/earnings22"].map((name) => ({ name })),
    { name: "en/ami", mostWords: 300 },
    { name: "en/librispeech", medium: "audio" },
    ...["en/audrey-tang", "en/changelog-podcasts", "en/oral-histories", "en/rev16-podcasts"].map((name) => ({
      name,
      mostWords: 4000,
    })),
  ],
  ownTimes: {
    seed: 5,
    network: { embedding: 80, layers: [96, 64], epochs: 4, dropout: 0.15, idDropout: 0.07 },
    // MaxEnt gains nothing from further copies of a corpus, and little from more untimed text.
    maxEntMixture: [
      ...ENGLISH_TIMED.map(([medium, name]) => [medium, name, 1] as const),
      ...ENGLISH_UNTIMED.map(([medium, name, copies]) => [medium, name, copies / 5] as const),
    ],
    maxEnt: { variance: 0.2, minCount: 4, maxFeatures: 100_000, maxIterations: 35 },
    untimedDev: { name: "en/iwslt2011-ref", mostWords: 100_000 },
    prosodyCorpora: ["en/librispeech", "en/librispeech-short"],
  },
};

export const MANDARIN: SpeechRecipe = {
  language: "zh",
  roughen: roughenMandarin,
  bodyMixture: () => MANDARIN_CORPORA.map(([medium, name, copies]) => [medium, name, Math.min(1, copies)]),
  mixture: () => MANDARIN_CORPORA,
  tuning: { batch: 32, rate: 0.002 },
  dev: () => [{ name: "zh/audrey-tang" }, { name: "zh/audrey-tang", mostWords: 1500, inventsTimes: true }],
  ownTimes: {
    seed: 2,
    network: { embedding: 64, layers: [112, 80], epochs: 3, dropout: 0.2, idDropout: 0.12 },
    maxEntMixture: MANDARIN_CORPORA.map(([medium, name, copies]) => [medium, name, copies / 2]),
    maxEnt: { variance: 0.15, minCount: 3, maxFeatures: 80_000, maxIterations: 35 },
    // The only real Mandarin times.
    timedDev: [{ name: "zh/little-prince" }, { name: "zh/recognised", mostWords: 2000 }],
    untimedDev: { name: "zh/audrey-tang", mostWords: 100_000 },
    caseless: true,
  },
};
