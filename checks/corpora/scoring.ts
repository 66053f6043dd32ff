import { readSplit } from "../../recipes/corpora.js";
import { wordsOf } from "../../recipes/speech/data.js";
import { metricsOf } from "../../src/evaluate/metrics.js";
import { countPoints, speechOutcome, textOutcome } from "../../src/evaluate/outcome.js";
import { withoutSpeakers } from "../../src/speech/labels.js";
import { loadSpeechModel } from "../../src/speech.js";

export const f1Of = (points) => 100 * metricsOf(countPoints(points)).f1;
export const mean = (values) => values.reduce((sum, value) => sum + value, 0) / values.length;

export const textF1 = (name, options = { language: name.split("/")[0] }) =>
  f1Of(readSplit("text", name, "test").flatMap((record) => textOutcome(record, options).points));

export const spokenSplit = (name, split, medium = "speech") =>
  readSplit(medium, name, split).map((record) => withoutSpeakers(wordsOf(record)));
export const spokenTest = (name, medium) => spokenSplit(name, "test", medium);

export const modelFor = (name) => loadSpeechModel(name.split("/")[0]);
export const outcomesOf = (recordings, model) => recordings.map((words) => speechOutcome("", { words }, { model }));
export const speechF1 = (recordings, model) => f1Of(outcomesOf(recordings, model).flatMap(({ points }) => points));

/** Prints a figure for docs/results.md, and hands it on. */
export function report(name, value) {
  process.stdout.write(`  ${name}: ${value.toFixed(2)}\n`);
  return value;
}
