import { Backlog, type Reader, type Sentence } from "./sentence.js";
import { type CutListener, type SplitSettings, Splitter } from "./splitter.js";
import type { WrittenFormat } from "./written-format.js";
import { streamedBy } from "./written-format.js";

class PlainReader implements Reader, CutListener {
  private readonly backlog: Backlog;
  private readonly splitter: Splitter;

  constructor(
    settings: SplitSettings,
    private readonly sentences: Sentence[],
    private readonly offset: number,
  ) {
    this.backlog = new Backlog(offset);
    this.splitter = new Splitter(settings, this);
  }

  push(piece: string, final: boolean): void {
    this.backlog.append(piece);
    this.splitter.push(piece, final);
    if (final) this.cut(this.backlog.end - this.offset, 1);
  }

  cut(end: number, probability: number): void {
    const sentence = this.backlog.take(this.backlog.taken, this.locate(end), probability);
    if (sentence) this.sentences.push(sentence);
  }

  allows(): boolean {
    return true;
  }

  locate(end: number): number {
    return this.offset + end;
  }
}

export const plainText: WrittenFormat<"text"> = {
  name: "text",
  // Any format may be saved as .txt.
  endings: [],
  ...streamedBy((settings, sentences, offset) => new PlainReader(settings, sentences, offset)),
};
