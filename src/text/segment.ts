import { badInput, EndmarkError } from "../errors.js";
import { badModel } from "../model/container.js";
import { readModel } from "../model/file.js";
import { Cascade } from "./cascade.js";
import { writtenFormatNamed } from "./formats.js";
import { resolveSettings, type SegmentOptions, type TextModel, toTextModel } from "./options.js";
import type { MarkupSentence, Sentence, SentenceSink } from "./sentence.js";
import { shippedCascade } from "./shipped.js";
import type { Observation, SplitSettings } from "./splitter.js";

export function checkText(text: string): void {
  if (typeof text !== "string")
    throw badInput(`the text must be a string, not ${text === null ? "null" : typeof text}`);
}

function readInto(sink: SentenceSink, text: string, format: SegmentOptions["format"], settings: SplitSettings): void {
  const writtenFormat = writtenFormatNamed(format);
  checkText(text);
  writtenFormat.read(text, settings, sink);
}

function read(text: string, format: SegmentOptions["format"], settings: SplitSettings): Sentence[] {
  const sentences: Sentence[] = [];
  readInto(sentences, text, format, settings);
  return sentences;
}

class TextSink implements SentenceSink {
  readonly texts: string[] = [];

  push({ text }: Sentence): void {
    this.texts.push(text);
  }
}

/** Finds the sentences of a text, with their offsets and probabilities. */
export function segment(
  text: string,
  options: SegmentOptions & { readonly format: "markdown" | "html" },
): MarkupSentence[];
export function segment(text: string, options?: SegmentOptions): Sentence[];
export function segment(text: string, options: SegmentOptions = {}): Sentence[] {
  return read(text, options?.format, resolveSettings(options, shippedCascade));
}

/** Finds the sentences of a text, as strings. */
export function split(text: string, options: SegmentOptions = {}): string[] {
  const sink = new TextSink();
  readInto(sink, text, options?.format, resolveSettings(options, shippedCascade, true));
  return sink.texts;
}

/** `segment`, which also gives what `describe` makes of each gap that was scored, in order. */
export function segmentObserved<Described>(
  text: string,
  options: SegmentOptions,
  describe: (observation: Observation) => Described,
  isWanted?: SplitSettings["isWanted"],
): { sentences: Sentence[]; gaps: Described[] } {
  // A speech model decides later than the text model does, and has the last word at a gap that both scored.
  const byOffset = new Map<number, Described>();
  const observe = (observation: Observation): void => void byOffset.set(observation.offset, describe(observation));
  const sentences = read(text, options?.format, { ...resolveSettings(options, shippedCascade), observe, isWanted });
  return { sentences, gaps: [...byOffset].sort(([a], [b]) => a - b).map(([, described]) => described) };
}

/** Opens a text model from the bytes of a file that `endmark train` wrote. */
export function loadTextModel(bytes: Uint8Array | ArrayBuffer): TextModel {
  const data = readModel(bytes, "text");
  try {
    return toTextModel(new Cascade(data));
  } catch (error) {
    throw error instanceof EndmarkError ? badModel(`the model needs a newer endmark: ${error.message}`) : error;
  }
}
