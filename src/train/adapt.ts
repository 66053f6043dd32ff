import type { Examples } from "../learn/rows.js";
import type { StageData } from "../model/data.js";
import { concatenate, withoutContext } from "./examples.js";
import type { TrainingPlan } from "./plan.js";
import { logLoss, maxEntStage, stageLogOdds } from "./stage.js";

const VARIANCES = [0.01, 0.04, 0.15, 0.5];

/** A stage that corrects an existing model. Dev chooses how far it may move, and then joins the training data. */
export function adaptationStage(
  { set, report }: TrainingPlan,
  train: Examples,
  dev: Examples,
): { stage: StageData; withoutDev: StageData; devLogOdds: Float32Array } {
  const labels = withoutContext(dev.labels, dev);
  const progress = report("adapting");
  const stageFor = (examples: Examples, variance: number): StageData =>
    maxEntStage(set, examples, { residual: true, variance, minCount: 1 });
  const trials = VARIANCES.map((variance, k) => {
    const withoutDev = stageFor(train, variance);
    const devLogOdds = stageLogOdds(withoutDev, dev);
    progress((k + 1) / (VARIANCES.length + 1));
    return { variance, withoutDev, devLogOdds, loss: logLoss(withoutContext(devLogOdds, dev), labels) };
  });
  const { variance, withoutDev, devLogOdds } = trials.reduce((best, trial) => (trial.loss < best.loss ? trial : best));
  return { stage: stageFor(concatenate([train, dev]), variance), withoutDev, devLogOdds };
}
