import { tooLarge } from "../errors.js";
import { skipWhite, trimmedEnd } from "./characters.js";

export type BlockKind = "paragraph" | "heading" | "listItem" | "quote" | "tableCell" | "code" | "other";

export interface Sentence {
  /** Always `input.slice(start, end)`. */
  readonly text: string;
  /** UTF-16 offsets into the caller's string. */
  readonly start: number;
  readonly end: number;
  /** That a sentence ends here; 1 where structure or the text's end makes it certain. */
  readonly probability: number;
  /** Markdown and HTML: the kind of block that holds the sentence. */
  readonly block?: BlockKind;
  /** Markdown and HTML: the text without markup. */
  readonly plain?: string;
}

/** A sentence of Markdown or HTML. */
export interface MarkupSentence extends Sentence {
  readonly block: BlockKind;
  readonly plain: string;
}

/** Where a reader puts its sentences, such as an array. */
export interface SentenceSink {
  push(sentence: Sentence): void;
}

/** Takes a text in pieces, and adds sentences to a sink as they become certain. */
export interface Reader {
  push(piece: string, final: boolean): void;
}

const MAX_SENTENCE_LENGTH = 2 ** 26;

/** The part of a stream that is not yet in a sentence, addressed by offsets into the whole. */
export class Backlog {
  private text = "";
  private base: number;
  /** Where the last sentence ended. */
  taken: number;

  constructor(offset: number) {
    this.base = offset;
    this.taken = offset;
  }

  get end(): number {
    return this.base + this.text.length;
  }

  append(piece: string): void {
    if (this.end - this.taken > MAX_SENTENCE_LENGTH)
      throw tooLarge(
        `no sentence ends within ${MAX_SENTENCE_LENGTH} characters of offset ${this.taken}; is this text?`,
      );
    if (this.taken > this.base) this.text = this.text.slice(this.taken - this.base);
    this.base = this.taken;
    this.text += piece;
  }

  slice(from: number, to: number): string {
    return this.text.slice(from - this.base, to - this.base);
  }

  /** Takes all up to `to`, and returns what lies after `from` without outer white space, if anything does. */
  take(from: number, to: number, probability: number): Sentence | undefined {
    const { text, base } = this;
    const start = skipWhite(text, from - base, to - base);
    const end = trimmedEnd(text, start, to - base);
    this.taken = Math.max(this.taken, to);
    return start < end
      ? { text: text.slice(start, end), start: start + base, end: end + base, probability }
      : undefined;
  }
}
