import { logit, sigmoid } from "../learn/math.js";
import type { Contribution } from "./cascade.js";
import type { WordPart } from "./kernel/scanner-kernel.js";
import type { MarkupListener } from "./markup/listener.js";
import type { Settings } from "./options.js";
import { type Gap, type GapVisitor, Scanner } from "./scanner.js";
import { UnmarkedCuts } from "./unmarked.js";

/** What keeps a gap uncut, however likely an end is there. */
export type Veto = "link" | "code" | "quotation" | "markup";

/** What the text model saw at a gap. */
export interface Surroundings {
  readonly atoms: Int32Array;
  /** Undefined where code stands in the word's place. The outer words are known only if a stage read them. */
  readonly wordAt: (part: WordPart) => string | undefined;
}

/** What a model made of one gap. */
export interface Observation {
  /** Where the text before the gap ends, in the source. */
  readonly offset: number;
  readonly logOdds: number;
  readonly threshold: number;
  readonly cut: boolean;
  readonly veto?: Veto;
  readonly contributions: readonly Contribution[];
  /** Valid only while the observer runs. A speech model's gaps have none. */
  readonly surroundings?: Surroundings;
}

export interface SplitSettings extends Settings {
  readonly eager?: boolean;
  readonly minLength?: number;
  readonly observe?: (observation: Observation) => void;
  /** Whether the observer wants the gap at an offset in the source. By default, it wants all. */
  readonly isWanted?: (offset: number) => boolean;
  readonly markup?: MarkupListener;
}

/** Offsets count from the first character pushed. */
export interface CutListener {
  cut(end: number, probability: number): void;
  /** The structure, if any, that lets no sentence end between these offsets. */
  vetoAt(end: number, next: number): Veto | undefined;
  /** Whether the character at an offset stands in for code. */
  isCode?(offset: number): boolean;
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
    const { cascade, observe, isWanted, splitLines, textOnly } = this.settings;
    if (splitLines && gap.breaks > 0) {
      this.paragraphEnd(gap.end);
      return true;
    }
    const contributions = observe && (isWanted?.(this.listener.locate(gap.end)) ?? true) ? [] : undefined;
    if (!cascade.score(gap, contributions)) return false;
    const cut = cascade.logOdds >= this.leastLogOdds && this.mayCut(gap);
    if (contributions) this.report(gap, cut, contributions);
    if (cut) this.cut(gap.end, textOnly ? 1 : sigmoid(cascade.logOdds));
    return true;
  }

  paragraphEnd(end: number): void {
    if (end > this.lastCut && !this.listener.vetoAt(end, end)) this.cut(end, 1);
  }

  private vetoAt({ end, next, quoted }: Gap): Veto | undefined {
    return quoted && !this.settings.splitQuotes ? "quotation" : this.listener.vetoAt(end, next);
  }

  private mayCut(gap: Gap): boolean {
    return gap.end - this.lastCut >= (this.settings.minLength ?? 1) && !this.vetoAt(gap);
  }

  private report(gap: Gap, cut: boolean, contributions: readonly Contribution[]): void {
    const { cascade, threshold, observe } = this.settings;
    const wordAt = (part: WordPart): string | undefined => {
      const { text, start } = gap.wordAt(part);
      return this.listener.isCode?.(start) ? undefined : text;
    };
    observe?.({
      offset: this.listener.locate(gap.end),
      logOdds: cascade.logOdds,
      threshold,
      cut,
      veto: this.vetoAt(gap),
      contributions,
      surroundings: { atoms: gap.atoms, wordAt },
    });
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
