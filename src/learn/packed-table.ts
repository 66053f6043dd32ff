import { GOLDEN_RATIO, mix } from "./math.js";

// A cuckoo hash table that is used straight from a model file's bytes. An entry holds the upper 20 bits of an id and
// a signed 12-bit value; 0 is an empty slot. An id lies in one of two pairs of slots, so a look-up has no branch.

const ID_BITS = 20;
const VALUE_BITS = 12;
const VALUE_MASK = 0xfff;
const PACKED_MAX = 2047;
const LOAD = 0.8;
const MAX_EVICTIONS = 500;

const firstPair = (id: number, size: number): number => ((id & 0x7fffffff) % size) & ~1;
const secondPair = (id: number, size: number): number => ((Math.imul(id, GOLDEN_RATIO) >>> 1) % size) & ~1;
/** The entry if it is the id's, and otherwise 0. */
const ifMatching = (entry: number, id: number): number => entry & ((((entry ^ id) >>> VALUE_BITS) - 1) >> 31);

/** The value stored for `id`, or 0. The table's length is even. */
export function lookUp(table: Int32Array, id: number): number {
  const size = table.length | 0;
  const a = firstPair(id, size);
  const b = secondPair(id, size);
  return (
    ((ifMatching(table[a], id) |
      ifMatching(table[a + 1], id) |
      ifMatching(table[b], id) |
      ifMatching(table[b + 1], id)) <<
      ID_BITS) >>
    ID_BITS
  );
}

/** For each slot, the number of the id in it, counted from 1. Undefined if they do not all find room. */
function place(ids: readonly number[], size: number): Int32Array | undefined {
  const owners = new Int32Array(size);
  for (let k = 1, draws = 0; k <= ids.length; k++) {
    for (let homeless = k, evictions = 0; homeless !== 0; evictions++) {
      if (evictions === MAX_EVICTIONS) return undefined;
      const [a, b] = [firstPair(ids[homeless - 1], size), secondPair(ids[homeless - 1], size)];
      const slots = [a, a + 1, b, b + 1];
      const slot = slots.find((own) => owners[own] === 0) ?? slots[mix(++draws) & 3];
      [owners[slot], homeless] = [homeless, owners[slot]];
    }
  }
  return owners;
}

/** Entries of value 0 are left out, and of equal ids the last counts. */
export function packTable(ids: ArrayLike<number>, values: ArrayLike<number>): Int32Array {
  const entries = new Map(Array.from(ids, (id, i) => [id, values[i]] as const).filter(([, value]) => value !== 0));
  const keys = [...entries.keys()];
  for (let pairs = Math.ceil(keys.length / LOAD / 2) + 1; ; pairs = Math.ceil(pairs * 1.05)) {
    const owners = place(keys, 2 * pairs);
    if (owners)
      return owners.map((k) =>
        k === 0 ? 0 : (keys[k - 1] & ~VALUE_MASK) | ((entries.get(keys[k - 1]) as number) & VALUE_MASK),
      );
  }
}

export interface WeightTable {
  readonly table: Int32Array;
  /** The weight that a stored value of 1 stands for. */
  readonly unit: number;
}

export const weightOf = ({ table, unit }: WeightTable, id: number): number => lookUp(table, id) * unit;

/** Quantises the weights of `ids`, whose first entry is a placeholder. */
export function packWeights(ids: Int32Array, weights: ArrayLike<number>): WeightTable {
  let largest = 1e-9;
  for (let i = 1; i < ids.length; i++) largest = Math.max(largest, Math.abs(weights[i]));
  const unit = largest / PACKED_MAX;
  return {
    table: packTable(
      ids,
      ids.map((_, i) => (i === 0 ? 0 : Math.round(weights[i] / unit))),
    ),
    unit,
  };
}
