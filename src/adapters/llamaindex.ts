import { TextSplitter } from "@llamaindex/core/node-parser";
import { buildNodeFromSplits, MetadataMode, ObjectType, type TextNode } from "@llamaindex/core/schema";
import { type Chunk, type ChunkOptions, chunk } from "../chunk/chunk.js";

const spans = new WeakMap<TextNode, Pick<Chunk, "start" | "end">>();
const HEADINGS = "headings";

/**
 * `llamaindex` pins its own copy of `@llamaindex/core`, so a program may have two. This is the `TextNode` of the copy
 * that made `document`: the highest class above it whose type is text.
 */
function textNodeClassOf(document: TextNode): typeof TextNode | undefined {
  let found: typeof TextNode | undefined;
  for (let above = Object.getPrototypeOf(document); above; above = Object.getPrototypeOf(above))
    if (Reflect.get(above, "type", document) === ObjectType.TEXT) found = above.constructor;
  return found;
}

/**
 * A LlamaIndex.TS node parser whose nodes are whole sentences, with `headings` in their metadata. It takes `chunk`'s
 * options; `maxLength` defaults to 1000.
 */
export class EndmarkNodeParser extends TextSplitter {
  // The base class turns itself into a function and copies only public fields onto that.
  readonly options: ChunkOptions;

  constructor(options: Partial<ChunkOptions> = {}) {
    super();
    this.options = { ...options, maxLength: options.maxLength ?? 1000 };
  }

  splitText(text: string): string[] {
    return chunk(text, this.options).map((own) => own.content ?? own.text);
  }

  /** The base class would split the metadata along with the text. */
  protected override parseNodes(documents: TextNode[]): TextNode[] {
    return documents.flatMap((document) => {
      const chunks = chunk(document.getContent(MetadataMode.NONE), this.options);
      const texts = chunks.map((own) => own.content ?? own.text);
      // `getContent` trims the text, and offsets are into all of it.
      const skipped = Math.max(0, document.text?.search(/\S/) ?? 0);
      const OwnTextNode = textNodeClassOf(document);
      return buildNodeFromSplits(texts, document).map((built, k) => {
        const node = OwnTextNode && built.type === ObjectType.TEXT ? new OwnTextNode({ ...built }) : built;
        spans.set(node, { start: skipped + chunks[k].start, end: skipped + chunks[k].end });
        if (HEADINGS in document.metadata) return node;
        node.metadata = { [HEADINGS]: chunks[k].headings };
        // LlamaIndex writes metadata before the text, which would take it past its limit.
        node.excludedEmbedMetadataKeys.push(HEADINGS);
        node.excludedLlmMetadataKeys.push(HEADINGS);
        return node;
      });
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
