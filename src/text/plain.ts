import { MailQuotes } from "./mail-quotes.js";
import { Backlog, type Reader, type SentenceSink } from "./sentence.js";
import { type CutListener, type SplitSettings, Splitter } from "./splitter.js";
import type { WrittenFormat } from "./written-format.js";
import { streamedBy } from "./written-format.js";

/** Lines that hold only the marks of quoted mail, and the start of a line that may be one more. */
const EMPTY_LINES = /^(?:[ \t]*(?:\r\n?|\n)>[> ]*(?=[\r\n]))*/;
const UNSETTLED_LINE = /^(?:\r\n?|\n)(?:>[> ]*)?$/;
const MARKS_BEFORE_BLANK_LINE = /^\s*>[>\s]*?(?=\r?\n[^\S\n]*\n|\r[^\S\r\n]*\r)/;
/** A sentence takes no more characters of such lines, so that a stream need not hold it for long. */
const MAX_EMPTY_LINES = 256;

class PlainReader implements Reader, CutListener {
  private readonly backlog: Backlog;
  private readonly splitter: Splitter;
  private readonly quotes?: MailQuotes;
  /** A cut that waits to see how many empty lines of quoted mail follow. They stay with the sentence before them. */
  private held?: { readonly end: number; readonly probability: number };

  constructor(
    settings: SplitSettings,
    private readonly sentences: SentenceSink,
    private readonly offset: number,
  ) {
    this.backlog = new Backlog(offset);
    this.splitter = new Splitter(settings, this);
    if (settings.cascade.data.readsLayout) this.quotes = new MailQuotes();
  }

  push(piece: string, final: boolean): void {
    this.backlog.append(piece);
    this.splitter.push(this.quotes?.hide(piece, final) ?? piece, final);
    if (final) this.cut(this.backlog.end - this.offset, 1);
    this.release(final);
  }

  cut(end: number, probability: number): void {
    if (!this.quotes?.hasFound) this.take(this.locate(end), probability);
    else {
      this.release(true);
      this.held = { end: this.locate(end), probability };
    }
  }

  vetoAt(): undefined {
    return undefined;
  }

  locate(end: number): number {
    return this.offset + end;
  }

  /** `isSettled` is false while more text could lengthen the empty lines after the held cut. */
  private release(isSettled: boolean): void {
    const { held, backlog } = this;
    if (!held) return;
    const following = backlog.slice(held.end, held.end + MAX_EMPTY_LINES);
    const canGrow = following.length < MAX_EMPTY_LINES;
    const [empty] = EMPTY_LINES.exec(isSettled && canGrow ? `${following}\n` : following) ?? [""];
    if (!isSettled && canGrow && empty !== "" && UNSETTLED_LINE.test(following.slice(empty.length))) return;
    this.held = undefined;
    // A blank line ends a sentence, even one that has nothing but marks.
    for (let marks: RegExpExecArray | null; ; this.take(backlog.taken + marks[0].length, 1)) {
      marks = MARKS_BEFORE_BLANK_LINE.exec(backlog.slice(backlog.taken, held.end));
      if (!marks) break;
    }
    this.take(held.end + empty.length, held.probability);
  }

  private take(end: number, probability: number): void {
    const sentence = this.backlog.take(this.backlog.taken, end, probability);
    if (sentence) this.sentences.push(sentence);
  }
}

export const plainText: WrittenFormat<"text"> = {
  name: "text",
  // Any format may be saved as .txt.
  endings: [],
  ...streamedBy((settings, sentences, offset) => new PlainReader(settings, sentences, offset)),
};
