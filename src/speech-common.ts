// All of `endmark/speech` but its models. The build adds one language to it for each `endmark/speech/TAG`.
export { EndmarkError, type ErrorCode } from "./errors.js";
export { explainSpeech, type SpeechDecision, type SpeechExplanation, type Vote } from "./explain/speech.js";
export type { Reason } from "./explain/verdict.js";
export { type ReadOptions, readTranscript, type Transcript } from "./formats/transcripts/read.js";
export type { SubtitleFault } from "./formats/writers/cues/faults.js";
export { type WriteOptions, writeTranscript } from "./formats/writers/write.js";
export type { Caption, Position, Style, StyledRange } from "./speech/caption.js";
export { chunkSpeech, type SpeechChunk, type SpeechChunkOptions } from "./speech/chunk.js";
export { identifyLanguage } from "./speech/identify.js";
export type { SpeechModel } from "./speech/model.js";
export { type SpeechOptions, type SpeechSentence, segmentSpeech, type WrittenWord } from "./speech/segment.js";
export { createSpeechStream, type SpeechStream, type SpeechStreamOptions } from "./speech/stream.js";
export type { Word } from "./speech/words.js";
