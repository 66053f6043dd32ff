// Hashing and look-up, exactly as src/learn/math.ts and src/learn/packed-table.ts do them.

export const HASH_START: i32 = <i32>0x811c9dc5;
const FNV_PRIME = 0x01000193;
const GOLDEN_RATIO: i32 = <i32>0x9e3779b1;
/** An entry of a packed table is the upper bits of an id, then a signed value. */
const ID_BITS = 20;
const VALUE_BITS = 12;

export function hashStep(hash: i32, unit: i32): i32 {
  return (hash ^ unit) * FNV_PRIME;
}

export function mix(value: i32): i32 {
  const x = (value ^ (value >>> 16)) * 0x7feb352d;
  const y = (x ^ (x >>> 15)) * <i32>0x846ca68b;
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
