// The model that weighs marks, capitals and breaks against a speech model. Its speech model here is the shared body,
// which has not seen the written talk and is not fitted as closely to the English calls as the English model is.

import { tuneThresholds } from "../../src/evaluate/metrics.js";
import { countsAsComma, endsInTerminal } from "../../src/language/marks.js";
import { range } from "../../src/learn/columns.js";
import { sigmoid } from "../../src/learn/math.js";
import { trainNetwork } from "../../src/learn/network/fit.js";
import { Random } from "../../src/learn/random.js";
import { UNCALIBRATED } from "../../src/learn/regression.js";
import type { Examples } from "../../src/learn/rows.js";
import type { ModelData } from "../../src/model/data.js";
import { type LabelledWord, type Words, withoutSpeakers } from "../../src/speech/labels.js";
import { loadSpeechModel } from "../../src/speech/load.js";
import { MARK_TEMPLATES, type MarkEvidence, markPriors, markRows } from "../../src/speech/mark-features.js";
import { readMarks } from "../../src/speech/marks.js";
import { SpeechScorer, scorerOf } from "../../src/speech/model.js";
import { lineEnds, wordsOfText } from "../../src/speech/unmarked.js";
import { degrade, pieces } from "../../src/train/degrade.js";
import { concatenate, withoutContext } from "../../src/train/examples.js";
import { fingerprint } from "../../src/train/fingerprint.js";
import { labelRows } from "../../src/train/speech-examples.js";
import { loneStage, stageLogOdds } from "../../src/train/stage.js";
import { type CorpusRecord, devSplit, shippableTrain } from "../corpora.js";
import { reportProgress } from "../progress.js";
import { bodyReader } from "./body.js";
import { type Mixture, recordings } from "./data.js";
import { WRITTEN_LANGUAGES } from "./languages.js";
import { asLabelled, asRecognised, bare, drawBreaks, timedBySegment, withLapse } from "./mark-noise.js";
import { shippedBody } from "./time-stage.js";
import { writtenTalk } from "./written-talk.js";

/** A real recogniser's marks, in the field `heard`. */
const HEARD: Mixture = [["speech", "en/earnings21-amazon", 3]];

const SPOKEN: Mixture = [
  ["speech", "en/earnings22", 1],
  ["speech", "en/ami", 0.05],
  ["speech", "fr/rhapsodie", 2],
  ["speech", "en/changelog-podcasts", 0.05],
  ["speech", "zh/audrey-tang", 0.03],
  ...WRITTEN_LANGUAGES.map((language) => ["written", language, 0.4] as const),
];

const TEXTS: Mixture = [
  ["text", "en/ewt", 2],
  ["text", "en/gum", 1.5],
  ["text", "en/masc", 1],
  ["text", "en/craft", 0.5],
  ...["en", "de", "es", "fr", "ru", "hi", "ar", "ja", "zh"].map((tag) => ["text", `${tag}/ntrex`, 0.5] as const),
  ...WRITTEN_LANGUAGES.map((language) => ["written", language, 0.4] as const),
];

const DEV_TEXTS = ["en/ewt", "en/gum", "en/masc"];

/** The shares of pieces that are treated in each way. */
const SHARE = { meant: 0.4, lapsed: 0.4, segmented: 0.25, relaid: 0.15, timingOnly: 0.06 };
const MOST_SENTENCES = 30;

type Weigh = (words: Words, how: Pick<MarkEvidence, "trust" | "breaks">, speech?: MarkEvidence["speech"]) => Examples;

interface Reader {
  readonly scorer: SpeechScorer;
  readonly weigh: Weigh;
}

function readerFor(scorer: SpeechScorer, language: string): Reader {
  const weigh: Weigh = (words, how, speech = scorer.scoreWords(words)) => {
    const evidence = { ...how, words, speech, written: readMarks(words, language) };
    const rows = markRows(evidence, MARK_TEMPLATES);
    return { ...labelRows(rows, words, range(words.length)), priors: markPriors(evidence) };
  };
  return { scorer, weigh };
}

function heardExamples(piece: Words, { weigh }: Reader, random: Random): Examples {
  const styled = random.chance(0.7) ? withoutSpeakers(piece) : degrade(piece, random);
  const words = styled.map((word: LabelledWord & { heard?: string }) => ({ ...word, word: word.heard ?? word.word }));
  return weigh(words, { trust: "fallible" });
}

function spokenExamples(piece: Words, { scorer, weigh }: Reader, random: Random): Examples {
  const breaks = random.chance(SHARE.segmented) ? drawBreaks(piece, random) : undefined;
  const timed = breaks ? timedBySegment(withoutSpeakers(piece), breaks, random) : degrade(piece, random);
  const speech = scorer.scoreWords(timed);
  const trust = random.chance(SHARE.meant) ? "meant" : "fallible";
  const marked = trust === "meant" ? asLabelled(timed) : asRecognised(timed, speech.logOdds, random);
  return weigh(random.chance(SHARE.lapsed) ? withLapse(marked, random) : marked, { trust, breaks }, speech);
}

