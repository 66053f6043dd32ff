import { chunk } from "../chunk/chunk.js";
import { badInput } from "../errors.js";
import { gather } from "../files.js";
import { inPieces } from "../lists.js";
import { writtenFormatNamed } from "../text/formats.js";
import type { SegmentOptions } from "../text/options.js";
import { explain, segment } from "../text/segment.js";
import type { Sentence } from "../text/sentence.js";
import type { StreamOptions } from "../text/stream.js";
import { createStream } from "../text/stream.js";
import { packOptionsOf, type SplitFlags } from "./flags.js";
import { isLineOutput } from "./outputs.js";

const oneLine = (text: string): string =>
  text.replace(/\s+/g, (white) => (/[\n\r\v\f\u2028\u2029]/.test(white) ? " " : white));

/** HTML, chunks and explanations need the whole document. */
const MAX_WHOLE_LENGTH = 2 ** 27;
const MAX_EXPLAINED_LENGTH = 2 ** 24;

function* explained(text: string, options: SegmentOptions, asJson: boolean): Generator<string> {
  const { sentences, decisions } = explain(text, options);
  let next = 0;
  for (const sentence of sentences) {
    const first = next;
    while (decisions[next]?.offset <= sentence.end) next++;
    const own = decisions.slice(first, next);
    if (asJson) {
      yield `${JSON.stringify({ ...sentence, decisions: own })}\n`;
      continue;
    }
    yield `${oneLine(sentence.text)}\n`;
    for (const { offset, probability, cut, contributions } of own) {
      const context = JSON.stringify(
        `${text.slice(Math.max(0, offset - 20), offset)}|${text.slice(offset, offset + 20)}`,
      );
      yield `  ${cut ? "cut " : "keep"} ${probability.toFixed(3)}  ${context}\n`;
      for (const { feature, weight } of contributions)
        yield `      ${weight < 0 ? "" : "+"}${weight.toFixed(2)}  ${feature}\n`;
    }
  }
}

/** The output for written text. Plain text and Markdown pass through as a stream. */
export async function* convertWritten(
  pieces: AsyncIterable<string>,
  options: SegmentOptions,
  flags: SplitFlags,
): AsyncGenerator<string> {
  const { to } = flags;
  const packing = packOptionsOf(flags);
  const { format } = options;
  if (!isLineOutput(to))
    throw badInput(`--to ${to} needs a transcript, and this is written text; use --to lines or --to jsonl`);
  const line = (own: Pick<Sentence, "text" | "plain"> & { content?: string }): string =>
    `${to === "jsonl" ? JSON.stringify(own) : oneLine(own.content ?? ((format === "html" && own.plain) || own.text))}\n`;
  if (flags.explain)
    yield* explained(await gather(pieces, MAX_EXPLAINED_LENGTH, "a text to explain"), options, to === "jsonl");
  else if (packing)
    yield* inPieces(chunk(await gather(pieces, MAX_WHOLE_LENGTH, "a text to chunk"), { ...options, ...packing }), line);
  else if (!writtenFormatNamed(format).open)
    yield* inPieces(segment(await gather(pieces, MAX_WHOLE_LENGTH, "an HTML page"), options), line);
  else {
    const stream = createStream(options as StreamOptions);
    for await (const piece of pieces) yield stream.push(piece).map(line).join("");
    yield stream.end().map(line).join("");
  }
}
