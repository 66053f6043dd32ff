import { GapAtom } from "../generated/scanner-memory.js";
import { learnerNamed } from "../learn/learners.js";
import { createRows, type Rows } from "../learn/rows.js";
import type { ModelData, StageData } from "../model/data.js";
import { Ensemble } from "../model/ensemble.js";
import { Tagger } from "../tag/tagger.js";
import { TextFeatures } from "./features.js";
import { ScannerKernel } from "./kernel/scanner-kernel.js";
import type { Gap } from "./scanner.js";

interface Stage {
  readonly data: StageData;
  readonly features: TextFeatures;
  readonly ensemble: Ensemble;
  readonly row: Rows;
  readonly within: number;
  readonly carry: number;
}

/** How far one feature moved the log-odds. */
export interface Contribution {
  /** A template, as docs/features.md explains them, or the name of a learner that is reported whole. */
  readonly feature: string;
  /** Positive for a cut. */
  readonly weight: number;
}

function contributionsOf({ data, row }: Stage, logOdds: number): Contribution[] {
  const linear = data.members.flatMap(({ classifier, calibration }) => {
    const { explain } = learnerNamed(classifier.learner);
    return explain ? [(id: number): number => explain(classifier, id) * calibration.slope] : [];
  });
  // A network or a kernel has no weight for each feature, so it is reported whole.
  if (linear.length === 0) return [{ feature: data.members[0].classifier.learner, weight: logOdds }];
  return data.templates.map((feature, k) => ({
    feature,
    weight: linear.reduce((sum, weightFor) => sum + weightFor(row.ids[k]), 0) / linear.length,
  }));
}

/** A text model's stages. The cheap first one settles most gaps; later ones see only what is still in doubt. */
export class Cascade {
  readonly kernel: ScannerKernel;
  /** Past the kernel's stages, no later one can raise log-odds that are lower than this. */
  readonly settledBelow: number;
  readonly tagger?: Tagger;
  /** The log-odds of the gap last scored. */
  logOdds = 0.5;
  private readonly stages: readonly Stage[];
  private readonly output = new Float32Array(1);

  constructor(readonly data: ModelData) {
    this.kernel = new ScannerKernel(data);
    this.tagger = data.tagger && new Tagger(data.tagger);
    this.stages = data.stages.map((stage) => ({
      data: stage,
      features: new TextFeatures(stage),
      ensemble: new Ensemble(stage),
      row: createRows(1, stage.templates.length, stage.values.length),
      within: stage.within ?? Number.POSITIVE_INFINITY,
      carry: stage.carry ?? 0,
    }));
    this.settledBelow = Math.min(...this.stages.slice(this.kernel.stageCount).map(({ within }) => -within));
  }

  /** False when a stage needs text that has not come yet. Fills `contributions` if it is given. */
  score(gap: Gap, contributions?: Contribution[]): boolean {
    const { stages, output } = this;
    let { logOdds } = gap;
    for (let k = gap.stagesRun; k < stages.length; k++) {
      const stage = stages[k];
      if (Math.abs(logOdds) >= stage.within || (stage.data.skipsAdded && gap.atoms[GapAtom.added])) continue;
      if (!gap.read(stage.features.reach)) return false;
      stage.features.extract(gap.atoms, logOdds, stage.row, 0);
      stage.ensemble.score(stage.row, output);
      logOdds = stage.carry * logOdds + output[0];
      if (!contributions) continue;
      const carried = contributions.splice(0).map(({ feature, weight }) => ({ feature, weight: weight * stage.carry }));
      contributions.push(...carried, ...contributionsOf(stage, output[0]));
    }
    this.logOdds = logOdds;
    return true;
  }
}
