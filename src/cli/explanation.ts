import type { Reason } from "../explain/verdict.js";
import { signed } from "../explain/verdict.js";
import { printable } from "../formats/controls.js";

/** The lines that `--explain` prints for one gap. `place` shows where it is. */
export const describeDecision = (
  place: string,
  { verdict, reasons }: { verdict: string; reasons: readonly Reason[] },
): string =>
  [
    `  ${place}  ${verdict}`,
    ...reasons.map(({ text, weight }) => `    ${signed(weight).padStart(6)}  ${printable(text)}`),
  ]
    .map((line) => `${line}\n`)
    .join("");
