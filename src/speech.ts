export { EndmarkError, type ErrorCode } from "./errors.js";
export { type ReadOptions, readTranscript, type Transcript } from "./formats/transcripts/read.js";
export { type WriteOptions, writeTranscript } from "./formats/writers/write.js";
export { explainSpeech, type SpeechDecision, type SpeechExplanation, type Vote } from "./speech/explain.js";
export { loadSpeechModel } from "./speech/load.js";
export type { SpeechModel } from "./speech/model.js";
export { type SpeechOptions, type SpeechSentence, segmentSpeech, type WrittenWord } from "./speech/segment.js";
export { createSpeechStream, type SpeechStream, type SpeechStreamOptions } from "./speech/stream.js";
export type { Word } from "./speech/words.js";
