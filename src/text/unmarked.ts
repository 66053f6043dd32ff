import { badOption } from "../errors.js";
import { logit } from "../learn/math.js";
import { Backlog } from "./sentence.js";
import type { CutListener, SplitSettings } from "./splitter.js";

/** A gap between two words that has no terminal. */
export interface UnmarkedGap {
  /** Where the text before the gap ends, and where the text after it starts. */
  readonly end: number;
  readonly next: number;
  readonly probability: number;
  /** The least probability at which to cut here, unless the caller names one. */
  readonly threshold: number;
}

/** What a speech model does for written text. `cuts` are the offsets at which the text model ends sentences. */
export type UnmarkedFinder = (text: string, cuts: ReadonlySet<number>, language?: string) => UnmarkedGap[];

/**
 * The key under which a speech model gives its `UnmarkedFinder`. The model brings its own code, so that programs
 * without one load none of it, and the key is a registered one because `endmark/en` is a bundle of its own.
 */
export const UNMARKED_FINDER = Symbol.for("endmark.unmarkedFinder");

export function unmarkedFinderOf(speechModel: object): UnmarkedFinder {
  const finder = (speechModel as { [UNMARKED_FINDER]?: UnmarkedFinder })[UNMARKED_FINDER];
  if (!finder) throw badOption('speechModel must be a speech model, as from await loadSpeechModel("en")');
  return finder;
}

/** Sentences are held back until they fill a paragraph or this many characters, so that each is read in context. */
const PASSAGE_LENGTH = 1500;
/** Gaps less likely than this are left out of an explanation. */
const WORTH_EXPLAINING = 0.05;
const QUOTATION = /["“„«「『][^"“”„«»「」『』]*["“”»」』]/g;

type Cut = readonly [end: number, probability: number];

/** Stands between a splitter and its listener, and adds the cuts that a speech model finds. */
export class UnmarkedCuts {
  private readonly backlog = new Backlog(0);
  private held: Cut[] = [];
  /** Each is the cuts of one passage, of which the last ends it. */
  private readonly passages: Cut[][] = [];
  private passageStart = 0;

  constructor(
    private readonly settings: SplitSettings,
    private readonly unmarked: NonNullable<SplitSettings["unmarked"]>,
    private readonly listener: CutListener,
  ) {}

  /** Takes each piece before the splitter does. */
  read(piece: string): void {
    this.backlog.append(piece);
  }

  cut(end: number, probability: number): void {
    this.held.push([end, probability]);
    if (!(probability === 1 || this.settings.eager || end - this.passageStart >= PASSAGE_LENGTH)) return;
    this.passages.push(this.held);
    [this.held, this.passageStart] = [[], end];
  }

  /** Passes on the passages that are complete. The speech model uses the scanner too, so this must wait until a scan ends. */
  settle(final: boolean): void {
    for (const cuts of this.passages.splice(0)) this.release(cuts, cuts[cuts.length - 1][0]);
    if (final) this.release(this.held.splice(0), this.backlog.end);
  }

  private release(marked: readonly Cut[], to: number): void {
    const { backlog, listener, unmarked } = this;
    const from = backlog.taken;
    const text = backlog.slice(from, to);
    backlog.taken = to;
    const gaps = unmarked.finder(text, new Set(marked.map(([end]) => end - from)), unmarked.language);
    const { splitQuotes, minLength = 1, observe } = this.settings;
    const quoted = splitQuotes ? undefined : text.replace(QUOTATION, (quotation) => '"'.repeat(quotation.length));
    let [lastCut, passed] = [from, 0];
    const passOnTo = (offset: number): void => {
      for (; marked[passed]?.[0] <= offset; passed++) {
        [lastCut] = marked[passed];
        listener.cut(...marked[passed]);
      }
    };
    for (const { end: own, next, probability, threshold: usual } of gaps) {
      const threshold = unmarked.threshold ?? usual;
      if (probability < Math.min(WORTH_EXPLAINING, threshold)) continue;
      const end = from + own;
      passOnTo(end);
      const veto = quoted?.slice(own - 1, own + 1) === '""' ? "quotation" : listener.vetoAt(end, from + next);
      const room = Math.min(end - lastCut, (marked[passed]?.[0] ?? to) - end);
      const cut = probability >= threshold && threshold < 1 && room >= minLength && !veto;
      const logOdds = logit(probability);
      const contributions = [{ feature: "speech model", weight: logOdds }];
      observe?.({ offset: listener.locate(end), logOdds, threshold, cut, veto, contributions });
      if (!cut) continue;
      listener.cut(end, probability);
      lastCut = end;
    }
    passOnTo(to);
  }
}
