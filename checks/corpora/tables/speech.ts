// The tables of docs/results.md that set the speech models beside their baselines.
import { summarise } from "../../../src/evaluate/report.js";
import { loadSpeechModel } from "../../../src/speech.js";
import { train } from "../../../src/train.js";
import { f1Of, mean, modelFor, outcomesOf, speechF1, spokenSplit, spokenTest } from "../scoring.js";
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

const SCORES = ["F1", "NIST error", "Commas", "Question marks"];

function scoresOf(recordings, model) {
  const { f1, nist, restored } = summarise("", outcomesOf(recordings, model), 0);
  return [f1, nist, restored.comma, restored["question mark"]].map((share) => share && 100 * share);
}

async function timed() {
  const rows = [];
  for (const [name, trained, tuned, medium] of TIMED) {
    const test = spokenTest(name, medium);
    const model = await modelFor(name);
    const untimed = test.map((words) => words.map(({ word, eos }) => ({ word, eos })));
    rows.push([name, trained, tuned, pauseBaseline(test), ...scoresOf(test, model), speechF1(untimed, model)]);
  }
  return table(["Test set", "Trained on", "Tuned on", "Pauses' F1", ...SCORES, "F1 without times"], rows);
}

async function untimed() {
  const rows = [];
  for (const [name, trained, tuned, lesson] of UNTIMED) {
    const documents = spokenSplit(name, lesson).map((words) => ({ words }));
    const { bytes } = await train(documents, {
      language: name.split("/")[0],
      features: "wp",
      learners: ["maxent"],
      languageModel: true,
    });
    const test = spokenTest(name);
    const baseline = speechF1(test, await loadSpeechModel(bytes));
    rows.push([name, trained, tuned, baseline, ...scoresOf(test, await modelFor(name))]);
  }
  return table(["Test set", "Trained on", "Tuned on", "N-grams' F1", ...SCORES], rows);
}

async function captions() {
  const [ours, pauses] = [[], []];
  for (const language of CAPTIONED) {
    const dev = spokenSplit(`${language}/recognised`, "dev");
    ours.push(speechF1(dev, await modelFor(language)));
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
