// The one way in for the command and the playground: from a file's bytes to its text and its format.

import { decodeText } from "../decoding.js";
import { HEAD_LENGTH } from "../detection.js";
import { detectTranscript } from "../formats/transcripts/readers.js";
import { lacksTerminals } from "../language/marks.js";
import { countWords } from "../language/spacing.js";
import { REMEDIES } from "../remedies.js";
import { detectMarkup, TEXT_FORMATS, type TextFormat } from "../text/formats.js";

export const isWritten = (format: string | undefined): format is TextFormat =>
  TEXT_FORMATS.some((own) => own === format);

/** Reads items until `enough` says so, and returns them with a stream that starts with them again. */
export async function peek<T>(
  source: AsyncGenerator<T>,
  enough: (seen: T[]) => boolean,
): Promise<[T[], AsyncGenerator<T>]> {
  const seen: T[] = [];
  while (!enough(seen)) {
    const step = await source.next();
    if (step.done) break;
    seen.push(step.value);
  }
  async function* again(): AsyncGenerator<T> {
    yield* seen;
    yield* source;
  }
  return [seen, again()];
}

export interface InputOptions {
  /** The name of a format, if the user gave one. */
  readonly from?: string;
  readonly encoding?: string;
  /** Whether to wait for the start of the text even so. */
  readonly needsHead?: boolean;
}

export interface Input {
  /** Undefined for a transcript, whose reader tells its format. */
  readonly written?: TextFormat;
  /** The start of the text, which `pieces` gives again. */
  readonly head: string;
  readonly pieces: AsyncGenerator<string>;
}

export async function openInput(
  bytes: AsyncIterable<Uint8Array>,
  fileName: string,
  { from, encoding, needsHead }: InputOptions,
): Promise<Input> {
  const headLength = from === undefined || needsHead ? HEAD_LENGTH : 0;
  const [seen, pieces] = await peek(
    decodeText(bytes, encoding),
    (texts) => texts.reduce((sum, { length }) => sum + length, 0) >= headLength,
  );
  const head = seen.join("");
  const format = from ?? (detectTranscript(head, fileName) ? undefined : detectMarkup(head, fileName));
  return { written: isWritten(format) ? format : undefined, head, pieces };
}

/** A text of this many words with no terminal may be speech. */
const BARE_WORDS = 12;

export const mayBeSpeech = ({ written, head }: Pick<Input, "written" | "head">): boolean =>
  written === "text" && lacksTerminals(head) && countWords(head) >= BARE_WORDS;

/** What follows the name of such a text. */
export const MAY_BE_SPEECH = `has no sentence marks; if it is speech, ${REMEDIES.readAsSpeech}`;
