import type { Sign } from "../detection.js";
import type { Reader, SentenceSink } from "./sentence.js";
import type { SplitSettings } from "./splitter.js";

/** A row of the table in formats.ts. */
export interface WrittenFormat<Name extends string = string> {
  readonly name: Name;
  readonly endings: readonly string[];
  detect?(head: string): Sign | undefined;
  read(text: string, settings: SplitSettings, sentences: SentenceSink): void;
  /** Starts on a text that comes in pieces, the first at `offset`. A format that cannot stream leaves this out. */
  open?(settings: SplitSettings, sentences: SentenceSink, offset: number): Reader;
}

/** `open` and `read` for a format that streams: a whole text is one last piece. */
export function streamedBy(open: NonNullable<WrittenFormat["open"]>): Pick<WrittenFormat, "open" | "read"> {
  return { open, read: (text, settings, sentences) => open(settings, sentences, 0).push(text, true) };
}
