import { badInput, EndmarkError } from "../errors.js";
import { badModel } from "../model/container.js";
import { readModel } from "../model/file.js";
import { Cascade } from "./cascade.js";
import { writtenFormatNamed } from "./formats.js";
import { resolveSettings, type SegmentOptions, type TextModel, toTextModel } from "./options.js";
import type { MarkupSentence, Sentence, SentenceSink } from "./sentence.js";
import { shippedCascade } from "./shipped.js";
import type { Decision, SplitSettings } from "./splitter.js";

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

export interface Explanation {
  /** What `segment` returns. */
  readonly sentences: Sentence[];
  /** One for each gap that the model scored, in order. A cut that structure forces, as at a blank line, has none. */
  readonly decisions: Decision[];
}

const SHOWN_CONTRIBUTIONS = 5;

/** Finds the sentences of a text, and tells why it did or did not cut at each gap. */
export function explain(text: string, options: SegmentOptions = {}): Explanation {
  // A speech model decides later than the text model does, and has the last word at a gap that both scored.
  const decisions = new Map<number, Decision>();
  const observe = (decision: Decision): void => {
    const contributions = decision.contributions
      .toSorted((a, b) => Math.abs(b.weight) - Math.abs(a.weight))
      .slice(0, SHOWN_CONTRIBUTIONS);
    decisions.set(decision.offset, { ...decision, contributions });
  };
  const sentences = read(text, options?.format, { ...resolveSettings(options, shippedCascade), observe });
  return { sentences, decisions: [...decisions.values()].sort((a, b) => a.offset - b.offset) };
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
