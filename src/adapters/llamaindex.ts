import { TextSplitter } from "@llamaindex/core/node-parser";
import { buildNodeFromSplits, MetadataMode, type TextNode } from "@llamaindex/core/schema";
import { type Chunk, type ChunkOptions, chunk } from "../text/chunk.js";

const spans = new WeakMap<TextNode, Chunk>();

/** A LlamaIndex.TS node parser whose nodes are whole sentences. It takes `chunk`'s options; `maxLength` defaults to 1000. */
export class EndmarkNodeParser extends TextSplitter {
  // The base class turns itself into a function and copies only public fields onto that.
  readonly options: ChunkOptions;

  constructor(options: Partial<ChunkOptions> = {}) {
    super();
    this.options = { ...options, maxLength: options.maxLength ?? 1000 };
  }

  splitText(text: string): string[] {
    return chunk(text, this.options).map((own) => own.text);
  }

  /** The base class would split the metadata along with the text. */
  protected override parseNodes(documents: TextNode[]): TextNode[] {
    return documents.flatMap((document) => {
      const chunks = chunk(document.getContent(MetadataMode.NONE), this.options);
      const nodes = buildNodeFromSplits(
        chunks.map(({ text }) => text),
        document,
      );
      for (const [k, node] of nodes.entries()) spans.set(node, chunks[k]);
      return nodes;
    });
  }

  /** The base class takes offsets from the first match, which is wrong for a passage that repeats. */
  protected override postProcessParsedNodes(parsed: TextNode[], parents: Map<string, TextNode>): TextNode[] {
    const nodes = super.postProcessParsedNodes(parsed, parents);
    for (const node of nodes) {
      node.startCharIdx = spans.get(node)?.start;
      node.endCharIdx = spans.get(node)?.end;
    }
    return nodes;
  }
}
