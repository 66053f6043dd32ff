import { IN_WORD } from "../../../language/phrasing.js";
import { type Layout, LineBreaker } from "./lines.js";
import { MOST_LATE, type Rules, readingTime } from "./rules.js";
import type { Line, Token } from "./token.js";

/** These compete with the costs of breaks, which run from 1 at a comma to 7 in mid-phrase. */
const Cost = {
  cue: 1,
  joinedSentences: 9,
  secondSpeaker: 2,
  /** For joining sentences of which one is not whole in the cue. */
  partialJoin: 20,
  /** For lacking all of the least duration, and in proportion for lacking some. */
  brief: 12,
  /** For being too fast to read, and on top of that for each second that is lacking. */
  fast: 1,
  unread: 2,
  /** For each second that its words go on after the next cue has had to take its place. */
  cutOff: 12,
  /** For a part of a sentence that fills next to nothing of a line. */
  stub: 3,
  /** For each second of a long silence within it. */
  silence: 4,
} as const;

/** A longer silence than this is long, in milliseconds. */
const FREE_SILENCE = 1500;
const MAX_TOKENS = 200;

/** Cuts tokens into cues. They are in the order in which they will be shown, which is nearly that of their times. */
export class Cutter {
  private readonly breaker: LineBreaker;
  /** When a cue that opened with each token would be due: at the earliest start from that token on. */
  private readonly dues: number[];

  /** `nextStart` is when whatever follows the tokens is due. */
  constructor(
    private readonly tokens: readonly Token[],
    private readonly rules: Rules,
    nextStart: number,
  ) {
    this.breaker = new LineBreaker(tokens, rules);
    this.dues = [...tokens.map(({ start }) => start), nextStart];
    for (let i = tokens.length - 2; i >= 0; i--) this.dues[i] = Math.min(this.dues[i], this.dues[i + 1]);
  }

  /** The lines of each cue, in the cheapest way to cut, by dynamic programming. */
  cut(): Line[][] {
    const best: { cost: number; from: number; layout?: Layout }[] = [{ cost: 0, from: 0 }];
    for (let to = 1; to <= this.tokens.length; to++) {
      best[to] = { cost: Number.POSITIVE_INFINITY, from: to - 1 };
      for (const { from, layout, cost } of this.cuesEndingAt(to))
        if (best[from].cost + cost < best[to].cost) best[to] = { cost: best[from].cost + cost, from, layout };
    }
    const cues: Line[][] = [];
    for (let to = this.tokens.length; to > 0; to = best[to].from)
      cues.push(this.breaker.linesOf(best[to].from, best[to].layout ?? { cost: 0, ends: [to] }));
    return cues.reverse();
  }

  private *cuesEndingAt(to: number): Generator<{ from: number; layout: Layout; cost: number }> {
    const { tokens, rules } = this;
    const last = tokens[to - 1];
    const ending = Cost.cue + (last.isLabel ? IN_WORD : last.breakCost);
    let [words, joins, within, spokenUntil] = [0, 0, 0, 0];
    for (let from = to - 1; from >= Math.max(0, to - MAX_TOKENS); from--) {
      const [token, next] = [tokens[from], tokens[from + 1]];
      words += Number(token.opensWord);
      spokenUntil = Math.max(spokenUntil, Math.min(token.end, token.start + token.longest));
      if (from < to - 1) {
        if (words > rules.maxWords || isTooLong(tokens, from, to, spokenUntil, rules)) return;
        if (token.voice !== next.voice) within += Cost.secondSpeaker + token.breakCost;
        else joins += Number(token.endsSentence);
        within += (Cost.silence * Math.max(0, next.start - token.end - FREE_SILENCE)) / 1000;
      }
      const layout = this.breaker.layout(from, to);
      if (layout.cost === Number.POSITIVE_INFINITY) return;
      const cost = this.shapeCost(from, to, words, joins) + this.timingCost(from, to, spokenUntil);
      yield { from, layout, cost: ending + layout.cost + within + cost };
    }
  }

  private shapeCost(from: number, to: number, words: number, joins: number): number {
    const { tokens, rules } = this;
    const joining = joins * Cost.joinedSentences;
    if (tokens[to - 1].endsSentence && (tokens[from - 1]?.endsSentence ?? true)) return joining;
    const filled = Math.max(this.breaker.width(from, to) / rules.maxChars, words / rules.maxWords);
    return joining + (joins > 0 ? Cost.partialJoin : 0) + Cost.stub * Math.max(0, 1 - 2 * filled);
  }

  private timingCost(from: number, to: number, spokenUntil: number): number {
    const { dues, rules } = this;
    const shown = Math.min(rules.maxDuration, Math.max(0, dues[to] - dues[from] - rules.gap));
    const brevity = Math.max(0, 1 - shown / rules.minDuration);
    const unread = Math.max(0, readingTime(this.breaker.width(from, to), rules) - shown) / 1000;
    const cutOff = Math.max(0, spokenUntil - dues[to] - MOST_LATE / 2) / 1000;
    return Cost.brief * brevity + (unread > 0 ? Cost.fast + Cost.unread * unread : 0) + Cost.cutOff * cutOff;
  }
}

/**
 * Whether some tokens take longer to say than a cue may last. Guessed times fill their segment however long it is, so
 * within a sentence they count only as far as the words could have lasted.
 */
export function isTooLong(
  tokens: readonly Token[],
  from: number,
  to: number,
  spokenUntil: number,
  rules: Rules,
): boolean {
  const start = tokens[from].start;
  if (spokenUntil - start <= rules.maxDuration) return false;
  let [now, latest] = [start, start];
  for (let i = from; i < to; i++) {
    const token = tokens[i];
    if (i > from && (!token.isGuessed || tokens[i - 1].endsSentence)) now = token.start;
    now += Math.min(token.end - token.start, token.longest);
    latest = Math.max(latest, now);
  }
  return latest - start > rules.maxDuration;
}
