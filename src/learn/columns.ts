import { IdIndex } from "./id-index.js";
import { rank } from "./math.js";
import type { Examples, Rows } from "./rows.js";

/** Rows as indices into a dense weight vector. Column 0 stands for a feature too rare to learn. */
export interface Columns {
  readonly count: number;
  readonly width: number;
  readonly columns: Int32Array;
  readonly dimension: number;
  /** The hashed id behind each of the first columns, the commonest first. */
  readonly ids: Int32Array;
  /** For each value, the column of "missing"; those of its bins follow. */
  readonly binStarts: readonly number[];
}

/** The ids of some templates, and beside each how often it is seen. The first of both is a placeholder. */
export function countIds(rows: Examples, templates: readonly number[]): { ids: Int32Array; counts: Int32Array } {
  const seen = new IdIndex();
  let counts = new Int32Array(1024);
  for (let row = 0; row < rows.count; row++) {
    if (rows.weights[row] === 0) continue;
    for (const template of templates) {
      const index = seen.add(rows.ids[row * rows.idWidth + template]);
      if (index === counts.length) {
        const grown = new Int32Array(index * 2);
        grown.set(counts);
        counts = grown;
      }
      counts[index]++;
    }
  }
  return { ids: seen.ids(), counts };
}

/** The ids seen at least `minCount` times in the given templates, the commonest first. */
export function commonIds(rows: Examples, templates: readonly number[], minCount: number): Int32Array {
  const { ids, counts } = countIds(rows, templates);
  const kept = ids.map((_, index) => index).filter((index) => index > 0 && counts[index] >= minCount);
  return kept.sort((a, b) => counts[b] - counts[a] || a - b).map((index) => ids[index]);
}

export const range = (length: number): number[] => Array.from({ length }, (_, i) => i);

/** Gives each id of `vocabulary` a column, and each bin of each value that has `cuts`. */
export function toColumns(rows: Rows, vocabulary: Int32Array, cuts: readonly (readonly number[])[]): Columns {
  const { count, idWidth, valueWidth } = rows;
  const index = IdIndex.of(vocabulary);
  const width = idWidth + cuts.length;
  let dimension = index.size + 1;
  const binStarts: number[] = [];
  for (const { length } of cuts) {
    binStarts.push(dimension);
    dimension += length + 2;
  }
  const columns = new Int32Array(count * width);
  for (let row = 0, to = 0; row < count; row++) {
    for (let k = 0; k < idWidth; k++) columns[to++] = index.get(rows.ids[row * idWidth + k]);
    for (let k = 0; k < cuts.length; k++)
      columns[to++] = binStarts[k] + binOf(cuts[k], rows.values[row * valueWidth + k]);
  }
  return { count, width, columns, dimension, ids: index.ids(), binStarts };
}

/** Bin 0 is for a missing value. */
export const binOf = (cuts: readonly number[], value: number): number =>
  Number.isNaN(value) ? 0 : 1 + rank(cuts, value);

const MAX_SAMPLE = 200_000;

/** For each value, cuts that give `bins` bins of equal mass. A very common value, such as no pause, takes one bin. */
export function quantileCuts(rows: Rows, bins: number): number[][] {
  const stride = Math.ceil(rows.count / MAX_SAMPLE);
  return range(rows.valueWidth).map((k) => {
    const sample = Float32Array.from(
      { length: Math.floor(rows.count / stride) },
      (_, i) => rows.values[i * stride * rows.valueWidth + k],
    )
      .filter((value) => !Number.isNaN(value))
      .sort();
    const cuts: number[] = [];
    for (let from = 0; cuts.length < bins - 1 && from < sample.length; ) {
      from = rank(sample, sample[from + Math.floor((sample.length - from - 1) / (bins - cuts.length))]);
      if (from < sample.length) cuts.push((sample[from - 1] + sample[from]) / 2);
    }
    return cuts;
  });
}