function labelledText(sentences: readonly string[]): { words: Words; breaks?: Uint8Array } {
  const text = sentences.join("");
  let offset = 0;
  const ends = new Set(
    sentences.map((sentence) => {
      offset += sentence.length;
      return offset - sentence.length + sentence.trimEnd().length;
    }),
  );
  const given = wordsOfText(text);
  const words = given.map((word) => ({ ...word, eos: ends.has(word.to), comma: countsAsComma(word.word.slice(-1)) }));
  return { words, breaks: lineEnds(text, given) };
}

function textExamples(sentences: readonly string[], { weigh }: Reader, random: Random): Examples {
  const { words, breaks: given } = labelledText(sentences);
  const breaks = random.chance(SHARE.relaid) ? drawBreaks(words, random) : given;
  return weigh(random.chance(SHARE.lapsed) ? withLapse(words, random) : words, { trust: "meant", breaks });
}

/** The model's threshold is used only where a text has no marks, so it is tuned on such text. */
const bareExamples = (sentences: readonly string[], { weigh }: Reader, random: Random): Examples =>
  weigh(bare(labelledText(sentences).words, random), { trust: "meant" });

/** Runs of sentences such as a splitter holds. One that has no mark before a blank line ends its run. */
function* passages({ sentences }: CorpusRecord, random: Random): Generator<string[]> {
  let passage: string[] = [];
  let room = 0;
  for (const sentence of sentences) {
    if (passage.length === 0) room = 1 + random.below(MOST_SENTENCES);
    const endsParagraph = /\n\s*\n$/.test(sentence);
    passage.push(endsParagraph || !/\s$/.test(sentence) ? `${sentence.trimEnd()} ` : sentence);
    if (passage.length < room && !(endsParagraph && (!endsInTerminal(sentence) || random.chance(0.5)))) continue;
    yield passage;
    passage = [];
  }
}

export async function trainMarkModel(): Promise<ModelData> {
  const random = new Random(6);
  const bodyAs = bodyReader();
  const timeStages = shippedBody().stages.slice(1);
  const timingOnly = scorerOf(await loadSpeechModel("und"));

  function examplesOf<Piece>(
    mixture: Mixture,
    piecesOf: (corpus: Mixture[number]) => Piece[],
    toExamples: (piece: Piece, reader: Reader, random: Random) => Examples,
  ): Examples[] {
    return mixture.map((corpus) => {
      const [, name, copies] = corpus;
      const [language] = name.split("/");
      const body = bodyAs(language);
      const scorer = new SpeechScorer({ ...body, stages: [...body.stages, ...timeStages] });
      const reader = (): Reader => readerFor(random.chance(SHARE.timingOnly) ? timingOnly : scorer, language);
      const drawn = range(Math.ceil(copies)).flatMap((copy) =>
        piecesOf(corpus).filter(() => random.chance(copies - copy)),
      );
      return concatenate(drawn.map((piece) => toExamples(piece, reader(), random)));
    });
  }
  const spokenPieces = (corpus: Mixture[number]): Words[] =>
    [...recordings([corpus])].flatMap((words) => pieces(words, random));
  const passagesOf = (records: CorpusRecord[]): string[][] =>
    records.flatMap((record) => [...passages(record, random)]);

  const train = concatenate([
    ...examplesOf(HEARD, spokenPieces, heardExamples),
    ...examplesOf(SPOKEN, spokenPieces, spokenExamples),
    ...examplesOf(
      TEXTS,
      ([medium, name]) => passagesOf(medium === "written" ? writtenTalk(name) : shippableTrain(medium, name)),
      textExamples,
    ),
  ]);
  const network = trainNetwork(
    train,
    {
      embedding: 24,
      layers: [32],
      epochs: 3,
      sequenceLength: 64,
      batch: 16,
      residual: true,
      dropout: 0,
      idDropout: 0.01,
    },
    reportProgress(`marks, ${train.count} rows`),
  );
  const stage = loneStage(
    { templates: MARK_TEMPLATES, values: [] },
    { classifier: network, calibration: UNCALIBRATED },
  );
  const dev = concatenate(
    examplesOf(
      DEV_TEXTS.map((name) => ["text", name, 1]),
      ([, name]) => passagesOf(devSplit("text", name)),
      bareExamples,
    ),
  );
  const probabilities = withoutContext(stageLogOdds({ ...stage, carry: 1 }, dev), dev).map(sigmoid);
  return {
    kind: "speech",
    language: "und",
    trainingHash: fingerprint(recordings([...HEARD, ...SPOKEN, ...TEXTS])),
    stages: [stage],
    thresholds: tuneThresholds(probabilities, withoutContext(dev.labels, dev)),
  };
}
