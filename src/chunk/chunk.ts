import { type TextFormat, writtenFormatNamed } from "../text/formats.js";
import { resolveSettings, type SegmentOptions } from "../text/options.js";
import { checkText } from "../text/segment.js";
import { shippedCascade } from "../text/shipped.js";
import { outlineHtml } from "./html-outline.js";
import { layOutContent, layOutSource } from "./layout.js";
import { outlineMarkdown } from "./markdown-outline.js";
import { type Measuring, measureWith } from "./measuring.js";
import { checkPackOptions, type PackOptions, pack } from "./pack.js";
import type { Outliner } from "./passage.js";
import { outlinePlain } from "./plain-outline.js";

export interface ChunkOptions extends SegmentOptions, PackOptions {}

export interface Chunk {
  /** Always `input.slice(start, end)`. */
  readonly text: string;
  readonly start: number;
  readonly end: number;
}

export interface DocumentChunk extends Chunk {
  /** The headings above its first sentence, the outermost first. */
  readonly headings: string[];
  /** With `selfContained`: the string to embed. */
  readonly content?: string;
}

/** `coversSource` holds for the formats in which every character is in some sentence. */
const OUTLINERS: Readonly<Record<TextFormat, { outline: Outliner; coversSource: boolean }>> = {
  text: { outline: outlinePlain, coversSource: true },
  markdown: { outline: outlineMarkdown, coversSource: true },
  html: { outline: outlineHtml, coversSource: false },
};

export function* packChunks(text: string, options: ChunkOptions): Measuring<DocumentChunk[]> {
  checkPackOptions(options);
  const settings = resolveSettings(options, shippedCascade);
  const { outline, coversSource } = OUTLINERS[writtenFormatNamed(options.format).name as TextFormat];
  checkText(text);
  const passages = outline(text, settings);
  const layout = options.selfContained ? layOutContent(text, passages, coversSource) : layOutSource(text, passages);
  return (yield* pack(layout, options)).map(({ start, end, section, content }) => ({
    ...{ text: text.slice(start, end), start, end, headings: [...section.path] },
    ...(options.selfContained && { content }),
  }));
}

/** Packs whole sentences into chunks of a limited length, and prefers to cut at headings and paragraphs. */
export function chunk(
  text: string,
  options: ChunkOptions & { readonly selfContained: true },
): Required<DocumentChunk>[];
export function chunk(text: string, options: ChunkOptions): DocumentChunk[];
export function chunk(text: string, options: ChunkOptions): DocumentChunk[] {
  return measureWith(options?.length, packChunks(text, options));
}
