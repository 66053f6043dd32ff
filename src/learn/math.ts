export const sigmoid = (logOdds: number): number => 1 / (1 + Math.exp(-logOdds));

/** The nearest number to `value` from `-limit` to `limit`. */
export const clampTo = (limit: number, value: number): number => Math.max(-limit, Math.min(limit, value));

/** Keeps logarithms and inverse entropies finite. */
export const clampProbability = (p: number): number => Math.min(1 - 1e-7, Math.max(1e-7, p));

export function logit(probability: number): number {
  const p = clampProbability(probability);
  return Math.log(p / (1 - p));
}

/** log(1 + e^x), without overflow. */
export const softplus = (x: number): number => (x > 30 ? x : Math.log1p(Math.exp(x)));

/** Spreads every input bit over the whole result. Saved models depend on this function. */
export function mix(value: number): number {
  const x = Math.imul(value ^ (value >>> 16), 0x7feb352d);
  const y = Math.imul(x ^ (x >>> 15), 0x846ca68b);
  return y ^ (y >>> 16);
}

/** 2³² over the golden ratio, an odd multiplier that scatters neighbouring numbers. */
export const GOLDEN_RATIO = 0x9e3779b1;

export const HASH_START = 0x811c9dc5 | 0;

/** One step of FNV-1a. */
export const hashStep = (hash: number, unit: number): number => Math.imul(hash ^ unit, 0x01000193);

export function hashText(text: string): number {
  let hash = HASH_START;
  for (let i = 0; i < text.length; i++) hash = hashStep(hash, text.charCodeAt(i));
  return hash;
}

/** How many of the ascending `cuts` are at most `value`. */
export function rank(cuts: ArrayLike<number>, value: number): number {
  let low = 0;
  let high = cuts.length;
  while (low < high) {
    const middle = (low + high) >>> 1;
    if (cuts[middle] <= value) low = middle + 1;
    else high = middle;
  }
  return low;
}
