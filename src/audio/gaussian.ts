import { CEPSTRA } from "./spectrum.js";

const D = CEPSTRA;
/** Free parameters of a full-covariance Gaussian. */
export const PARAMETERS = D + (D * (D + 1)) / 2;
const VARIANCE_FLOOR = 1e-4;

const factor = new Float64Array(D * D);

/** The sufficient statistics of some cepstral frames. */
export class Gaussian {
  count = 0;
  private readonly sums = new Float64Array(D);
  private readonly products = new Float64Array(D * D);

  static of(frames: Float32Array, from: number, to: number): Gaussian {
    const gaussian = new Gaussian();
    const { sums, products } = gaussian;
    gaussian.count = to - from;
    for (let at = from * D; at < to * D; at += D) {
      for (let a = 0; a < D; a++) {
        sums[a] += frames[at + a];
        for (let b = 0; b <= a; b++) products[a * D + b] += frames[at + a] * frames[at + b];
      }
    }
    return gaussian;
  }

  static pooled(parts: readonly Gaussian[]): Gaussian {
    const pooled = new Gaussian();
    for (const { count, sums, products } of parts) {
      pooled.count += count;
      for (let a = 0; a < D; a++) pooled.sums[a] += sums[a];
      for (let at = 0; at < D * D; at++) pooled.products[at] += products[at];
    }
    return pooled;
  }

  /** Of the covariance. It leaves the Cholesky factor in `factor`. */
  logDeterminant(): number {
    const { count, sums, products } = this;
    let determinant = 1;
    for (let a = 0; a < D; a++) {
      for (let b = 0; b <= a; b++) {
        let rest = (products[a * D + b] - (sums[a] * sums[b]) / count) / count;
        for (let k = 0; k < b; k++) rest -= factor[a * D + k] * factor[b * D + k];
        factor[a * D + b] = a === b ? Math.sqrt(Math.max(0, rest) + VARIANCE_FLOOR) : rest / factor[b * D + b];
      }
      determinant *= factor[a * D + a];
    }
    return 2 * Math.log(determinant);
  }

  /** Each frame's log density, up to a constant. */
  logDensities(frames: Float32Array): Float32Array {
    const logDeterminant = this.logDeterminant();
    const whitened = new Float64Array(D);
    const mean = this.sums.map((sum) => sum / this.count);
    return new Float32Array(frames.length / D).map((_, frame) => {
      let distance = 0;
      for (let a = 0; a < D; a++) {
        let rest = frames[frame * D + a] - mean[a];
        for (let k = 0; k < a; k++) rest -= factor[a * D + k] * whitened[k];
        whitened[a] = rest / factor[a * D + a];
        distance += whitened[a] * whitened[a];
      }
      return -(logDeterminant + distance) / 2;
    });
  }
}

/** The log likelihood that two Gaussians gain over one for the same frames. */
export function separation(a: Gaussian, b: Gaussian): number {
  const both = Gaussian.pooled([a, b]);
  return (both.count * both.logDeterminant() - a.count * a.logDeterminant() - b.count * b.logDeterminant()) / 2;
}
