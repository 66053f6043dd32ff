import * as v from "valibot";
import { range } from "./columns.js";
import { finiteNumbers, positiveNumber } from "./field-schemas.js";
import type { FieldSchemas } from "./learner.js";
import type { Rows } from "./rows.js";

export interface Standardisation {
  readonly means: readonly number[];
  readonly deviations: readonly number[];
}

/** A missing value becomes the mean, 0, as in the speech paper. */
export function standardised({ means, deviations }: Standardisation, k: number, value: number): number {
  return Number.isNaN(value) ? 0 : (value - means[k]) / deviations[k];
}

export function standardisation({ count, values, valueWidth }: Rows): Standardisation {
  const moments = range(valueWidth).map((k) => {
    let [known, sum, squares] = [0, 0, 0];
    for (let row = 0; row < count; row++) {
      const value = values[row * valueWidth + k];
      if (Number.isNaN(value)) continue;
      known++;
      sum += value;
      squares += value * value;
    }
    const mean = sum / known || 0;
    const deviation = Math.sqrt(squares / known - mean * mean);
    return { mean, deviation: deviation > 1e-6 ? deviation : 1 };
  });
  return { means: moments.map(({ mean }) => mean), deviations: moments.map(({ deviation }) => deviation) };
}

export const standardisationSchema = (): FieldSchemas => ({
  means: finiteNumbers(),
  deviations: v.array(positiveNumber()),
});

export const standardisationFits = ({ means, deviations }: Standardisation, valueWidth: number): boolean =>
  means.length === valueWidth && deviations.length === valueWidth;
