export type { LabelledDocument } from "./formats/corpora/document.js";
export type { LabelledWord } from "./speech/labels.js";
export { type CorpusFileOptions, readCorpusFiles } from "./train/read-corpus-files.js";
export { type TrainOptions, type TrainResult, train } from "./train/train-model.js";
