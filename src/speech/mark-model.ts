// Weighs marks, capitals and breaks against a speech model. One small network does so for all languages and models.

import { SIDE_TASKS } from "../learn/rows.js";
import { unpack } from "../model/container.js";
import type { ModelData } from "../model/data.js";
import { markModelBytes } from "../model/embedded.js";
import { Ensemble } from "../model/ensemble.js";
import { type MarkEvidence, markRows } from "./mark-features.js";
import type { Scores } from "./model.js";

let shipped: { data: ModelData; ensemble: Ensemble } | undefined;

function shippedMarkModel(): NonNullable<typeof shipped> {
  if (shipped) return shipped;
  const data = unpack(markModelBytes()) as ModelData;
  shipped = { data, ensemble: new Ensemble(data.stages[0]) };
  return shipped;
}

/** The least probability at which to cut written text that has no marks. */
export const unmarkedThreshold = (): number => shippedMarkModel().data.thresholds.f1;

/** For each word, the log-odds of an end, a comma and a capital, from all the evidence. */
export function weighMarks(evidence: MarkEvidence): Scores {
  const { data, ensemble } = shippedMarkModel();
  const rows = markRows(evidence, data.stages[0].templates);
  const [corrections, side] = [new Float32Array(rows.count), new Float32Array(rows.count * SIDE_TASKS)];
  ensemble.score(rows, corrections, side);
  return { logOdds: corrections.map((own, i) => own + rows.priors[i]), side };
}

/**
 * The log-odds of an end at each terminal that is to stay. It is taken as meant, so the words and times only count
 * against it. `doubted` is what `weighMarks` makes of the same marks as fallible ones.
 */
export function weighTerminals(evidence: Omit<MarkEvidence, "trust">, doubted: Scores): Float32Array {
  return weighMarks({ ...evidence, trust: "meant" }).logOdds.map((own, i) => own + Math.min(0, doubted.logOdds[i]));
}
