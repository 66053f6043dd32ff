// Finds timed pieces in a text. Both are given as their letters alone, so marks, spaces and case make no difference.

/** Where a piece lies among the text's letters. */
export interface Place {
  readonly from: number;
  readonly to: number;
  /** False where the text has other letters there, as "25" has for "twenty" and "five". */
  readonly isExact: boolean;
}

/** After a difference, a short match counts within this many tokens, and a long one within this many letters. */
const NEAR_TOKENS = 8;
const FAR_LETTERS = 5000;
const SHORT_MATCH = 3;
const LONG_MATCH = 16;

class Aligner {
  private readonly letters: string;
  /** Where each token starts, and then where the last one ends. */
  private readonly edges = [0];
  private readonly isEdge: Set<number>;

  constructor(
    tokens: readonly string[],
    private readonly pieces: readonly string[],
  ) {
    this.letters = tokens.join("");
    for (const token of tokens) if (token) this.edges.push(this.edges[this.edges.length - 1] + token.length);
    this.isEdge = new Set(this.edges);
  }

  places(): (Place | undefined)[] {
    const { letters, pieces, edges } = this;
    const places: (Place | undefined)[] = [];
    let [at, token, adrift] = [0, 0, 0];
    /** Shares the letters up to `to` among the pieces that matched nothing. */
    const settle = (to: number): void => {
      let past = token;
      while (edges[past] < to) past++;
      const isPaired = edges[token] === at && past - token === adrift;
      for (let k = 0; k < adrift; k++) {
        const [from, until] = isPaired ? [edges[token + k], edges[token + k + 1]] : [at, to];
        places.push(from < until ? { from, to: until, isExact: false } : undefined);
      }
    };
    pieces.forEach((piece, i) => {
      const from = adrift === 0 && this.followsOn(i, at) ? at : this.findAgain(i, at, token);
      if (from === undefined) {
        adrift++;
        return;
      }
      settle(from);
      [at, adrift] = [from + piece.length, 0];
      places.push({ from, to: at, isExact: true });
      while (edges[token + 1] <= at) token++;
    });
    settle(letters.length);
    return places;
  }

  /** A piece that only starts a word, as "a" does "apple", counts if the next piece is not that whole word. */
  private followsOn(piece: number, at: number): boolean {
    const [own, next] = [this.pieces[piece], this.pieces[piece + 1] ?? ""];
    if (!this.letters.startsWith(own, at)) return false;
    const to = at + own.length;
    return this.isEdge.has(to) || this.letters.startsWith(next, to) || !this.letters.startsWith(next, at);
  }

  private findAgain(piece: number, at: number, token: number): number | undefined {
    const near = this.edges.slice(token, token + NEAR_TOKENS).find((from) => from >= at && this.matches(piece, from));
    if (near !== undefined) return near;
    const ahead = this.pieces.slice(piece, piece + LONG_MATCH).join("");
    if (ahead.length < LONG_MATCH) return undefined;
    const wanted = ahead.slice(0, Math.max(LONG_MATCH, this.pieces[piece].length));
    const far = this.letters.slice(at, at + FAR_LETTERS + wanted.length).indexOf(wanted);
    return far < 0 ? undefined : at + far;
  }

  /** Whether pieces spell whole tokens from a place, and enough of them that it is no chance. */
  private matches(piece: number, from: number): boolean {
    const { letters, pieces } = this;
    for (let next = piece, at = from; next < pieces.length && letters.startsWith(pieces[next], at); next++) {
      at += pieces[next].length;
      const isEnough =
        next > piece || at - from >= SHORT_MATCH || (at === letters.length && next === pieces.length - 1);
      if (at - from >= LONG_MATCH || (isEnough && this.isEdge.has(at))) return true;
    }
    return false;
  }
}

/** Each piece's place, or undefined for one that the text leaves out. No piece may be empty. */
export const placesOf = (tokens: readonly string[], pieces: readonly string[]): (Place | undefined)[] =>
  new Aligner(tokens, pieces).places();
