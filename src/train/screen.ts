import type { AdditiveData } from "../learn/additive.js";
import type { Examples } from "../learn/rows.js";
import type { StageData } from "../model/data.js";
import { stageLogOdds } from "./stage.js";

// A residual MaxEnt stage is divided into two that add up to it, so that most gaps need only the first: the screen.
// That has the stage's first `count` templates, which must include all that read `prior`.

/** The second stage sees at least the gaps within these log-odds of 0, and this far past any that it turns round. */
const LEAST_WITHIN = 4;
const MARGIN = 0.5;

const screenOf = (stage: StageData, count: number): StageData => ({
  ...stage,
  templates: stage.templates.slice(0, count),
  values: [],
});

/** How sure the screen may be and yet be overruled, on examples that the stage has not learnt from. */
export function doubtOf(stage: StageData, count: number, unseen: Examples): number {
  const ids = unseen.ids.filter((_, at) => at % unseen.idWidth < count);
  const screen = stageLogOdds(screenOf(stage, count), { ...unseen, ids, idWidth: count, valueWidth: 0 });
  return stageLogOdds(stage, unseen).reduce(
    (most, whole, row) => (whole * screen[row] < 0 ? Math.max(most, Math.abs(screen[row]) + MARGIN) : most),
    LEAST_WITHIN,
  );
}

export function screened(stage: StageData, count: number, within: number): [StageData, StageData] {
  const [member] = stage.members;
  const members = [{ ...member, classifier: { ...(member.classifier as AdditiveData), bias: 0 } }];
  return [screenOf(stage, count), { ...stage, templates: stage.templates.slice(count), members, within }];
}
