import { badOption } from "../../errors.js";
import { assumedForSubtitles } from "../../language/identify.js";
import type { Language } from "../../language/languages.js";
import { languageOf } from "../../language/languages.js";
import { endsUnspaced } from "../../language/spacing.js";
import { primaryLanguage } from "../../language/tags.js";
import { joinSpelled, spaceBetween } from "../../speech/spelling.js";
import { runsOf, sameTrack } from "../../speech/words.js";
import { breakCosts, FORBIDDEN } from "./breaks.js";
import type { TimedWord } from "./timeline.js";

export interface SubtitleLimits {
  /** Characters a line. Default 42, or 16 for Chinese and Japanese. */
  readonly maxChars?: number;
  /** Default 2. */
  readonly maxLines?: number;
  /** In seconds. Defaults 5/6 and 7. */
  readonly minDuration?: number;
  readonly maxDuration?: number;
  /** Characters a second; a cue stays on into silence to keep to it. Default 17, or 9 for Chinese and Japanese. */
  readonly readingSpeed?: number;
}

/** Times are in whole milliseconds. */
export interface Cue {
  readonly start: number;
  readonly end: number;
  readonly lines: readonly string[];
  readonly speaker?: string | number;
}

const DEFAULTS = { maxLines: 2, minDuration: 5 / 6, maxDuration: 7 } as const;
/** A cue pays for a longer silence than this between two of its sentences, in seconds. */
const FREE_SILENCE = 1.5;
const MAX_LINES = 8;
const MAX_WORDS = 200;
const Cost = {
  cue: 1,
  joinedSentences: 5,
  partialJoin: 20,
  tooBrief: 12,
  stub: 3,
  silence: 2,
  lineBreak: 0.2,
  unevenLines: 0.6,
} as const;

export function checkLimits(limits: SubtitleLimits): void {
  for (const name of ["maxChars", "maxLines", "maxDuration", "readingSpeed"] as const) {
    if (limits[name] !== undefined && !(limits[name] > 0))
      throw badOption(`${name} must be a number above 0, not ${limits[name]}`);
  }
  const { maxLines = DEFAULTS.maxLines, minDuration = 0, maxDuration = DEFAULTS.maxDuration } = limits;
  if (!Number.isInteger(maxLines) || maxLines > MAX_LINES)
    throw badOption(`maxLines must be a whole number from 1 to ${MAX_LINES}, not ${maxLines}`);
  if (!(minDuration >= 0 && minDuration <= maxDuration))
    throw badOption(`minDuration must be from 0 to maxDuration (${maxDuration}), not ${minDuration}`);
}

/** Lays out one speaker's run of sentences. Durations in `limits` are in milliseconds. */
class Turn {
  private readonly words: TimedWord[];
  private readonly costs: number[];
  /** Where each word would start and end, were they all on one line. */
  private readonly lefts: number[] = [];
  private readonly rights: number[] = [];
  private readonly wraps = new Map<number, { cost: number; ends: number[] }>();

  constructor(
    sentences: readonly TimedWord[][],
    private readonly limits: Required<SubtitleLimits>,
    language: Language,
    private readonly nextStart: number,
  ) {
    this.words = sentences.flat();
    this.costs = sentences.flatMap((sentence) => breakCosts(sentence, language));
    this.words.forEach((word, i) => {
      this.lefts.push(i === 0 ? 0 : this.rights[i - 1] + spaceBetween(this.words[i - 1], word).length);
      this.rights.push(this.lefts[i] + word.text.length);
    });
  }

