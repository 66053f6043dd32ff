/** What learners see: for each gap, a fixed number of hashed ids and of real values. */
export interface Rows {
  count: number;
  readonly idWidth: number;
  readonly ids: Int32Array;
  readonly valueWidth: number;
  /** NaN marks a missing value. */
  readonly values: Float32Array;
}

export interface Examples extends Rows {
  readonly labels: Uint8Array;
  /** A row of weight 0 is context only. */
  readonly weights: Float32Array;
  /** Log-odds that an earlier model gave each row. */
  readonly priors?: Float32Array;
  /** `SIDE_TASKS` further labels a row, for the network: 0, 1, or -1 for unknown. */
  readonly sideLabels?: Int8Array;
}

export const SIDE_TASKS = 4;

/** Lets sequence networks go on where they stopped, in a sequence that grows. */
export interface Carry {
  /** Each network's states before the first row. It adds those after `rows` rows to `after`. */
  readonly before: ReadonlyMap<Classifier, readonly Float32Array[]>;
  readonly after: Map<Classifier, readonly Float32Array[]>;
  readonly rows: number;
}

/** The most rows that may be scored with a `Carry`. */
export const MOST_CARRIED_ROWS = 256;

export interface Classifier {
  /** Writes a score a row; higher means a boundary. A network also fills `side` with its side tasks' log-odds. */
  score(rows: Rows, scores: Float32Array, side?: Float32Array, carry?: Carry): void;
}

/** Receives the share of the work that is done, from 0 to 1. */
export type OnProgress = (done: number) => void;

export function createRows(count: number, idWidth: number, valueWidth: number): Rows {
  const ids = new Int32Array(count * idWidth);
  return { count, idWidth, ids, valueWidth, values: new Float32Array(count * valueWidth) };
}

export function createExamples(
  count: number,
  idWidth: number,
  valueWidth: number,
): Required<Omit<Examples, "sideLabels">> {
  return {
    ...createRows(count, idWidth, valueWidth),
    labels: new Uint8Array(count),
    weights: new Float32Array(count),
    priors: new Float32Array(count),
  };
}
