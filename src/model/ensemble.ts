import { combineAll } from "../combine/combine.js";
import { createClassifier } from "../learn/learners.js";
import { logit, sigmoid } from "../learn/math.js";
import { calibrated } from "../learn/regression.js";
import type { Carry, Classifier, Rows } from "../learn/rows.js";
import type { StageData } from "./data.js";

/** One stage's classifiers and their combination. */
export class Ensemble {
  private built?: readonly Classifier[];

  constructor(private readonly stage: StageData) {}

  /** Built on first use: many texts never reach a model's last stage. */
  private get classifiers(): readonly Classifier[] {
    this.built ??= this.stage.members.map(({ classifier }) => createClassifier(classifier));
    return this.built;
  }

  /** Each member's calibrated probabilities. */
  votes(rows: Rows, side?: Float32Array, carry?: Carry): Float32Array[] {
    return this.stage.members.map(({ calibration }, member) => {
      const scores = new Float32Array(rows.count);
      this.classifiers[member].score(rows, scores, side, carry);
      return scores.map((score) => sigmoid(calibrated(calibration, score)));
    });
  }

  /** Writes each row's log-odds. A lone member allocates nothing. */
  score(rows: Rows, logOdds: Float32Array, side?: Float32Array, carry?: Carry): void {
    const { members, combination, calibration } = this.stage;
    if (members.length === 1) {
      this.classifiers[0].score(rows, logOdds, side, carry);
      for (let row = 0; row < rows.count; row++) logOdds[row] = calibrated(members[0].calibration, logOdds[row]);
      return;
    }
    const combined = combineAll(combination, this.votes(rows, side, carry));
    for (let row = 0; row < rows.count; row++) logOdds[row] = calibrated(calibration, logit(combined[row]));
  }
}
