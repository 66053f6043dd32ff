import { LinearStage } from "../generated/structs";

// Hashing and look-up, exactly as src/learn/math.ts and src/learn/packed-table.ts do them.

export const HASH_START: i32 = <i32>0x811c9dc5;
const FNV_PRIME = 0x01000193;
const GOLDEN_RATIO: i32 = <i32>0x9e3779b1;
const FIRST_MIXER = 0x7feb352d;
const SECOND_MIXER: i32 = <i32>0x846ca68b;
/** An entry of a packed table is the upper bits of an id, then a signed value. */
const ID_BITS = 20;
const VALUE_BITS = 12;

export function hashStep(hash: i32, unit: i32): i32 {
  return (hash ^ unit) * FNV_PRIME;
}

export function mix(value: i32): i32 {
  const x = (value ^ (value >>> 16)) * FIRST_MIXER;
  const y = (x ^ (x >>> 15)) * SECOND_MIXER;
  return y ^ (y >>> 16);
}

function ifMatching(entry: i32, id: i32): i32 {
  return select<i32>(entry, 0, (entry ^ id) >>> VALUE_BITS === 0);
}

export function lookUp(table: usize, size: u32, id: i32): i32 {
  const a = table + (((<u32>(id & 0x7fffffff) % size) & ~1) << 2);
  const b = table + ((((<u32>(id * GOLDEN_RATIO) >>> 1) % size) & ~1) << 2);
  const entry =
    ifMatching(load<i32>(a), id) |
    ifMatching(load<i32>(a, 4), id) |
    ifMatching(load<i32>(b), id) |
    ifMatching(load<i32>(b, 4), id);
  return (entry << ID_BITS) >> ID_BITS;
}

// The same for four ids at once.

export function mixFour(values: v128): v128 {
  const x = i32x4.mul(v128.xor(values, i32x4.shr_u(values, 16)), i32x4.splat(FIRST_MIXER));
  const y = i32x4.mul(v128.xor(x, i32x4.shr_u(x, 15)), i32x4.splat(SECOND_MIXER));
  return v128.xor(y, i32x4.shr_u(y, 16));
}

/** The addresses of the pairs of slots for four numbers of 31 bits. It divides by multiplying with a reciprocal. */
function pairsAt(stage: LinearStage, numbers: v128): v128 {
  const reciprocal = i32x4.splat(stage.reciprocal);
  const low = i64x2.extmul_low_i32x4_u(numbers, reciprocal);
  const high = i64x2.extmul_high_i32x4_u(numbers, reciprocal);
  const quotients = i32x4.shr_u(i32x4.shuffle(low, high, 1, 3, 5, 7), stage.reciprocalShift);
  const slots = i32x4.sub(numbers, i32x4.mul(quotients, i32x4.splat(stage.tableLength)));
  return i32x4.add(i32x4.splat(<i32>stage.table), i32x4.shl(i32x4.shr_u(slots, 1), 3));
}

export function firstPairs(stage: LinearStage, ids: v128): v128 {
  return pairsAt(stage, i32x4.shr_u(i32x4.shl(ids, 1), 1));
}

export function secondPairs(stage: LinearStage, ids: v128): v128 {
  return pairsAt(stage, i32x4.shr_u(i32x4.mul(ids, i32x4.splat(GOLDEN_RATIO)), 1));
}

/** The entries of the two pairs whose addresses lie at `addresses`, each if it is the id's in the same lane. */
function matchingIn(addresses: usize, ids: v128): v128 {
  const entries = v128.load64_lane(load<u32>(addresses, 4), v128.load64_zero(load<u32>(addresses)), 1);
  return v128.and(entries, i32x4.eq(i32x4.shr_u(v128.xor(entries, ids), VALUE_BITS), i32x4.splat(0)));
}

/** What `firstPairs` and `secondPairs` gave for the ids lies at `first` and `second`. */
export function lookUpFour(first: usize, second: usize, ids: v128): v128 {
  const lowIds = i32x4.shuffle(ids, ids, 0, 0, 1, 1);
  const highIds = i32x4.shuffle(ids, ids, 2, 2, 3, 3);
  const low = v128.or(matchingIn(first, lowIds), matchingIn(second, lowIds));
  const high = v128.or(matchingIn(first + 8, highIds), matchingIn(second + 8, highIds));
  const entries = v128.or(i32x4.shuffle(low, high, 0, 2, 4, 6), i32x4.shuffle(low, high, 1, 3, 5, 7));
  return i32x4.shr_s(i32x4.shl(entries, ID_BITS), ID_BITS);
}
