import { type Examples, type Rows, SIDE_TASKS } from "../learn/rows.js";
import type { Evidence, SpeechFeatures } from "../speech/features.js";
import { type LabelledWord, SIDE } from "../speech/labels.js";

/** Rows and labels for one recording. Its last word and the gaps inside Han words are context, not decisions. */
export function speechExamples(words: readonly LabelledWord[], evidence: Evidence, features: SpeechFeatures): Examples {
  return { ...labelRows(features.extract(evidence), words, evidence.lastUnits), priors: evidence.prior };
}

/** `rowOf` gives each word's row. */
export function labelRows(rows: Rows, words: readonly LabelledWord[], rowOf: readonly number[]): Examples {
  const labels = new Uint8Array(rows.count);
  const weights = new Float32Array(rows.count);
  const sideLabels = new Int8Array(rows.count * SIDE_TASKS).fill(-1);
  // A corpus without commas or case says nothing about them.
  const hasCommas = words.some(({ comma }) => comma);
  const hasCase = words.some(({ cased }) => cased);
  words.forEach(({ eos, comma, cased }, i) => {
    const row = rowOf[i];
    const side = row * SIDE_TASKS;
    labels[row] = eos ? 1 : 0;
    weights[row] = i < words.length - 1 ? 1 : 0;
    if (eos) sideLabels[side + SIDE.question] = Number(eos === "?");
    else if (hasCommas) sideLabels[side + SIDE.comma] = comma ? 1 : 0;
    if (!hasCase || i === 0 || words[i - 1].eos) return;
    sideLabels[side + SIDE.capital] = cased ? 1 : 0;
    if (cased && cased.length > 1) sideLabels[side + SIDE.allCapitals] = Number(cased === cased.toUpperCase());
  });
  return { ...rows, labels, weights, sideLabels };
}
