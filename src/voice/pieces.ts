import { hasHanOrKana } from "../language/scripts.js";
import { rank } from "../learn/math.js";
import { countLeading } from "../lists.js";
import { type CutListener, type SplitSettings, Splitter, type Veto } from "../text/splitter.js";
import { type Cell, isBlank, isVoiced, openAfter, render } from "./cells.js";
import { firstCut, LOOK_AHEAD, limitCut } from "./cuts.js";

export interface VoicePiece {
  /** What to give the synthesiser. It always has something to say. */
  readonly say: string;
  /** UTF-16 offsets into the reply, from the first character that is said to the last. */
  readonly start: number;
  readonly end: number;
}

export interface PieceSettings extends SplitSettings {
  readonly maxLength: number;
  /** The language as the caller named it. */
  readonly tag?: string;
  readonly cutsFirstClause: boolean;
}

/** The text model hears of a long word after this many characters. */
const MAX_UNREAD = 16;
/** A word ends in no more marks than this. */
const MAX_MARKS = 3;
/** The search for a first clause ends here. Only a text with no gap at all comes so far. */
const MAX_FIRST_PIECE = 400;

/**
 * Gathers cells into pieces. The text model ends sentences, and a sentence is cut further only for the first piece and
 * for the limit. All is decided cell by cell, so the pieces do not depend on how the reply arrives.
 */
export class Pieces implements CutListener {
  private cells: Cell[] = [];
  /** For each cell, how many characters the text model has been shown up to its end. */
  private seenEnds: number[] = [];
  /** How long the cells are, before their white space is tidied. */
  private length = 0;
  /** The start tags that are open before the first cell. */
  private open: Cell[] = [];
  private splitter?: Splitter;
  private seen = 0;
  private unread = "";
  private isFirst: boolean;

  constructor(
    private readonly settings: PieceSettings,
    private readonly ready: VoicePiece[],
  ) {
    this.isFirst = settings.cutsFirstClause;
  }

  /** Whether the block has had no text yet. */
  get isEmpty(): boolean {
    return this.seen === 0;
  }

  /** `seen` is what the text model takes the cell for. */
  add(cell: Cell, seen: string): void {
    const last = this.cells.at(-1);
    if (isBlank(cell) && (last ? last.said === cell.said : this.isEmpty)) return;
    const shown = this.isEmpty ? seen.trimStart() : seen;
    this.seen += shown.length;
    this.unread += shown;
    this.cells.push(cell);
    this.seenEnds.push(this.seen);
    this.length += cell.said.length;

    // A sentence is released at the next one's first letter, so that the tags and marks before that can join it.
    const startsWord = isVoiced(cell) && !cell.tag && !(last && isVoiced(last) && !last.tag);
    if (startsWord || this.unread.length >= MAX_UNREAD) this.read(false);
    if (this.isFirst && this.endsWord(cell)) this.cutFirstClause();
    const { maxLength } = this.settings;
    if (this.length > maxLength + LOOK_AHEAD) {
      this.read(false);
      while (this.length > maxLength + LOOK_AHEAD) this.release(this.cutWithin(this.cells.length));
    }
  }

  /** Tags with no text wait for the next block, unless this is the last. */
  endBlock(isLast = false): void {
    if (!this.isEmpty) this.read(true);
    if (isLast || !this.isEmpty) this.releaseSentence(this.cells.length);
    this.splitter = undefined;
    this.seen = 0;
    this.seenEnds.fill(0);
  }

  /** Takes back what has come since an offset of the reply, as far as it has not been released. */
  retract(offset: number): void {
    const kept = this.cells.filter(({ start, tag }) => start < offset || tag === "start" || tag === "end");
    this.length = kept.reduce((sum, { said }) => sum + said.length, 0);
    this.cells = kept;
    this.seenEnds.length = kept.length;
  }

  cut(end: number): void {
    const last = this.cellEndingAt(end);
    if (this.seenEnds[last] === end && !isBlank(this.cells[last])) this.releaseSentence(last + 1);
  }

  vetoAt(end: number): Veto | undefined {
    return this.cells[this.cellEndingAt(end)]?.isSealed ? "markup" : undefined;
  }

  locate(end: number): number {
    return end;
  }

  /** The first cell that reaches an offset into what the text model has been shown. */
  private cellEndingAt(end: number): number {
    return rank(this.seenEnds, end - 1);
  }

  private read(final: boolean): void {
    const { unread } = this;
    this.unread = "";
    this.splitter ??= new Splitter(this.settings, this);
    this.splitter.push(unread, final);
  }

  /** Whether the cell that was just added completes a word. */
  private endsWord(cell: Cell): boolean {
    return isBlank(cell) ? this.cells.slice(-MAX_MARKS - 2).some(isVoiced) : hasHanOrKana(cell.said);
  }

  private cutFirstClause(): void {
    const at = this.cells.length > MAX_FIRST_PIECE ? undefined : firstCut(this.cells, this.settings.tag);
    if (at !== undefined) this.releaseSentence(at);
  }

  /** Releases the first cells, with the end tags that follow them, in as many pieces as the limit asks. */
  private releaseSentence(count: number): void {
    let left = count;
    for (let at = count; this.cells[at] && (this.cells[at].tag === "end" || isBlank(this.cells[at])); at++)
      if (this.cells[at].tag) left = at + 1;
    while (left > 0) {
      const at = this.cutWithin(left);
      this.release(at);
      left -= at;
    }
  }

  /** How many of the first `count` cells make the next piece. */
  private cutWithin(count: number): number {
    const { cells, open } = this;
    const { maxLength, tag } = this.settings;
    const fits = (length: number): boolean => render(open, cells.slice(0, length)).length <= maxLength;
    if (fits(count)) return count;
    let at = countLeading(count, (i) => fits(i + 1));
    // Tidying may make a longer text shorter, so the cut is measured again.
    while (at > 1) {
      const cut = limitCut(cells.slice(0, count), at, tag) ?? this.betweenLetters(at);
      if (fits(cut)) return cut;
      at = cut - 1;
    }
    return 1;
  }

  /** The last place up to `at` that parts no letter from its accents. */
  private betweenLetters(at: number): number {
    const cut = this.cells.slice(0, at + 1).findLastIndex(({ said }) => !/^\p{M}/u.test(said));
    return cut > 0 ? cut : at;
  }

  private release(count: number): void {
    const cells = this.cells.splice(0, count);
    this.seenEnds.splice(0, count);
    for (const { said } of cells) this.length -= said.length;
    const { open } = this;
    this.open = openAfter(open, cells);
    if (!cells.some(isVoiced)) return;
    const said = cells.filter((cell) => !isBlank(cell));
    this.ready.push({ say: render(open, cells), start: said[0].start, end: said[said.length - 1].end });
    this.isFirst = false;
  }
}
