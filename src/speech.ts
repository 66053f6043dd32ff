export { loadSpeechModel } from "./speech/load.js";
export * from "./speech-common.js";
