export { type AudioOptions, analyseSamples } from "./audio/analyser.js";
export type { AudioAnalysis, SpeakerTurn } from "./audio/analysis.js";
export { analyseAudio } from "./audio/decode.js";
