import { FORBIDDEN, STRAINED } from "../../../language/phrasing.js";
import { MAX_LINES, type Rules } from "./rules.js";
import { type Line, labelFor, type Token } from "./token.js";

export interface Layout {
  readonly cost: number;
  /** The position after each line's last token. */
  readonly ends: readonly number[];
}

const NO_LAYOUT: Layout = { cost: Number.POSITIVE_INFINITY, ends: [] };

/** A line break costs this share of what a cue break does. The others are for a line that is wider than its neighbour. */
const Cost = { lineBreak: 0.3, widerBelow: 2, widerAbove: 2.6 } as const;

/** Before a digit, a dash is a minus unless the subtitle showed otherwise. */
function hasDash({ text, caption }: Token): boolean {
  const dash = /^\p{Bidi_Control}*(?:[-‐–—](?![-–—])(\d)?|>>)/u.exec(text);
  return dash !== null && (dash[1] === undefined || caption?.opensSentence === true);
}

/** Whether a token cannot stand on the same line as the one before. */
const opensLine = (before: Token, token: Token): boolean =>
  before.voice !== token.voice ||
  token.caption?.opensSentence === true ||
  (token.isLabel === true && !before.isLabel) ||
  (before.endsSentence && hasDash(token));

/** Whether lines hold several speakers, and their author has not shown that in a way of their own. */
const needDashes = (firsts: readonly Token[]): boolean =>
  firsts.some(({ voice }) => voice !== firsts[0].voice) && !firsts.some((own) => hasDash(own) || own.caption?.label);

/** Gives each speaker's line its dash, where they share a cue. */
export function withDashes(lines: readonly Line[], { dash }: Rules): readonly Line[] {
  if (!needDashes(lines.map(([first]) => first))) return lines;
  return lines.map(([first, ...rest], k) =>
    first.voice === lines[k - 1]?.[0].voice
      ? [first, ...rest]
      : [labelFor(first, dash.trim(), FORBIDDEN), { ...first, space: dash.slice(dash.trim().length) }, ...rest],
  );
}

/** Breaks any stretch of some tokens into lines. */
export class LineBreaker {
  /** Where each token would start and end, were they all on one line. */
  private readonly lefts: number[] = [];
  private readonly rights: number[] = [];
  /** For each token, the position of the next that must open a line. */
  private readonly nextForced: number[] = [];
  private readonly known = new Map<number, Layout>();
  private knownEnd = 0;

  constructor(
    private readonly tokens: readonly Token[],
    private readonly rules: Rules,
  ) {
    tokens.forEach(({ text, space }, i) => {
      this.lefts.push(i === 0 ? 0 : this.rights[i - 1] + space.length);
      this.rights.push(this.lefts[i] + rules.widthOf(text));
      this.nextForced.push(tokens.length);
    });
    for (let i = tokens.length - 2; i >= 0; i--)
      this.nextForced[i] = opensLine(tokens[i], tokens[i + 1]) ? i + 1 : this.nextForced[i + 1];
  }

  width(from: number, to: number): number {
    return this.rights[to - 1] - this.lefts[from];
  }

  /** The cheapest lines for the tokens from `from` up to `to`. Its cost is infinite if they do not fit in a cue. */
  layout(from: number, to: number): Layout {
    if (to !== this.knownEnd) this.known.clear();
    this.knownEnd = to;
    return this.nextForced[from] < to ? this.dialogue(from, to) : this.wrap(from, to, this.rules.maxLines);
  }

  linesOf(from: number, { ends }: Layout): Line[] {
    return ends.map((end, k) => this.tokens.slice(ends[k - 1] ?? from, end));
  }

  /** Each speaker has one line. */
  private dialogue(from: number, to: number): Layout {
    const { maxChars, maxLines, dash } = this.rules;
    const starts: number[] = [];
    for (let at = from; at < to; at = this.nextForced[at]) if (starts.push(at) > maxLines) return NO_LAYOUT;
    const ends = [...starts.slice(1), to];
    const room = maxChars - (needDashes(starts.map((at) => this.tokens[at])) ? dash.length : 0);
    return starts.every((at, k) => this.width(at, ends[k]) <= room) ? { cost: 0, ends } : NO_LAYOUT;
  }

  /** A token that is wider than a line gets one to itself. */
  private wrap(from: number, to: number, lines: number): Layout {
    const { maxChars } = this.rules;
    const fits = (end: number): boolean => end === from + 1 || this.width(from, end) <= maxChars;
    if (fits(to)) return { cost: 0, ends: [to] };
    if (lines === 1) return NO_LAYOUT;
    let best = this.known.get(from * MAX_LINES + lines);
    if (best) return best;
    best = NO_LAYOUT;
    for (let end = from + 1; fits(end); end++) {
      const rest = this.wrap(end, to, lines - 1);
      if (rest === NO_LAYOUT) continue;
      const excess = (this.width(from, end) - this.width(end, rest.ends[0])) / maxChars;
      const { breakCost } = this.tokens[end - 1];
      const own = breakCost >= STRAINED ? breakCost : Cost.lineBreak * breakCost;
      const cost = rest.cost + own + (excess > 0 ? Cost.widerAbove : Cost.widerBelow) * excess ** 2;
      if (cost < best.cost) best = { cost, ends: [end, ...rest.ends] };
    }
    this.known.set(from * MAX_LINES + lines, best);
    return best;
  }
}
