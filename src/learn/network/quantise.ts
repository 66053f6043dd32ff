/** Bytes, with one scale for each block of equal length. */
export interface Quantised {
  readonly levels: Int8Array;
  readonly scales: Float32Array;
}

export const MAX_LEVEL = 127;

/** `scaleFor` turns the largest magnitude in a block into the distance between its levels. */
export function quantise(values: Float32Array, block: number, scaleFor: (largest: number) => number): Quantised {
  const levels = new Int8Array(values.length);
  const scales = new Float32Array(values.length / block).map((_, i) => {
    const own = values.subarray(i * block, (i + 1) * block);
    const scale = scaleFor(own.reduce((largest, value) => Math.max(largest, Math.abs(value)), 1e-9));
    levels.set(
      own.map((value) => Math.round(value / scale)),
      i * block,
    );
    return scale;
  });
  return { levels, scales };
}

/**
 * Gives all blocks one scale, a share of the values' root mean square, unless a block's values do not fit it.
 * For a given size after compression, that loses less than a scale for each block does.
 */
export function quantiseEvenly(values: Float32Array, block: number, share: number): Quantised {
  const step = share * Math.sqrt(values.reduce((sum, value) => sum + value * value, 0) / values.length);
  return quantise(values, block, (largest) => Math.max(step, largest / MAX_LEVEL));
}

export function dequantise({ levels, scales }: Quantised): Float32Array {
  const block = levels.length / scales.length;
  const values = new Float32Array(levels.length);
  for (let i = 0; i < levels.length; i++) values[i] = levels[i] * scales[(i / block) | 0];
  return values;
}
