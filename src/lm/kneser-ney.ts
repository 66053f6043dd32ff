import { BOUNDARY, END, type NgramData, START, UNKNOWN } from "./ngrams.js";
import { PairIndex } from "./pair-index.js";

export interface NgramOptions {
  readonly order?: number;
  /** Rarer words become `<unk>`. */
  readonly minCount?: number;
  /** Prunes to about this many n-grams. */
  readonly maxNgrams?: number;
}

/** The n-grams seen, shorter ones first. */
interface Counts {
  readonly histories: number[];
  readonly words: number[];
  readonly suffixes: number[];
  readonly seen: number[];
  /** Kneser-Ney's counts: how many words precede an n-gram, unless it is of the top order or opens a document. */
  readonly adjusted: number[];
  /** The first node of each order, and one past the last. */
  readonly orderStarts: number[];
}

const SPECIALS = [START, END, UNKNOWN, BOUNDARY];
const [START_ID, END_ID, UNKNOWN_ID] = [0, 1, 2];

function encode(
  documents: readonly (readonly string[])[],
  minCount: number,
): { vocabulary: string[]; tokens: Int32Array } {
  const counts = new Map<string, number>(SPECIALS.map((word) => [word, minCount]));
  for (const words of documents) for (const word of words) counts.set(word, (counts.get(word) ?? 0) + 1);
  const vocabulary = [...counts].filter(([, count]) => count >= minCount).map(([word]) => word);
  const ids = new Map(vocabulary.map((word, id) => [word, id]));
  const tokens = new Int32Array(documents.reduce((sum, words) => sum + words.length + 2, 0));
  let at = 0;
  for (const words of documents) {
    tokens[at++] = START_ID;
    for (const word of words) tokens[at++] = ids.get(word) ?? UNKNOWN_ID;
    tokens[at++] = END_ID;
  }
  return { vocabulary, tokens };
}

function count(tokens: Int32Array, vocabularySize: number, order: number): Counts {
  const counts: Counts = { histories: [], words: [], suffixes: [], seen: [], adjusted: [], orderStarts: [1] };
  const { histories, words, suffixes, seen, adjusted, orderStarts } = counts;
  const add = (history: number, word: number, suffix: number): number => {
    histories.push(history);
    suffixes.push(suffix);
    seen.push(0);
    adjusted.push(0);
    adjusted[suffix]++;
    return words.push(word) - 1;
  };
  for (let word = -1; word < vocabularySize; word++) add(0, Math.max(0, word), 0);
  // nodes[i] is the n-gram that starts at token i, or 0 where it would leave its document.
  const nodes = tokens.map((word) => word + 1);
  for (const node of nodes) seen[node]++;
  for (let length = 2; length <= order; length++) {
    orderStarts.push(words.length);
    const index = new PairIndex();
    for (let at = 0; at < tokens.length; at++) {
      const word = tokens[at + length - 1] ?? START_ID;
      if (nodes[at] === 0 || word === START_ID) {
        nodes[at] = 0;
        continue;
      }
      let node = index.get(nodes[at], word);
      if (node === 0) {
        node = add(nodes[at], word, nodes[at + 1]);
        index.set(nodes[at], word, node);
      }
      nodes[at] = node;
      seen[node]++;
      if (length === order || tokens[at] === START_ID) adjusted[node]++;
    }
  }
  orderStarts.push(words.length);
  return counts;
}

/** Chen and Goodman's discounts for counts of 0, 1, 2 and more, with safe values where the data are too few. */
function discounts(adjusted: readonly number[], from: number, to: number): number[] {
  const n = [0, 0, 0, 0, 0];
  for (let node = from; node < to; node++) if (adjusted[node] <= 4) n[adjusted[node]]++;
  const y = n[1] / (n[1] + 2 * n[2]);
  const estimates = [1, 2, 3].map((k) => k - ((k + 1) * y * n[k + 1]) / n[k]);
  return [0, ...(estimates.every((discount, k) => discount > 0 && discount < k + 1) ? estimates : [0.5, 1, 1.5])];
}

