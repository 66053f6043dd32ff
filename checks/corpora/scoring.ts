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

export const spokenTest = (name, medium = "speech") =>
  readSplit(medium, name, "test").map((record) => withoutSpeakers(wordsOf(record)));

export async function speechF1(name, change = (words) => words) {
  const model = await loadSpeechModel(name.split("/")[0]);
  return f1Of(spokenTest(name).flatMap((words) => speechOutcome("", { words: change(words) }, { model }).points));
}

/** Prints a figure for docs/results.md, and hands it on. */
export function report(name, value) {
  process.stdout.write(`  ${name}: ${value.toFixed(2)}\n`);
  return value;
}
