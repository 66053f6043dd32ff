import { ATOMS_AT } from "../../src/generated/scanner-memory";
import { GROUP_TEMPLATES, TERMS_AT_ONCE } from "../../src/text/kernel/constants";
import { LinearStage } from "../generated/structs";
import { firstPairs, lookUp, lookUpFour, mix, mixFour, secondPairs } from "./tables";

// Sums a linear stage's weights, for a group of four templates at a time. `programOf` in
// src/text/kernel/linear-stages.ts writes the groups. Each has four constants, four masks that are 0 where the group
// lacks a template, and its length in bytes. Its terms follow, each with four factors and the offset of an atom.

const WORD_BYTES: usize = 4;
const VECTOR_BYTES: usize = GROUP_TEMPLATES * WORD_BYTES;
const MASKS_OFFSET = VECTOR_BYTES;
const LENGTH_OFFSET = 2 * VECTOR_BYTES;
const HEADER_BYTES = LENGTH_OFFSET + WORD_BYTES;
const TERM_BYTES = VECTOR_BYTES + WORD_BYTES;

/** In the stage's scratch memory, a group has its ids, its masks, and where the ids' two pairs of slots lie. */
const FIRST_PAIRS_OFFSET = 2 * VECTOR_BYTES;
const SECOND_PAIRS_OFFSET = 3 * VECTOR_BYTES;
const SCRATCH_BYTES = 4 * VECTOR_BYTES;

function sumOneByOne(stage: LinearStage): i32 {
  let levels = 0;
  for (let group = stage.program; group < stage.programEnd; group += load<u32>(group, LENGTH_OFFSET)) {
    const end = group + load<u32>(group, LENGTH_OFFSET);
    for (let lane: usize = 0; lane < VECTOR_BYTES; lane += WORD_BYTES) {
      let hash = load<i32>(group + lane);
      for (let term = group + HEADER_BYTES; term < end; term += TERM_BYTES)
        hash += load<i32>(term + lane) * load<i32>(load<u32>(term, VECTOR_BYTES), ATOMS_AT);
      levels += lookUp(stage.table, stage.tableLength, mix(hash)) & load<i32>(group + lane, MASKS_OFFSET);
    }
  }
  return levels;
}

function product(term: usize): v128 {
  return i32x4.mul(v128.load(term), v128.load32_splat(load<u32>(term, VECTOR_BYTES), ATOMS_AT));
}

/** Returns where the scratch memory ends. */
function hashGroups(stage: LinearStage): usize {
  if (TERMS_AT_ONCE !== 3) ERROR("hashGroups needs one product for each of TERMS_AT_ONCE");
  const programEnd = stage.programEnd;
  let to = stage.scratch;
  for (let at = stage.program; at < programEnd; to += SCRATCH_BYTES) {
    const end = at + load<u32>(at, LENGTH_OFFSET);
    let hashes = v128.load(at);
    v128.store(to, v128.load(at, MASKS_OFFSET), MASKS_OFFSET);
    at += HEADER_BYTES;
    do {
      hashes = i32x4.add(
        i32x4.add(hashes, product(at)),
        i32x4.add(product(at + TERM_BYTES), product(at + 2 * TERM_BYTES)),
      );
      at += TERMS_AT_ONCE * TERM_BYTES;
    } while (at < end);
    v128.store(to, mixFour(hashes));
  }
  return to;
}

/** Three short loops let the processor work on many groups at once, and wait for their entries together. */
function sumVectors(stage: LinearStage): i32 {
  const end = hashGroups(stage);
  for (let at = stage.scratch; at < end; at += SCRATCH_BYTES) {
    const ids = v128.load(at);
    v128.store(at, firstPairs(stage, ids), FIRST_PAIRS_OFFSET);
    v128.store(at, secondPairs(stage, ids), SECOND_PAIRS_OFFSET);
  }
  let levels = i32x4.splat(0);
  for (let at = stage.scratch; at < end; at += SCRATCH_BYTES) {
    const values = lookUpFour(at + FIRST_PAIRS_OFFSET, at + SECOND_PAIRS_OFFSET, v128.load(at));
    levels = i32x4.add(levels, v128.and(values, v128.load(at, MASKS_OFFSET)));
  }
  const halves = i32x4.add(levels, i32x4.shuffle(levels, levels, 2, 3, 0, 1));
  return i32x4.extract_lane(halves, 0) + i32x4.extract_lane(halves, 1);
}

/** In the stage's `unit`. */
export function sumLevels(stage: LinearStage): i32 {
  if (ASC_FEATURE_SIMD) return sumVectors(stage);
  return sumOneByOne(stage);
}
