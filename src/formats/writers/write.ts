import { choose } from "../../errors.js";
import type { SpeechSentence } from "../../speech/segment.js";
import { checkLimits } from "./cues.js";
import { proseWriter } from "./prose.js";
import { rttmWriter } from "./rttm.js";
import { srtWriter, vttWriter } from "./subtitles.js";
import { textGridWriter } from "./textgrid.js";
import type { TranscriptWriter, WriterOptions } from "./writer.js";

export const TRANSCRIPT_WRITERS = [srtWriter, vttWriter, rttmWriter, textGridWriter, proseWriter] as const;

export interface WriteOptions extends WriterOptions {
  readonly format: (typeof TRANSCRIPT_WRITERS)[number]["name"];
}

/** Writes the result of `segmentSpeech` as subtitles, annotations or a transcript to read. */
export function writeTranscript(sentences: readonly SpeechSentence[], options: WriteOptions): string {
  const writer = choose<TranscriptWriter>("format", options?.format ?? "", TRANSCRIPT_WRITERS);
  checkLimits(options);
  return writer.write(sentences, options);
}
