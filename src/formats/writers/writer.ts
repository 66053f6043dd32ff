import type { SpeechSentence } from "../../speech/segment.js";
import { type PlanOptions, planCues } from "./cues/plan.js";
import type { CueFormat } from "./cues/rules.js";
import type { Cue } from "./cues/token.js";

export interface WriterOptions extends PlanOptions {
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
  /** Set if it writes subtitles, and so follows `SubtitleOptions`. */
  readonly cues?: CueFormat;
  write(sentences: readonly SpeechSentence[], options: WriterOptions): string;
}

/** The writer for a subtitle format, whose name is its ending too. */
export const subtitleWriter = <Name extends string>(
  name: Name,
  format: CueFormat,
  write: (cues: Iterable<Cue>, options: WriterOptions) => string,
): TranscriptWriter<Name> => ({
  name,
  ending: `.${name}`,
  hasOneClock: true,
  cues: format,
  write: (sentences, options) => write(planCues(sentences, options, format), options),
});
