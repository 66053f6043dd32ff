import { PairIndex } from "./pair-index.js";

export const START = "<s>";
export const END = "</s>";
export const UNKNOWN = "<unk>";
/** The hidden event. */
export const BOUNDARY = "<boundary>";

/** What a word is called in a model. One with no letters needs a name too, since ARPA files part words by spaces. */
export const ngramWord = (token: string): string => token || "-";

/** A back-off model as a tree of n-grams, shorter ones first. Node 0 is the empty history. Logarithms are base 10. */
export interface NgramData {
  readonly vocabulary: readonly string[];
  readonly histories: Int32Array;
  readonly words: Int32Array;
  readonly logProbabilities: Float32Array;
  readonly backOffs: Float32Array;
}

/** The score of a word in a model that has no entry for unknown words. */
const UNSEEN = -7;

/** A state is the node of the longest history that the model knows. */
export class NgramModel {
  readonly start: number;
  private readonly ids: Map<string, number>;
  private readonly index: PairIndex;
  /** For each node, the node of its longest proper suffix. */
  private readonly suffixes: Int32Array;

  constructor(readonly data: NgramData) {
    const { vocabulary, histories, words } = data;
    this.ids = new Map(vocabulary.map((word, id) => [word, id]));
    this.index = new PairIndex(words.length);
    this.suffixes = new Int32Array(words.length);
    for (let node = 1; node < words.length; node++) {
      if (histories[node] !== 0) this.suffixes[node] = this.advance(this.suffixes[histories[node]], words[node]).next;
      this.index.set(histories[node], words[node], node);
    }
    this.start = this.index.get(0, this.ids.get(START) ?? -1);
  }

  has(word: string): boolean {
    return this.ids.has(word);
  }

  idOf(word: string): number {
    return this.ids.get(word) ?? this.ids.get(UNKNOWN) ?? -1;
  }

  advance(state: number, word: number): { logProbability: number; next: number } {
    const { logProbabilities, backOffs } = this.data;
    let penalty = 0;
    for (let history = state; ; history = this.suffixes[history]) {
      const next = this.index.get(history, word);
      if (next !== 0) return { logProbability: penalty + logProbabilities[next], next };
      if (history === 0) return { logProbability: penalty + UNSEEN, next: 0 };
      penalty += backOffs[history];
    }
  }
}
