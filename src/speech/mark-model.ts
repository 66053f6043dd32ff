// Weighs marks, capitals and breaks against a speech model. One small network does so for all languages and models.

import marks from "../generated/endmark-models/marks.js";
import { type Rows, SIDE_TASKS } from "../learn/rows.js";
import { unpack } from "../model/container.js";
import type { ModelData } from "../model/data.js";
import { Ensemble } from "../model/ensemble.js";
import { fromBase64 } from "../runtime/base64.js";
import { type MarkEvidence, markPriors, markRows } from "./mark-features.js";
import type { Scores } from "./model.js";
import { type Recall, scoreWith } from "./recall.js";

let shipped: { data: ModelData; ensemble: Ensemble } | undefined;

function shippedMarkModel(): NonNullable<typeof shipped> {
  if (shipped) return shipped;
  const data = unpack(fromBase64(marks)) as ModelData;
  shipped = { data, ensemble: new Ensemble(data.stages[0]) };
  return shipped;
}

/** The least probability at which to cut written text that has no marks. */
export const unmarkedThreshold = (): number => shippedMarkModel().data.thresholds.f1;

/** For each word, the log-odds of an end, a comma and a capital, from all the evidence. */
export function weighMarks(evidence: MarkEvidence, recall?: Recall): Scores {
  const { data, ensemble } = shippedMarkModel();
  const { length } = evidence.words;
  const corrections = { logOdds: new Float32Array(length), side: new Float32Array(length * SIDE_TASKS) };
  const rowsFrom = (first: number): Rows => markRows(evidence, data.stages[0].templates, first);
  scoreWith({ name: evidence.trust, ensemble, rowsFrom, rowsIn: (words) => words }, corrections, recall);
  return { ...corrections, logOdds: markPriors(evidence).map((prior, i) => corrections.logOdds[i] + prior) };
}

/**
 * The log-odds of an end at each terminal that is to stay. It is taken as meant, so the words and times only count
 * against it. `doubted` is what `weighMarks` makes of the same marks as fallible ones.
 */
export function weighTerminals(evidence: Omit<MarkEvidence, "trust">, doubted: Scores, recall?: Recall): Float32Array {
  return weighMarks({ ...evidence, trust: "meant" }, recall).logOdds.map(
    (own, i) => own + Math.min(0, doubted.logOdds[i]),
  );
}