  /** The cheapest way to cut the turn into cues, by dynamic programming. */
  cues(): Cue[] {
    const { words, costs, limits } = this;
    const best = [{ cost: 0, from: 0, ends: [0] }];
    for (let to = 1; to <= words.length; to++) {
      best[to] = { cost: Number.POSITIVE_INFINITY, from: 0, ends: [] };
      this.wraps.clear();
      const available = words[to]?.start ?? this.nextStart;
      for (let from = to - 1, inner = 0, joins = 0; from >= Math.max(0, to - MAX_WORDS); from--) {
        if (from < to - 1) {
          if (words[to - 1].end - words[from].start > limits.maxDuration) break;
          joins += Number(costs[from] === 0);
          inner +=
            Cost.silence *
            Math.max(0, (words[from + 1].start - words[from].end) / 1000 - FREE_SILENCE) *
            Number(costs[from] === 0);
        }
        const wrap = this.wrap(from, to, limits.maxLines);
        if (wrap.cost === Number.POSITIVE_INFINITY) break;
        const isWhole = costs[to - 1] === 0 && (from === 0 || costs[from - 1] === 0);
        const brevity = Math.max(0, 1 - (available - words[from].start) / limits.minDuration) || 0;
        const shape = isWhole
          ? 0
          : (joins > 0 ? Cost.partialJoin : 0) +
            Cost.stub * Math.max(0, 1 - this.width(from, to) / (limits.maxChars / 2));
        const own =
          Cost.cue +
          costs[to - 1] +
          wrap.cost +
          inner +
          joins * Cost.joinedSentences +
          shape +
          Cost.tooBrief * Math.min(1, brevity);
        if (best[from].cost + own < best[to].cost) best[to] = { cost: best[from].cost + own, from, ends: wrap.ends };
      }
    }
    const cues: Cue[] = [];
    for (let to = words.length; to > 0; to = best[to].from) {
      const { from, ends } = best[to];
      const lines = ends.map((end, k) => joinSpelled(words.slice(ends[k - 1] ?? from, end)));
      cues.push({ start: words[from].start, end: words[to - 1].end, lines, speaker: words[from].speaker });
    }
    return cues.reverse();
  }

  private width(from: number, to: number): number {
    return this.rights[to - 1] - this.lefts[from];
  }

  /** The cheapest line breaks. A word wider than a line gets one to itself. */
  private wrap(from: number, to: number, lines: number): { cost: number; ends: number[] } {
    const { maxChars } = this.limits;
    const fits = (end: number): boolean => end === from + 1 || this.width(from, end) <= maxChars;
    if (fits(to)) return { cost: 0, ends: [to] };
    let best = { cost: Number.POSITIVE_INFINITY, ends: [to] };
    if (lines === 1) return best;
    const known = this.wraps.get(from * MAX_LINES + lines);
    if (known) return known;
    for (let end = from + 1; fits(end); end++) {
      const rest = this.wrap(end, to, lines - 1);
      const unevenness = Math.abs(this.width(from, end) - this.width(end, rest.ends[0])) / maxChars;
      const own = this.costs[end - 1] === FORBIDDEN ? FORBIDDEN : Cost.lineBreak * this.costs[end - 1];
      const cost = rest.cost + own + Cost.unevenLines * unevenness ** 2;
      if (cost < best.cost) best = { cost, ends: [end, ...rest.ends] };
    }
    this.wraps.set(from * MAX_LINES + lines, best);
    return best;
  }
}

/** Gives each cue its least duration and its reading time. A cue that would overlap the one before starts late. */
function schedule(cues: readonly Cue[], { minDuration, maxDuration, readingSpeed }: Required<SubtitleLimits>): Cue[] {
  let free = 0;
  return cues.map((cue, i) => {
    const start = Math.max(cue.start, free);
    const wanted = Math.max(cue.end, start + Math.ceil((1000 * cue.lines.join(" ").length) / readingSpeed));
    const next = cues[i + 1];
    // Where two speak at once, their cues share that time.
    const handover = !next
      ? wanted
      : Math.max(next.start, Math.floor((Math.max(start, next.start) + Math.min(cue.end, next.end)) / 2));
    free = Math.max(start + Math.max(1, minDuration), Math.min(wanted, handover, start + maxDuration));
    return { ...cue, start, end: free };
  });
}

export function planCues(sentences: readonly TimedWord[][], given: SubtitleLimits, tag?: string): Cue[] {
  const words = sentences.flat();
  const isUnspaced = words.filter(({ text }) => endsUnspaced(text)).length > words.length / 2;
  const language = languageOf(primaryLanguage(tag) || assumedForSubtitles(isUnspaced));
  const norms = isUnspaced ? language.hanOrKanaSubtitles : language.subtitles;
  const { maxChars = norms.maxChars, readingSpeed = norms.readingSpeed } = given;
  const {
    maxLines = DEFAULTS.maxLines,
    minDuration = DEFAULTS.minDuration,
    maxDuration = DEFAULTS.maxDuration,
  } = given;
  const longest = Math.max(1, Math.floor(maxDuration * 1000));
  const limits = {
    maxChars,
    maxLines,
    readingSpeed,
    maxDuration: longest,
    minDuration: Math.min(longest, Math.ceil(minDuration * 1000)),
  };
  const turns = runsOf(sentences, ([a], [b]) => a.speaker === b.speaker && sameTrack(a.word, b.word));
  return schedule(
    turns.flatMap((turn, k) =>
      new Turn(turn, limits, language, turns[k + 1]?.[0][0].start ?? Number.POSITIVE_INFINITY).cues(),
    ),
    limits,
  );
}
