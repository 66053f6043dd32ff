import { GapAtom } from "../../src/generated/scanner-memory";
import { priorBin } from "../../src/text/kernel/prior";
import { LinearStage } from "../generated/structs";
import { gap } from "./gap";
import { history } from "./history";
import { visitGap } from "./host";
import { sumLevels } from "./weights";
import { read } from "./wide";
import { atoms } from "./window";

let first: usize = 0;
let reportFrom: f64 = 0;

/** Gaps that leave these stages with lower log-odds than `floor` are settled, and never reach JavaScript. */
export function useStages(stages: usize, floor: f64): void {
  first = stages;
  reportFrom = floor;
}

/** Scores the gap that was just read. False when that needs more text. */
export function scoreGap(): bool {
  let logOdds: f64 = 0;
  for (let address = first; address !== 0; address = changetype<LinearStage>(address).following) {
    const stage = changetype<LinearStage>(address);
    if (abs(logOdds) >= stage.within || (stage.skipsAdded && atoms[GapAtom.added])) continue;
    if (gap.reach < stage.reach && !read(stage.reach)) return false;
    if (stage.readsPrior) atoms[GapAtom.prior] = <i32>priorBin(logOdds);
    // Rounded as JavaScript's Float32Array rounds, so that both ways give the same bits.
    const score = <f32>(stage.bias + <f64>sumLevels(stage) * stage.unit);
    logOdds = stage.carry * logOdds + <f64>(<f32>(stage.slope * <f64>score + stage.intercept));
  }
  return logOdds < reportFrom || visitGap(gap.end, gap.next, gap.breaks, history.isQuoted(gap.end), logOdds);
}
