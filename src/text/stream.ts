import { badInput, badOption } from "../errors.js";
import { writtenFormatNamed } from "./formats.js";
import { resolveSettings, type SegmentOptions } from "./options.js";
import { streamOf } from "./reader-stream.js";
import type { MarkupSentence, Sentence } from "./sentence.js";
import { shippedCascade } from "./shipped.js";

export interface StreamOptions extends Omit<SegmentOptions, "format"> {
  readonly format?: "text" | "markdown";
  /** Releases a sentence as soon as the evidence is strong, often before the next word. Results may differ from `segment`'s. */
  readonly eager?: boolean;
  /** A sentence of fewer characters joins the next one in its paragraph. */
  readonly minLength?: number;
}

type MarkdownOptions = StreamOptions & { readonly format: "markdown" };
type Pieces = AsyncIterable<string> | Iterable<string>;

export interface SentenceStream<Own extends Sentence = Sentence> {
  /** Adds text, and returns the sentences that it completes. */
  push(text: string): Own[];
  /** Releases all that is held, as at the end of a turn. What follows is read as a new text; offsets run on. */
  flush(): Own[];
  /** Releases all that is held, and closes the stream. */
  end(): Own[];
}

/** Splits a text that arrives in pieces. However it is cut, the sentences are those that `segment` finds. */
export function createStream(options: MarkdownOptions): SentenceStream<MarkupSentence>;
export function createStream(options?: StreamOptions): SentenceStream;
export function createStream(options: StreamOptions = {}): SentenceStream {
  const resolved = resolveSettings(options, shippedCascade);
  const { format, eager, minLength = 0 } = options;
  const { name, open } = writtenFormatNamed(format);
  if (!open)
    throw badOption(`${name.toUpperCase()} does not stream; pass the whole page to segment with format "${name}"`);
  if (!(minLength >= 0)) throw badOption(`minLength must be 0 or more, not ${minLength}`);
  const settings = { ...resolved, eager, minLength: Math.max(1, minLength) };
  return streamOf<Sentence>((ready, offset) => open(settings, ready, offset));
}

/** `createStream` over an iterable or async iterable of strings. */
export function streamSentences(pieces: Pieces, options: MarkdownOptions): AsyncGenerator<MarkupSentence>;
export function streamSentences(pieces: Pieces, options?: StreamOptions): AsyncGenerator<Sentence>;
export async function* streamSentences(pieces: Pieces, options: StreamOptions = {}): AsyncGenerator<Sentence> {
  if (!(Symbol.asyncIterator in Object(pieces) || Symbol.iterator in Object(pieces)))
    throw badInput("the pieces must be an iterable or async iterable of strings");
  const stream = createStream(options);
  for await (const piece of pieces) yield* stream.push(piece);
  yield* stream.end();
}

/** `createStream` as a web stream, from strings to sentences. */
export function createTransformStream(options: MarkdownOptions): TransformStream<string, MarkupSentence>;
export function createTransformStream(options?: StreamOptions): TransformStream<string, Sentence>;
export function createTransformStream(options: StreamOptions = {}): TransformStream<string, Sentence> {
  const stream = createStream(options);
  return new TransformStream({
    transform(piece, controller) {
      for (const sentence of stream.push(piece)) controller.enqueue(sentence);
    },
    flush(controller) {
      for (const sentence of stream.end()) controller.enqueue(sentence);
    },
  });
}
