import { KINDS_AT } from "../../src/generated/scanner-memory";
import { DIGIT } from "../../src/text/kernel/classes";

// Sixteen characters at a time. The scanner is compiled twice, and calls these only where `ASC_FEATURE_SIMD` is set.

export const LANES = 16;

export function kindsFrom(at: i32): v128 {
  return v128.load(at + KINDS_AT);
}

/** For each index, its entry in row `row` of a table with `LANES` bytes a row; 0 if it lies in another row. */
export function lookUpRow(table: usize, row: i32, indexes: v128): v128 {
  return i8x16.swizzle(v128.load(table + row * LANES), i8x16.sub(indexes, i8x16.splat(<i8>(row * LANES))));
}

/** For a table with a byte for each of the 32 classes. */
export function lookUpClasses(table: usize, classes: v128): v128 {
  return v128.or(i8x16.swizzle(v128.load(table), classes), lookUpRow(table, 1, classes));
}

/** A bit for each character that is no letter or digit of a spaced script. */
export function nonLettersFrom(at: i32): i32 {
  return i8x16.bitmask(i8x16.gt_s(kindsFrom(at), i8x16.splat(<i8>DIGIT)));
}
