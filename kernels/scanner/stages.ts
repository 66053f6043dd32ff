import { ATOMS_AT, GapAtom } from "../../src/generated/scanner-memory";
import { UNROLLED_ATOMS } from "../../src/text/kernel/constants";
import { LinearStage } from "../generated/structs";
import { gap } from "./gap";
import { history } from "./history";
import { visitGap } from "./host";
import { lookUp, mix } from "./tables";
import { read } from "./wide";
import { atoms } from "./window";

let first: usize = 0;
let reportFrom: f64 = 0;

/** Gaps that leave these stages with lower log-odds than `floor` are settled, and never reach JavaScript. */
export function useStages(stages: usize, floor: f64): void {
  first = stages;
  reportFrom = floor;
}

// An unrolled template is a constant, then pairs of an atom's byte offset and its factor.
const CONSTANT_BYTES = 4;
const FACTOR_OFFSET = 4;
const PAIR_BYTES = 8;

function term(template: usize, k: usize): i32 {
  const pair = template + CONSTANT_BYTES + k * PAIR_BYTES;
  return load<i32>(load<i32>(pair), ATOMS_AT) * load<i32>(pair, FACTOR_OFFSET);
}

function hashTemplate(at: usize): i32 {
  if (UNROLLED_ATOMS !== 6) ERROR("hashTemplate needs one term for each of UNROLLED_ATOMS");
  return load<i32>(at) + term(at, 0) + term(at, 1) + term(at, 2) + term(at, 3) + term(at, 4) + term(at, 5);
}

/** With no branch in the loop, the look-ups wait for memory all at once. */
function sumLevels(stage: LinearStage): i32 {
  const table = stage.table;
  const length = stage.tableLength;
  let levels = 0;
  for (let at = stage.program, end = stage.programEnd; at < end; at += CONSTANT_BYTES + PAIR_BYTES * UNROLLED_ATOMS)
    levels += inline.always(lookUp(table, length, mix(inline.always(hashTemplate(at)))));
  return levels;
}

/** Scores the gap that was just read. False when that needs more text. */
export function scoreGap(): bool {
  let logOdds: f64 = 0;
  for (let address = first; address !== 0; address = changetype<LinearStage>(address).following) {
    const stage = changetype<LinearStage>(address);
    if (abs(logOdds) >= stage.within || (stage.skipsAdded && atoms[GapAtom.added])) continue;
    if (!read(stage.reach)) return false;
    // Rounded as JavaScript's Float32Array rounds, so that both ways give the same bits.
    const score = <f32>(stage.bias + <f64>sumLevels(stage) * stage.unit);
    logOdds = stage.carry * logOdds + <f64>(<f32>(stage.slope * <f64>score + stage.intercept));
  }
  return logOdds < reportFrom || visitGap(gap.end, gap.next, gap.breaks, history.isQuoted(gap.end), logOdds);
}
