import { namesOf } from "../../errors.js";
import { looksLikeJson, parseJsonValues } from "../json.js";
import { amazon, amazonLive } from "./amazon.js";
import { assemblyAi, assemblyAiLive } from "./assemblyai.js";
import { azure, azureRealTime } from "./azure.js";
import { deepgram, deepgramFlux } from "./deepgram.js";
import { elevenLabs } from "./elevenlabs.js";
import { funAsr } from "./funasr.js";
import { google } from "./google.js";
import { plainReply, rowList, segmentList, timedParts, wordList } from "./lists.js";
import { readMessages } from "./messages.js";
import { openAiStream } from "./openai-stream.js";
import type { TranscriptReader } from "./reader.js";
import { revAi, revAiLive } from "./revai.js";
import type { JsonFormat } from "./shape.js";
import { sherpaOnnx } from "./sherpa-onnx.js";
import { speechmatics } from "./speechmatics.js";
import { tokenStream } from "./token-stream.js";
import { vosk, voskTranscriber } from "./vosk.js";
import { huggingFace, whisper, whisperApi, whisperCpp } from "./whisper.js";
import { youTubeJson3, youTubeTranscript } from "./youtube.js";

/** Other formats never see a message that says it is interim. */
const knowingInterim = (format: JsonFormat): JsonFormat => ({ ...format, knowsInterim: true });
const spanningMessages = (format: JsonFormat): JsonFormat => ({ ...knowingInterim(format), spansMessages: true });

/** Many formats share their field names, so the more particular come first. */
const FORMATS: readonly JsonFormat[] = [
  whisperCpp,
  youTubeJson3,
  knowingInterim(deepgram),
  deepgramFlux,
  amazon,
  amazonLive,
  knowingInterim(speechmatics),
  google,
  azure,
  azureRealTime,
  voskTranscriber,
  revAi,
  revAiLive,
  assemblyAi,
  assemblyAiLive,
  whisperApi,
  elevenLabs,
  huggingFace,
  whisper,
  vosk,
  knowingInterim(sherpaOnnx),
  knowingInterim(funAsr),
  spanningMessages(openAiStream),
  spanningMessages(tokenStream),
  youTubeTranscript,
  wordList,
  rowList,
  segmentList,
  timedParts,
  plainReply,
];

const ENDINGS = [".json", ".jsonl"];

/** Any of the formats, and then each by its name. */
export const JSON_READERS: readonly TranscriptReader[] = [
  {
    name: "json",
    endings: ENDINGS,
    detect: ({ text }) => looksLikeJson(text),
    read: (text) => readMessages(parseJsonValues(text), FORMATS, "a transcript of any known shape"),
  },
  ...[...new Set(namesOf(FORMATS))]
    .filter((name) => name !== "json")
    .map((name) => ({
      name,
      endings: ENDINGS,
      read(text: string) {
        const named = FORMATS.filter((format) => format.name === name);
        return readMessages(parseJsonValues(text), named, `${name} output`);
      },
    })),
];
