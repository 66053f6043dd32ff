import { TextSplitter, type TextSplitterParams } from "@langchain/textsplitters";
import { packChunks } from "../text/chunk.js";
import type { SegmentOptions } from "../text/options.js";

export type EndmarkTextSplitterParams = Partial<Omit<TextSplitterParams, "keepSeparator">> & SegmentOptions;

/** A LangChain.js text splitter whose chunks are whole sentences, and exact substrings of the text. */
export class EndmarkTextSplitter extends TextSplitter {
  readonly #options: SegmentOptions;

  constructor(params: EndmarkTextSplitterParams = {}) {
    super({ ...params, chunkOverlap: params.chunkOverlap ?? Math.floor((params.chunkSize ?? 1000) / 5) });
    this.#options = params;
  }

  static override lc_name(): string {
    return "EndmarkTextSplitter";
  }

  async splitText(text: string): Promise<string[]> {
    const work = packChunks(text, { ...this.#options, maxLength: this.chunkSize, overlap: this.chunkOverlap });
    let step = work.next();
    while (!step.done) step = work.next(await this.lengthFunction(step.value));
    return step.value.map((chunk) => chunk.text);
  }
}
