import { TextSplitter, type TextSplitterChunkHeaderOptions, type TextSplitterParams } from "@langchain/textsplitters";
import { type ChunkOptions, type DocumentChunk, packChunks } from "../chunk/chunk.js";
import { rank } from "../learn/math.js";
import type { SegmentOptions } from "../text/options.js";

export type EndmarkTextSplitterParams = Partial<Omit<TextSplitterParams, "keepSeparator">> &
  SegmentOptions &
  Pick<ChunkOptions, "selfContained">;

type Documents = Awaited<ReturnType<TextSplitter["createDocuments"]>>;

/** Tells the line, from 1, of an offset into `text`. */
function lineFinder(text: string): (offset: number) => number {
  const ends = Array.from(text.matchAll(/\n/g), ({ index }) => index);
  return (offset) => 1 + rank(ends, offset - 1);
}

/** Builds LangChain's own documents from texts that are already cut. */
class Unsplit extends TextSplitter {
  async splitText(text: string): Promise<string[]> {
    return [text];
  }
}

/** A LangChain.js text splitter whose chunks are whole sentences. Its documents have `headings` in their metadata. */
export class EndmarkTextSplitter extends TextSplitter {
  readonly #options: EndmarkTextSplitterParams;

  constructor(params: EndmarkTextSplitterParams = {}) {
    super({ ...params, chunkOverlap: params.chunkOverlap ?? Math.floor((params.chunkSize ?? 1000) / 5) });
    this.#options = params;
  }

  static override lc_name(): string {
    return "EndmarkTextSplitter";
  }

  async splitText(text: string): Promise<string[]> {
    return (await this.#chunk(text)).map((own) => own.content ?? own.text);
  }

  /** The base class searches the text for each chunk, which finds neither a `content` nor the right repeat. */
  override async createDocuments(
    texts: string[],
    metadatas: Documents[number]["metadata"][] = [],
    headers: TextSplitterChunkHeaderOptions = {},
  ): Promise<Documents> {
    // Only the base class follows a subclass that splits in its own way.
    if (this.splitText !== EndmarkTextSplitter.prototype.splitText)
      return super.createDocuments(texts, metadatas, headers);
    const { chunkHeader = "", chunkOverlapHeader = "(cont'd) ", appendChunkOverlapHeader } = headers;
    const unsplit = new Unsplit();
    const documents: Documents = [];
    for (const [i, source] of texts.entries()) {
      const lineAt = lineFinder(source);
      const metadata = metadatas[i] ?? {};
      for (const [k, { text, content = text, start, end, headings }] of (await this.#chunk(source)).entries()) {
        const header = chunkHeader + (k > 0 && appendChunkOverlapHeader ? chunkOverlapHeader : "");
        const [document] = await unsplit.createDocuments([header + content], [{ headings, ...metadata }]);
        document.metadata.loc.lines = { from: lineAt(start), to: lineAt(end) };
        documents.push(document);
      }
    }
    return documents;
  }

  async #chunk(text: string): Promise<DocumentChunk[]> {
    const work = packChunks(text, { ...this.#options, maxLength: this.chunkSize, overlap: this.chunkOverlap });
    let step = work.next();
    while (!step.done) step = work.next(await this.lengthFunction(step.value));
    return step.value;
  }
}
