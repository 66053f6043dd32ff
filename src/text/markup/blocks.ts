import { skipWhite, trimmedEnd } from "../characters.js";
import { Backlog, type BlockKind, type SentenceSink } from "../sentence.js";
import { type CutListener, type SplitSettings, Splitter, type Veto } from "../splitter.js";
import type { BlockDetails, MarkupListener } from "./listener.js";

/** A stretch of visible text, and where it came from. */
interface Piece {
  /** Its offsets in the block's visible text. */
  readonly from: number;
  readonly to: number;
  /** Its offsets in the source, and the same widened over the markup that clings to it. */
  readonly source: number;
  readonly sourceEnd: number;
  readonly opensAt: number;
  closesAt: number;
  /** Pieces with the same non-zero seal are never parted. */
  readonly seal: number;
  readonly isCode: boolean;
}

const UNKNOWN_WORD = "zoba";

/** The marks and letter case of code say nothing of sentences, so the model sees an unknown word of the same length. */
export function asWord(code: string, mayOpenSentence: boolean): string {
  const word = /\s/.test(code)
    ? code.replace(/\S/g, (_, at) => UNKNOWN_WORD[at % UNKNOWN_WORD.length])
    : "".padEnd(code.length, UNKNOWN_WORD);
  return mayOpenSentence ? word.slice(0, 1).toUpperCase() + word.slice(1) : word;
}

const onOneLine = (text: string): string =>
  text.includes("\n")
    ? text
        .split("\n")
        .map((line) => line.trim())
        .join(" ")
    : text;

/**
 * Takes a marked-up document as visible text, markup and block ends. It splits the visible text of each block,
 * and maps the sentences back to the source.
 */
export class Blocks implements CutListener {
  readonly source: Backlog;
  readonly listener?: MarkupListener;
  kind: BlockKind = "paragraph";
  details?: BlockDetails;
  /** Set while reading a link's text. */
  seal = 0;
  private visible = new Backlog(0);
  private splitter?: Splitter;
  private unread = "";
  /** `unread` as the splitter is to see it, once that differs. */
  private masked?: string;
  /** The last two pieces' texts. */
  private earlierText = "";
  private lastText = "";
  private pieces: Piece[] = [];
  private firstPiece = 0;
  private opensAt = -1;
  private afterWhite = true;

  /** With `keepsMarkup`, every character of the source goes into some sentence. */
  constructor(
    private readonly settings: SplitSettings,
    private readonly sentences: SentenceSink,
    private readonly keepsMarkup: boolean,
    offset: number,
  ) {
    this.source = new Backlog(offset);
    this.listener = settings.markup;
  }

  get isEmpty(): boolean {
    return this.pieces.length === 0;
  }

  get endsInWhite(): boolean {
    return this.afterWhite;
  }

  text(visible: string, source: number, sourceEnd: number, isCode = false): void {
    // White space before a block's text is dropped, whether it comes alone or with the text.
    const white = this.isEmpty ? skipWhite(visible, 0, visible.length) : 0;
    if (white === visible.length) return;
    if (white > 0 && sourceEnd - source === visible.length) {
      this.text(visible.slice(white), source + white, sourceEnd, isCode);
      return;
    }
    this.listener?.text(visible, source, sourceEnd);
    const from = this.visible.end + this.unread.length;
    const opensAt = this.opensAt < 0 ? source : this.opensAt;
    this.pieces.push({
      from,
      to: from + visible.length,
      source,
      sourceEnd,
      opensAt,
      closesAt: sourceEnd,
      seal: this.seal,
      isCode,
    });
    if (isCode) this.masked = (this.masked ?? this.unread) + asWord(visible, from === 0 || this.followsTerminal());
    else if (this.masked !== undefined) this.masked += visible;
    this.unread += visible;
    this.earlierText = this.lastText;
    this.lastText = visible;
    this.opensAt = -1;
    this.afterWhite = trimmedEnd(visible, visible.length - 1, visible.length) < visible.length;
  }

  /** Markup that belongs to the text after it. */
  opener(at: number): void {
    if (this.opensAt < 0) this.opensAt = at;
  }

  /** Markup that belongs to the text before it. */
  closer(end: number): void {
    if (this.opensAt < 0 && !this.afterWhite) this.pieces[this.pieces.length - 1].closesAt = end;
  }

  /** Lets the splitter see the text so far. */
  advance(final = false): void {
    const { unread, masked = unread } = this;
    this.unread = "";
    this.masked = undefined;
    this.visible.append(this.settings.textOnly ? masked : unread);
    this.splitter ??= new Splitter(this.settings, this);
    this.splitter.push(masked, final);
    if (this.firstPiece > 64) this.pieces = this.pieces.slice(this.firstPiece);
    if (this.firstPiece > 64) this.firstPiece = 0;
  }

  /** Markup with no text is left for the next sentence. */
  endBlock(sourceEnd: number, kind?: BlockKind): void {
    this.opensAt = -1;
    if (this.isEmpty) return;
    this.advance(true);
    this.emit(this.visible.end, 1, kind ?? this.kind, this.keepsMarkup ? sourceEnd : undefined);
    this.visible = new Backlog(0);
    this.splitter = undefined;
    this.pieces = [];
    this.firstPiece = 0;
    this.afterWhite = true;
  }

  /** Makes one sentence of a stretch of the source, such as a code block. */
  whole(from: number, to: number, block: BlockKind, plain: string, probability = 1, opensBlock = true): void {
    const taken = this.source.take(this.keepsMarkup ? this.source.taken : from, to, probability);
    if (!taken) return;
    const sentence = { text: taken.text, start: taken.start, end: taken.end, probability, block, plain };
    this.sentences.push(sentence);
    this.listener?.sentence(sentence, opensBlock, this.details);
  }

  cut(end: number, probability: number): void {
    this.emit(end, probability, this.kind);
  }

  vetoAt(end: number, next: number): Veto | undefined {
    const { isCode, seal } = this.pieceAt(end - 1);
    if (isCode) return "code";
    return seal !== 0 && seal === this.pieceAt(next).seal ? "link" : undefined;
  }

  isCode(offset: number): boolean {
    return this.pieceAt(offset).isCode;
  }

  locate(end: number): number {
    const piece = this.pieceAt(end - 1);
    return end >= piece.to ? piece.closesAt : Math.min(piece.sourceEnd, piece.source + end - piece.from);
  }

  private followsTerminal(): boolean {
    const { earlierText, lastText } = this;
    return /[.?!]\s$/.test(lastText.length > 1 ? lastText.slice(-2) : earlierText.slice(-1) + lastText);
  }

  private emit(end: number, probability: number, block: BlockKind, sourceEnd?: number): void {
    const opensBlock = this.visible.taken === 0;
    const visible = this.visible.take(this.visible.taken, end, probability);
    if (!visible) return;
    const first = this.pieceAt(visible.start);
    const from = visible.start === first.from ? first.opensAt : first.source + visible.start - first.from;
    const plain = this.settings.textOnly ? "" : onOneLine(visible.text);
    this.whole(from, sourceEnd ?? this.locate(visible.end), block, plain, probability, opensBlock);
    while (this.firstPiece < this.pieces.length - 1 && this.pieces[this.firstPiece].to < end) this.firstPiece++;
  }

  private pieceAt(offset: number): Piece {
    const { pieces } = this;
    let low = this.firstPiece;
    let high = pieces.length - 1;
    while (low < high) {
      const middle = (low + high) >>> 1;
      if (pieces[middle].to <= offset) low = middle + 1;
      else high = middle;
    }
    return pieces[low];
  }
}
