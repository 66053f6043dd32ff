import { checkChoice } from "../../errors.js";
import { primaryLanguage } from "../../language/tags.js";
import type { SpeechSentence } from "../../speech/segment.js";
import { checkLimits, planCues, type SubtitleLimits } from "./cues.js";
import { writeProse } from "./prose.js";
import { writeRttm } from "./rttm.js";
import { escapeSrt, writeSrt, writeVtt } from "./subtitles.js";
import { writeTextGrid } from "./textgrid.js";
import { onOneClock, timedSentences } from "./timeline.js";

const SPEECH_OUTPUTS = ["srt", "vtt", "rttm", "textgrid", "transcript"] as const;

export interface WriteOptions extends SubtitleLimits {
  readonly format: (typeof SPEECH_OUTPUTS)[number];
  /** Tells which words a subtitle must not break after. Default English. */
  readonly language?: string;
  /** RTTM's file field, for words that name no recording. */
  readonly recording?: string;
}

/** Writes the result of `segmentSpeech` as subtitles, annotations or a transcript to read. */
export function writeTranscript(sentences: readonly SpeechSentence[], options: WriteOptions): string {
  const format = options?.format ?? "";
  checkChoice("format", format, SPEECH_OUTPUTS);
  checkLimits(options);
  if (format === "transcript") return writeProse(sentences);
  if (format === "rttm") return writeRttm(timedSentences(sentences), options.recording ?? "recording");
  const timed = onOneClock(timedSentences(sentences));
  if (format === "textgrid") return writeTextGrid(timed);
  const language = primaryLanguage(options.language);
  if (format === "vtt") return writeVtt(planCues(timed, options, language));
  return writeSrt(
    planCues(
      timed.map((words) => words.map((word) => ({ ...word, written: escapeSrt(word.written) }))),
      options,
      language,
    ),
  );
}