function interpolate({ histories, suffixes, adjusted, orderStarts }: Counts): {
  probabilities: Float64Array;
  reserves: Float64Array;
} {
  const [probabilities, totals, reserves] = [0, 0, 0].map(() => new Float64Array(histories.length));
  // The start token is never predicted, so it takes no share of the uniform distribution.
  probabilities[0] = 1 / (orderStarts[1] - 2);
  for (let order = 0; order + 1 < orderStarts.length; order++) {
    const [from, to] = [orderStarts[order], orderStarts[order + 1]];
    const discount = discounts(adjusted, from, to);
    for (let node = from; node < to; node++) totals[histories[node]] += adjusted[node];
    for (let node = from; node < to; node++)
      reserves[histories[node]] += discount[Math.min(3, adjusted[node])] / totals[histories[node]];
    for (let node = from; node < to; node++) {
      const own = (adjusted[node] - discount[Math.min(3, adjusted[node])]) / totals[histories[node]];
      probabilities[node] = own + reserves[histories[node]] * probabilities[suffixes[node]];
    }
  }
  probabilities[START_ID + 1] = 1e-99;
  return { probabilities, reserves };
}

/** Seymore and Rosenfeld's pruning: keeps the n-grams whose loss would cost the most likelihood, and what they rest on. */
function prune(
  { histories, suffixes, seen, orderStarts }: Counts,
  probabilities: Float64Array,
  reserves: Float64Array,
  limit: number,
): Uint8Array {
  const worth = probabilities.map((p, node) =>
    node < orderStarts[1]
      ? Number.POSITIVE_INFINITY
      : (seen[node] - 0.9) * Math.log(p / (reserves[histories[node]] * probabilities[suffixes[node]])),
  );
  for (let node = worth.length - 1; node > 0; node--) {
    worth[histories[node]] = Math.max(worth[histories[node]], worth[node]);
    worth[suffixes[node]] = Math.max(worth[suffixes[node]], worth[node]);
  }
  const least = limit < worth.length ? worth.slice().sort()[worth.length - limit - 1] : Number.NEGATIVE_INFINITY;
  return new Uint8Array(worth.length).map((_, node) => Number(node < orderStarts[1] || worth[node] > least));
}

/** Interpolated, modified Kneser-Ney smoothing, in back-off form. */
export function estimateNgrams(documents: readonly (readonly string[])[], options: NgramOptions = {}): NgramData {
  const { order = 4, minCount = 2, maxNgrams = 500_000 } = options;
  const { vocabulary, tokens } = encode(documents, minCount);
  const counts = count(tokens, vocabulary.length, order);
  const { probabilities, reserves } = interpolate(counts);
  const isKept = prune(counts, probabilities, reserves, maxNgrams);

  // Back-off weights are worked out after pruning, so that every history's probabilities still sum to 1.
  const kept = new Int32Array(isKept.length).map((_, node) => node).filter((node) => isKept[node]);
  const renumbered = new Int32Array(isKept.length);
  const [own, lower] = [0, 0].map(() => new Float64Array(kept.length));
  kept.forEach((node, at) => {
    renumbered[node] = at;
    if (counts.histories[node] === 0) return;
    own[renumbered[counts.histories[node]]] += probabilities[node];
    lower[renumbered[counts.histories[node]]] += probabilities[counts.suffixes[node]];
  });
  return {
    vocabulary,
    histories: kept.map((node) => renumbered[counts.histories[node]]),
    words: kept.map((node) => counts.words[node]),
    logProbabilities: Float32Array.from(kept, (node) => Math.log10(probabilities[node])),
    backOffs: Float32Array.from(own, (mass, at) =>
      Math.log10(Math.max(1e-12, 1 - mass) / Math.max(1e-12, 1 - lower[at])),
    ),
  };
}
