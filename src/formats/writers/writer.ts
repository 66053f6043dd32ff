import type { SpeechSentence } from "../../speech/segment.js";
import type { SubtitleLimits } from "./cues.js";

export interface WriterOptions extends SubtitleLimits {
  /** Tells which words a subtitle must not break after. Default English. */
  readonly language?: string;
  /** RTTM's file field, for words that name no recording. */
  readonly recording?: string;
}

/** A row of the table in write.ts. */
export interface TranscriptWriter<Name extends string = string> {
  /** What `--to` and the `format` option call it. */
  readonly name: Name;
  readonly ending: string;
  /** Whether a file has one timeline. Recordings are then laid end to end, and two files cannot be joined. */
  readonly hasOneClock?: boolean;
  /** Whether it follows `SubtitleLimits`. */
  readonly hasCues?: boolean;
  write(sentences: readonly SpeechSentence[], options: WriterOptions): string;
}
