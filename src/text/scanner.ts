import { Part, WordAtom } from "../generated/scanner-memory.js";
import type { Tagger } from "../tag/tagger.js";
import { BLOCK_LENGTH, NEAR } from "./kernel/constants.js";
import { type Host, type ScannerKernel, WORD_PARTS, type WordPart } from "./kernel/scanner-kernel.js";

/** What gaps are read with. */
export interface ScanContext {
  readonly kernel: ScannerKernel;
  readonly language: number;
  /** Hashes of the caller's own abbreviations. */
  readonly abbreviations?: ReadonlySet<number>;
  readonly tagger?: Tagger;
}

/** A possible boundary. It is valid only during the visit. */
export interface Gap {
  /** Where the text before the gap ends, and where the text after it starts. */
  readonly end: number;
  readonly next: number;
  readonly breaks: number;
  readonly quoted: boolean;
  readonly atoms: Int32Array;
  /** How many of the model's stages the scanner has run, and their log-odds. */
  readonly stagesRun: number;
  readonly logOdds: number;
  /** Fills the atoms up to a reach. False when the text does not yet go far enough. */
  read(reach: number): boolean;
  /** A word that has been read, and its offset. */
  wordAt(part: WordPart): { readonly text: string; readonly start: number };
}

/** Receives what a scanner finds, in order. */
export interface GapVisitor {
  /** Returns false to be called again, for the same gap, when there is more text. */
  gap(gap: Gap): boolean;
  paragraphEnd(end: number): void;
}

/** Finds the gaps where a sentence might end, in a text that arrives in pieces. */
export class Scanner implements Host, Gap {
  end = 0;
  next = 0;
  breaks = 0;
  quoted = false;
  logOdds = 0.5;
  readonly atoms: Int32Array;
  readonly stagesRun: number;
  /** The end of the text so far, which the next decision may still read, and its offset. */
  private carried = "";
  private base = 0;
  private history?: Int32Array;

  /** Given a `floor`, the kernel runs the linear stages itself, and passes over gaps that they put below it. */
  constructor(
    private readonly context: ScanContext,
    private readonly visitor: GapVisitor,
    private readonly floor?: number,
  ) {
    this.atoms = context.kernel.atoms;
    this.stagesRun = floor === undefined ? 0 : context.kernel.stageCount;
  }

  /** The length of the text so far. */
  get received(): number {
    return this.base + this.carried.length;
  }

  /** A scanner in the same state, for trying out a continuation. */
  fork(visitor: GapVisitor): Scanner {
    const fork = new Scanner(this.context, visitor, this.floor);
    fork.carried = this.carried;
    fork.base = this.base;
    fork.history = this.history?.slice();
    return fork;
  }

  /** Scans the next piece of the text, as far as decisions can be made. */
  push(piece: string, final: boolean): void {
    const { kernel, language, abbreviations } = this.context;
    kernel.host = this;
    const stagesAt = this.floor === undefined ? 0 : kernel.stagesAt;
    kernel.exports.begin(language, abbreviations !== undefined, stagesAt, this.floor ?? Number.NEGATIVE_INFINITY);
    if (this.history) kernel.history.set(this.history);
    const { length } = piece;
    for (let from = 0; from === 0 || from < length; from += BLOCK_LENGTH) {
      const { carried } = this;
      const to = Math.min(length, from + BLOCK_LENGTH);
      const isLast = final && to === length;
      if (carried !== "") kernel.load(carried, 0, carried.length, 0);
      kernel.load(piece, from, to, carried.length);
      const dropped = kernel.exports.scan(carried.length + to - from, isLast);
      if (isLast) return;
      this.carried =
        dropped >= carried.length
          ? piece.slice(from + dropped - carried.length, to)
          : carried.slice(dropped) + piece.slice(from, to);
      this.base += dropped;
    }
    this.history ??= new Int32Array(kernel.history.length);
    this.history.set(kernel.history);
  }

  read(reach: number): boolean {
    if (reach === NEAR) return true;
    const { kernel, tagger } = this.context;
    if (!kernel.exports.read(reach)) return false;
    if (!tagger) return true;
    const tags = tagger.tagIds(WORD_PARTS.map((part) => kernel.wordAt(part)));
    for (const [k, part] of WORD_PARTS.entries()) this.atoms[Part[part] + WordAtom.tag] = tags[k];
    return true;
  }

  wordAt(part: WordPart): ReturnType<Gap["wordAt"]> {
    const { kernel } = this.context;
    return { text: kernel.wordAt(part), start: this.base + kernel.startOf(part) };
  }

  isOwnAbbreviation(word: number): boolean {
    return this.context.abbreviations?.has(word) ?? false;
  }

  visitGap(end: number, next: number, breaks: number, quoted: number, logOdds: number): boolean {
    this.end = this.base + end;
    this.next = this.base + next;
    this.breaks = breaks;
    this.quoted = quoted !== 0;
    this.logOdds = logOdds;
    return this.visitor.gap(this);
  }

  visitParagraphEnd(end: number): void {
    this.visitor.paragraphEnd(this.base + end);
  }
}
