import { tuneThresholds } from "../evaluate/metrics.js";
import { learnerNamed } from "../learn/learners.js";
import { sigmoid } from "../learn/math.js";
import { type Examples, SIDE_TASKS } from "../learn/rows.js";
import type { ModelData, StageData } from "../model/data.js";
import { Ensemble } from "../model/ensemble.js";
import { SIDE } from "../speech/labels.js";

/** The thresholds for commas and question marks with the best F1 on dev, if the stage has a network to restore them. */
export function tuneMarks(stage: StageData, dev: Examples): ModelData["markThresholds"] {
  const { sideLabels } = dev;
  if (!sideLabels || !stage.members.some(({ classifier }) => learnerNamed(classifier.learner).hasSideTasks))
    return undefined;
  const side = new Float32Array(dev.count * SIDE_TASKS);
  new Ensemble(stage).votes(dev, side);
  const tuned = (task: number): number => {
    const isKnown = (_: number, at: number): boolean => at % SIDE_TASKS === task && sideLabels[at] >= 0;
    return tuneThresholds(side.filter(isKnown).map(sigmoid), sideLabels.filter(isKnown)).f1;
  };
  return { comma: tuned(SIDE.comma), question: tuned(SIDE.question) };
}
