export { type Chunk, type ChunkOptions, chunk, type DocumentChunk } from "./chunk/chunk.js";
export { EndmarkError, type ErrorCode } from "./errors.js";
export { type Decision, type Explanation, explain } from "./explain/text.js";
export type { Reason } from "./explain/verdict.js";
export type { Contribution } from "./text/cascade.js";
export type { SegmentOptions, TextModel } from "./text/options.js";
export { loadTextModel, segment, split } from "./text/segment.js";
export { Segmenter, type SegmenterOptions } from "./text/segmenter.js";
export type { BlockKind, MarkupSentence, Sentence } from "./text/sentence.js";
export {
  createStream,
  createTransformStream,
  type SentenceStream,
  type StreamOptions,
  streamSentences,
} from "./text/stream.js";
export { createVoiceStream, type VoiceOptions, type VoicePiece, type VoiceStream } from "./voice/stream.js";
