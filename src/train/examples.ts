import { createExamples, type Examples, SIDE_TASKS } from "../learn/rows.js";

export function concatenate(parts: readonly Examples[]): Examples {
  const count = parts.reduce((sum, part) => sum + part.count, 0);
  const sideLabels = parts[0]?.sideLabels && new Int8Array(count * SIDE_TASKS);
  const all = { ...createExamples(count, parts[0]?.idWidth ?? 0, parts[0]?.valueWidth ?? 0), sideLabels };
  let row = 0;
  for (const part of parts) {
    all.ids.set(part.ids.subarray(0, part.count * all.idWidth), row * all.idWidth);
    all.values.set(part.values.subarray(0, part.count * all.valueWidth), row * all.valueWidth);
    all.labels.set(part.labels.subarray(0, part.count), row);
    all.weights.set(part.weights.subarray(0, part.count), row);
    if (part.priors) all.priors.set(part.priors.subarray(0, part.count), row);
    if (part.sideLabels) sideLabels?.set(part.sideLabels, row * SIDE_TASKS);
    row += part.count;
  }
  return all;
}

/** Leaves out the rows that are context only. */
export function withoutContext<Column extends Float32Array | Uint8Array>(
  column: Column,
  { weights }: Examples,
): Column {
  return column.filter((_, row) => weights[row] > 0) as Column;
}
