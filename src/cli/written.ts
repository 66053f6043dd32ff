import { chunk } from "../chunk/chunk.js";
import { gather } from "../decoding.js";
import { badInput } from "../errors.js";
import { decisionsBySentence, explain, isWorthShowing } from "../explain/text.js";
import { printableJson } from "../formats/controls.js";
import { type Shown, writtenLine } from "../formats/writers/lines.js";
import { inPieces } from "../lists.js";
import { writtenFormatNamed } from "../text/formats.js";
import type { SegmentOptions } from "../text/options.js";
import { segment } from "../text/segment.js";
import type { StreamOptions } from "../text/stream.js";
import { createStream } from "../text/stream.js";
import { describeDecision } from "./explanation.js";
import { packOptionsOf, type SplitFlags } from "./flags.js";
import { isLineOutput } from "./outputs.js";

/** HTML, chunks and explanations need the whole document. */
const MAX_WHOLE_LENGTH = 2 ** 27;
const MAX_EXPLAINED_LENGTH = 2 ** 24;
/** The characters that are shown on each side of an explained gap. */
const CONTEXT = 20;

function* explained(text: string, options: SegmentOptions, asJson: boolean): Generator<string> {
  const explanation = explain(text, options);
  const bySentence = decisionsBySentence(explanation);
  for (const [k, sentence] of explanation.sentences.entries()) {
    const decisions = bySentence[k];
    yield asJson ? `${JSON.stringify({ ...sentence, decisions })}\n` : writtenLine(sentence, "lines", "text");
    for (const decision of asJson ? [] : decisions.filter((own) => isWorthShowing(own, text))) {
      const { offset } = decision;
      const place = `${text.slice(Math.max(0, offset - CONTEXT), offset)}|${text.slice(offset, offset + CONTEXT)}`;
      yield describeDecision(printableJson(place), decision);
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
  const line = (own: Shown): string => writtenLine(own, to, format);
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
