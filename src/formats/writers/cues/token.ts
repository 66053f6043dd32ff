import type { Caption, Position, Style } from "../../../speech/caption.js";

/** What stays in one piece in a subtitle: a word, a Chinese character, or a speaker's name. Times are in milliseconds. */
export interface Token {
  readonly text: string;
  /** What stands before it, unless it opens a line. */
  readonly space: string;
  readonly start: number;
  readonly end: number;
  /** Whether its start is only a guess from its place in a caption or a segment. */
  readonly isGuessed: boolean;
  /** The most time that it could have taken to say. */
  readonly longest: number;
  /** The same for the tokens of one speaker on one channel. */
  readonly voice: string;
  readonly speaker?: string | number;
  readonly caption?: Caption;
  /** Whether it is a speaker's name or dash, and no speech. */
  readonly isLabel?: boolean;
  /** Whether it counts as a word, and does not go on with one. */
  readonly opensWord: boolean;
  readonly endsSentence: boolean;
  /** The cost of ending a line or a cue after it. */
  readonly breakCost: number;
}

export type Line = readonly Token[];

/** Times are in whole ticks of the format's clock. */
export interface Cue {
  readonly start: number;
  readonly end: number;
  readonly lines: readonly Line[];
  readonly position?: Position;
}

export const opensCue = (token: Token): boolean => token.caption?.opens === "cue";

export const textOfLine = (line: readonly Pick<Token, "text" | "space">[]): string =>
  line.map(({ text, space }, i) => (i > 0 ? space + text : text)).join("");

export const startOf = (tokens: readonly Token[]): number =>
  tokens.reduce((first, { start }) => Math.min(first, start), Number.POSITIVE_INFINITY);

export const endOf = (tokens: readonly Token[]): number => tokens.reduce((last, { end }) => Math.max(last, end), 0);

/** Given stretches in order of time, pairs each that overlaps earlier ones with the last of those to end. */
export function* overlapsOf<Stretch>(
  stretches: readonly Stretch[],
  tokensIn: (stretch: Stretch) => readonly Token[],
): Generator<[earlier: Stretch, later: Stretch]> {
  let longest: { stretch: Stretch; end: number } | undefined;
  for (const stretch of stretches) {
    const tokens = tokensIn(stretch);
    if (longest && startOf(tokens) < longest.end) yield [longest.stretch, stretch];
    const end = endOf(tokens);
    if (!longest || end > longest.end) longest = { stretch, end };
  }
}

/** A name or a dash to stand before a token. A line may end after it only if nothing else fits. */
export const labelFor = (token: Token, text: string, breakCost: number, style: Style = {}): Token => ({
  ...token,
  text,
  end: token.start,
  longest: 0,
  caption: token.caption && { ...token.caption, styles: [style] },
  isLabel: true,
  opensWord: false,
  endsSentence: false,
  breakCost,
});
