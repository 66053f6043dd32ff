import { badOption, choose } from "../../errors.js";
import type { SpeechSentence } from "../../speech/segment.js";
import { assWriter } from "./ass.js";
import { checkSubtitleOptions } from "./cues/rules.js";
import { proseWriter } from "./prose.js";
import { rttmWriter } from "./rttm.js";
import { srtWriter } from "./srt.js";
import { textGridWriter } from "./textgrid.js";
import { ttmlWriter } from "./ttml.js";
import { vttWriter } from "./vtt.js";
import type { TranscriptWriter, WriterOptions } from "./writer.js";

export const TRANSCRIPT_WRITERS = [
  srtWriter,
  vttWriter,
  assWriter,
  ttmlWriter,
  rttmWriter,
  textGridWriter,
  proseWriter,
] as const;

export interface WriteOptions extends WriterOptions {
  readonly format: (typeof TRANSCRIPT_WRITERS)[number]["name"];
  /** The command's name for `language`. If both are given, `language` holds. */
  readonly lang?: string;
}

/** Writes the result of `segmentSpeech` as subtitles, annotations or a transcript to read. */
export function writeTranscript(sentences: readonly SpeechSentence[], options: WriteOptions): string {
  const writer = choose<TranscriptWriter>("format", options?.format ?? "", TRANSCRIPT_WRITERS);
  checkSubtitleOptions(options);
  if (options.highlight && !writer.cues?.canHighlight) throw badOption('highlight needs the format "ass" or "vtt"');
  if (options.onFault != null && typeof options.onFault !== "function") throw badOption("onFault must be a function");
  return writer.write(sentences, { ...options, language: options.language ?? options.lang });
}
