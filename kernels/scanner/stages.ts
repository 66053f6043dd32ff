import { ATOMS_AT, UNROLLED_ATOMS } from "../../src/text/layout";
import { gap, readFar } from "./gap";
import { history } from "./history";
import { visitGap } from "./host";
import { lookUp, mix } from "./tables";

/** A stage that is one table of weights, as src/text/core.ts writes it. The scanner runs these without JavaScript. */
@unmanaged
class LinearStage {
  unit: f64;
  bias: f64;
  slope: f64;
  intercept: f64;
  carry: f64;
  within: f64;
  table: usize;
  tableLength: u32;
  /** The templates, unrolled by src/model/templates.ts. */
  program: usize;
  programEnd: usize;
  needsFar: i32;
  /** The address of the next stage, or 0. */
  following: usize;
}

let first: usize = 0;
let reportFrom: f64 = 0;

/** Gaps that leave these stages with lower log-odds than `floor` are settled, and never reach JavaScript. */
export function useStages(stages: usize, floor: f64): void {
  first = stages;
  reportFrom = floor;
}

function term(at: usize): i32 {
  return load<i32>(load<i32>(at), ATOMS_AT) * load<i32>(at, 4);
}

/** With no branch in the loop, the look-ups wait for memory all at once. */
function sumLevels(stage: LinearStage): i32 {
  const table = stage.table;
  const length = stage.tableLength;
  let levels = 0;
  for (let at = stage.program, end = stage.programEnd; at < end; at += 4 + 8 * UNROLLED_ATOMS) {
    const hash =
      load<i32>(at) + term(at + 4) + term(at + 12) + term(at + 20) + term(at + 28) + term(at + 36) + term(at + 44);
    levels += inline.always(lookUp(table, length, mix(hash)));
  }
  return levels;
}

/** Scores the gap that was just read. False when that needs more text. */
export function judge(): bool {
  let logOdds: f64 = 0;
  for (let address = first; address !== 0; address = changetype<LinearStage>(address).following) {
    const stage = changetype<LinearStage>(address);
    if (abs(logOdds) >= stage.within) continue;
    if (stage.needsFar && !readFar()) return false;
    // Rounded as JavaScript's Float32Array rounds, so that both ways give the same bits.
    const score = <f32>(stage.bias + <f64>sumLevels(stage) * stage.unit);
    logOdds = stage.carry * logOdds + <f64>(<f32>(stage.slope * <f64>score + stage.intercept));
  }
  return logOdds < reportFrom || visitGap(gap.end, gap.next, gap.breaks, history.isQuoted(gap.end), logOdds);
}
