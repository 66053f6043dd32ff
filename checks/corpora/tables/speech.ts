// The tables of docs/results.md that set the speech models beside their baselines.
import { readSplit } from "../../../recipes/corpora.js";
import { wordsOf } from "../../../recipes/speech/data.js";
import { metricsOf } from "../../../src/evaluate/metrics.js";
import { countPoints, speechOutcome } from "../../../src/evaluate/outcome.js";
import { withoutSpeakers } from "../../../src/speech/labels.js";
import { loadSpeechModel } from "../../../src/speech.js";
import { train } from "../../../src/train.js";
import { f1Of, mean } from "../scoring.js";
import { table } from "./table.js";

/** Each row says whether a model learnt from the corpus's train part, and whether its dev part tuned one. */
const TIMED = [
  ["en/switchboard", "no", "no"],
  ["zh/little-prince", "no", "yes"],
  ["en/earnings21-google", "the same calls", "yes"],
  ["en/earnings21-kaldi", "yes", "yes"],
  ["en/ami", "yes", "yes"],
  ["en/earnings22", "yes", "yes"],
  ["en/librispeech", "yes", "yes", "audio"],
  ["fr/rhapsodie", "its times", "yes"],
];

/** The last cell is the corpus's own part from which the baseline learns. IWSLT has no train part here. */
const UNTIMED = [
  ["en/iwslt2011-ref", "no", "yes", "dev"],
  ["zh/audrey-tang", "yes", "yes", "train"],
];

const CAPTIONED = ["es", "fr", "de", "ko", "uk"];

/** From 0.05 to 2 seconds. */
const PAUSES_TRIED = Array.from({ length: 40 }, (_, k) => (k + 1) / 20);

const recordingsOf = (name, split, medium = "speech") =>
  readSplit(medium, name, split).map((record) => withoutSpeakers(wordsOf(record)));
const modelFor = (name) => loadSpeechModel(name.split("/")[0]);
const outcomesOf = (recordings, model) => recordings.map((words) => speechOutcome("", { words }, { model }));
const pointsOf = (recordings, model) => outcomesOf(recordings, model).flatMap(({ points }) => points);

const pauseF1 = (recordings, seconds) =>
  f1Of(
    recordings.flatMap((words) =>
      words.slice(0, -1).map(({ eos, start, end = start }, i) => ({
        gold: Boolean(eos),
        found: words[i + 1].start - end >= seconds,
      })),
    ),
  );

/** Cuts at every pause of the length that does best on these very recordings, which flatters the baseline. */
const pauseBaseline = (recordings) => Math.max(...PAUSES_TRIED.map((seconds) => pauseF1(recordings, seconds)));

function restoredF1(outcomes, mark) {
  const counts = outcomes.flatMap(({ restored }) => restored[mark] ?? []);
  const total = (key) => counts.reduce((sum, own) => sum + own[key], 0);
  if (counts.length === 0) return undefined;
  return 100 * metricsOf({ hits: total("hits"), inserted: total("inserted"), missed: total("missed") }).f1;
}

const SCORES = ["F1", "NIST error", "Commas", "Question marks"];

function scoresOf(recordings, model) {
  const outcomes = outcomesOf(recordings, model);
  const { f1, nist } = metricsOf(countPoints(outcomes.flatMap(({ points }) => points)));
  return [100 * f1, 100 * nist, restoredF1(outcomes, "comma"), restoredF1(outcomes, "question mark")];
}

async function timed() {
  const rows = [];
  for (const [name, trained, tuned, medium] of TIMED) {
    const test = recordingsOf(name, "test", medium);
    const model = await modelFor(name);
    const untimed = test.map((words) => words.map(({ word, eos }) => ({ word, eos })));
    rows.push([name, trained, tuned, pauseBaseline(test), ...scoresOf(test, model), f1Of(pointsOf(untimed, model))]);
  }
  return table(["Test set", "Trained on", "Tuned on", "Pauses' F1", ...SCORES, "F1 without times"], rows);
}

async function untimed() {
  const rows = [];
  for (const [name, trained, tuned, lesson] of UNTIMED) {
    const documents = recordingsOf(name, lesson).map((words) => ({ words }));
    const { bytes } = await train(documents, {
      language: name.split("/")[0],
      features: "wp",
      learners: ["maxent"],
      languageModel: true,
    });
    const test = recordingsOf(name, "test");
    const baseline = f1Of(pointsOf(test, await loadSpeechModel(bytes)));
    rows.push([name, trained, tuned, baseline, ...scoresOf(test, await modelFor(name))]);
  }
  return table(["Test set", "Trained on", "Tuned on", "N-grams' F1", ...SCORES], rows);
}

async function captions() {
  const [ours, pauses] = [[], []];
  for (const language of CAPTIONED) {
    const dev = recordingsOf(`${language}/recognised`, "dev");
    ours.push(f1Of(pointsOf(dev, await modelFor(language))));
    pauses.push(pauseBaseline(dev));
  }
  return table(
    ["F1 on captions, tuned on", ...CAPTIONED, "Mean"],
    [
      ["endmark", ...ours, mean(ours)],
      ["Pauses", ...pauses, mean(pauses)],
    ],
  );
}

export const speechTables = async () => [await timed(), await untimed(), await captions()];
