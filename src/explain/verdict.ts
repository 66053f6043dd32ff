/** One fact about a gap, and how far it moved the model. */
export interface Reason {
  /** In plain English. The wording may change between releases. */
  readonly text: string;
  /** In log-odds, and positive for a cut. A decision's weights add up to the log-odds of its probability. */
  readonly weight: number;
}

/** A gap with no mark is shown to a reader from this probability on. */
export const LEAST_SHOWN = 0.05;

const MAX_DECIMALS = 3;

/** Whole percent, with as many decimals as it takes to tell the share from never, from always, and from `rival`. */
export function percent(share: number, rival?: number): string {
  for (let decimals = 0; ; decimals++) {
    const rounded = (own: number): number => Number((100 * own).toFixed(decimals));
    const isClear = [0, 1, rival ?? 0].every((other) => other === share || rounded(other) !== rounded(share));
    if (isClear || decimals === MAX_DECIMALS) return `${rounded(share)}%`;
  }
}

/** Such as "1% is under the threshold of 50%". */
export const againstThreshold = (probability: number, threshold: number, cut: boolean): string =>
  `${percent(probability, threshold)} ${cut ? "reaches" : "is under"} the threshold of ${Number((100 * threshold).toFixed(MAX_DECIMALS))}%`;

export const verdictOf = (cut: boolean, because: string): string => `${cut ? "Cut" : "Not cut"}: ${because}`;

export const quoted = (text: string): string => `“${text}”`;

export const heaviestFirst = <Own extends { readonly weight: number }>(items: readonly Own[]): Own[] =>
  items.toSorted((a, b) => Math.abs(b.weight) - Math.abs(a.weight));

export const signed = (weight: number): string => `${weight < 0 ? "-" : "+"}${Math.abs(weight).toFixed(2)}`;
