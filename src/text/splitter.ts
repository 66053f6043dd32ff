import { logit, sigmoid } from "../learn/math.js";
import type { Contribution } from "./cascade.js";
import type { MarkupListener } from "./markup/listener.js";
import type { Settings } from "./options.js";
import { type Gap, type GapVisitor, Scanner } from "./scanner.js";
import { UnmarkedCuts } from "./unmarked.js";

/** What the model made of one gap. */
export interface Decision {
  /** Where the text before the gap ends, in UTF-16 units. */
  readonly offset: number;
  /** That a sentence ends here. */
  readonly probability: number;
  /** Markup or an option may forbid a cut, however likely it is. */
  readonly cut: boolean;
  /** The features that weighed most, the heaviest first. */
  readonly contributions: readonly Contribution[];
}

export interface SplitSettings extends Settings {
  readonly eager?: boolean;
  readonly minLength?: number;
  readonly observe?: (decision: Decision) => void;
  readonly markup?: MarkupListener;
}

/** Offsets count from the first character pushed. */
export interface CutListener {
  cut(end: number, probability: number): void;
  /** Whether structure lets a sentence end between these offsets. */
  allows(end: number, next: number): boolean;
  /** Translates an offset for an observer. */
  locate(end: number): number;
}

/** An eager cut needs these log-odds whichever way the text goes on: as a name, or in lower case. */
const AFTER_WHITE = [
  { text: "Qzorn said ", least: 3 },
  { text: "and so ", least: 0 },
];
const AFTER_LETTER = [
  { text: " said ", least: 3 },
  { text: "qz said ", least: 3 },
];

function logOddsOf(threshold: number): number {
  // The usual threshold spares each short text a logarithm.
  if (threshold === 0.5) return 0;
  return threshold === 1 ? Number.POSITIVE_INFINITY : threshold === 0 ? Number.NEGATIVE_INFINITY : logit(threshold);
}

/** Decides where sentences end. It holds only the few characters that the next decision can read. */
export class Splitter implements GapVisitor {
  private readonly scanner: Scanner;
  private readonly leastLogOdds: number;
  private readonly unmarked?: UnmarkedCuts;
  private lastCut = 0;
  private tail = "";

  constructor(
    private readonly settings: SplitSettings,
    private readonly listener: CutListener,
  ) {
    this.leastLogOdds = logOddsOf(settings.threshold);
    this.unmarked = settings.unmarked && new UnmarkedCuts(settings, settings.unmarked, listener);
    const needsEveryGap = settings.observe !== undefined || settings.splitLines;
    this.scanner = new Scanner(
      settings,
      this,
      needsEveryGap ? undefined : Math.min(this.leastLogOdds, settings.cascade.settledBelow),
    );
  }

  push(piece: string, final: boolean): void {
    this.unmarked?.read(piece);
    this.scanner.push(piece, final);
    if (this.settings.eager && !final && piece !== "") {
      this.tail = (this.tail + piece.slice(-3)).slice(-3);
      // A dot on its own may be the first of a spaced ellipsis.
      if (!/\s\.\s$/.test(this.tail)) this.cutEagerly(/\s$/.test(this.tail));
    }
    this.unmarked?.settle(final);
  }

  gap(gap: Gap): boolean {
    const { cascade, observe, splitLines, textOnly } = this.settings;
    if (splitLines && gap.breaks > 0) {
      this.paragraphEnd(gap.end);
      return true;
    }
    const contributions = observe && [];
    if (!cascade.score(gap, contributions)) return false;
    const cut = cascade.logOdds >= this.leastLogOdds && this.mayCut(gap);
    if (observe && contributions)
      observe({
        offset: this.listener.locate(gap.end),
        probability: sigmoid(cascade.logOdds),
        cut,
        contributions,
      });
    if (cut) this.cut(gap.end, textOnly ? 1 : sigmoid(cascade.logOdds));
    return true;
  }

  paragraphEnd(end: number): void {
    if (end > this.lastCut && this.listener.allows(end, end)) this.cut(end, 1);
  }

  private mayCut({ end, next, quoted }: Gap): boolean {
    const { splitQuotes, minLength = 1 } = this.settings;
    return (splitQuotes || !quoted) && end - this.lastCut >= minLength && this.listener.allows(end, next);
  }

  private cut(end: number, probability: number): void {
    this.lastCut = end;
    (this.unmarked ?? this.listener).cut(end, probability);
  }

  /** Settles the gap that the scanner is waiting at, if no likely continuation would change the outcome. */
  private cutEagerly(afterWhite: boolean): void {
    const { cascade } = this.settings;
    const agreed = (afterWhite ? AFTER_WHITE : AFTER_LETTER).map(({ text: continuation, least }) => {
      const found = new Map<number, number>();
      const gap = (tried: Gap): boolean => {
        cascade.score(tried);
        const strong = cascade.logOdds >= Math.max(least, this.leastLogOdds);
        // In a quotation, a closing mark may yet follow, after a space as in French.
        if (strong && !tried.quoted && tried.end < this.scanner.received && this.mayCut(tried))
          found.set(tried.end, cascade.logOdds);
        return true;
      };
      this.scanner.fork({ gap, paragraphEnd() {} }).push(continuation, true);
      return found;
    });
    const [first] = [...agreed[0]].filter(([end]) => agreed[1].has(end));
    if (first) this.cut(first[0], sigmoid(first[1]));
  }
}
