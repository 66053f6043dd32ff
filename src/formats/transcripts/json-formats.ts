import { badInput, namesOf } from "../../errors.js";
import { parseJsonValues } from "../json.js";
import { amazon } from "./amazon.js";
import { assemblyAi, assemblyAiLive } from "./assemblyai.js";
import { azure, azureRealTime } from "./azure.js";
import { deepgram } from "./deepgram.js";
import { elevenLabs } from "./elevenlabs.js";
import type { Reading } from "./entries.js";
import { funAsr } from "./funasr.js";
import { google } from "./google.js";
import type { FileReading, TranscriptReader } from "./reader.js";
import { revAi } from "./revai.js";
import type { JsonFormat } from "./shape.js";
import { sherpaOnnx } from "./sherpa-onnx.js";
import { speechmatics } from "./speechmatics.js";
import { joinResults } from "./tracks.js";
import { vosk, voskTranscriber } from "./vosk.js";
import { huggingFace, whisper, whisperApi, whisperCpp, whisperSegments, wordList } from "./whisper.js";
import { youTubeJson3, youTubeTranscript } from "./youtube.js";

/** Many formats share their field names, so the more particular come first. */
const FORMATS: readonly JsonFormat[] = [
  whisperCpp,
  youTubeJson3,
  deepgram,
  amazon,
  speechmatics,
  google,
  azure,
  azureRealTime,
  voskTranscriber,
  revAi,
  assemblyAi,
  assemblyAiLive,
  whisperApi,
  elevenLabs,
  huggingFace,
  whisper,
  vosk,
  sherpaOnnx,
  funAsr,
  youTubeTranscript,
  wordList,
  whisperSegments,
];

const FAILED = /^(error|failed|rejected|deleted|expired)$/i;
const UNFINISHED = /^(queued|processing|running|in_progress|notstarted|pending)$/i;

/** Services answer with the same envelope whether or not there is a transcript in it. */
function checkJob(value: unknown): void {
  if (typeof value !== "object" || value === null) return;
  const reply = value as Record<string, Record<string, unknown> | undefined>;
  const job = reply.TranscriptionJob ?? reply.job ?? reply;
  const status = String(job.status ?? job.TranscriptionJobStatus ?? reply.status ?? reply.RecognitionStatus ?? "");
  const reason =
    reply.error?.message ??
    reply.error ??
    reply.err_msg ??
    job.FailureReason ??
    job.failure_detail ??
    reply.detail?.message;
  if (FAILED.test(status) || reason)
    throw badInput(`the recogniser's job failed (${JSON.stringify(reason ?? status).slice(0, 200)}); run it again`);
  const isPendingOperation = reply.name && reply.metadata && !reply.response && !reply.results;
  const isReceipt = Object.keys(reply).join() === "request_id";
  if (UNFINISHED.test(status) || isReceipt || isPendingOperation || (reply.done as unknown) === false)
    throw badInput(`the recogniser's job is not finished (${status || "not done"}); fetch the result when it is`);
}

/** An array that is no format itself is a list of results. */
function* readValue(
  value: unknown,
  formats: readonly JsonFormat[],
  depth: number,
): Generator<Reading & { name: string }> {
  checkJob(value);
  const format = formats.find(({ matches }) => matches(value));
  if (format) yield { ...format.read(value), name: format.name };
  else if (Array.isArray(value) && depth < 2) for (const item of value) yield* readValue(item, formats, depth + 1);
  else {
    const keys =
      typeof value === "object" && value !== null ? Object.keys(value).slice(0, 5).join(", ").slice(0, 100) : "";
    const expected = formats === FORMATS ? "a transcript of any known shape" : `${formats[0].name} output`;
    throw badInput(
      `this JSON is not ${expected}${keys && ` (its keys: ${keys})`}; for one document a line, pass --from records, and for prose --from text`,
    );
  }
}

function readJson(text: string, formats: readonly JsonFormat[]): FileReading {
  const readings = parseJsonValues(text).flatMap((value) => [...readValue(value, formats, 0)]);
  if (readings.length === 0) throw badInput("this JSON is an empty list, not a transcript");
  return {
    words: joinResults(readings),
    language: readings.find(({ language }) => language)?.language,
    format: readings[0].name,
  };
}

const JSON_START =
  /^\s*(?:\{\s*(?:["'}]|\w+\s*:\s*["[{\d]|$)|\[\s*(?:\{|"[^"\n]*"\s*[,\]]|\[\s*[[{"\d]|\]\s*$|$|[\d.]+(?:\s*,\s*[\d.]+)+\s*\]\s*$))/;
const LOGGED_JSON = /^\{(?:[^\n]{0,2000}"(?:timestamps|tokens)"\s*:|\s*"(?:partial|result)"\s*:|\s*"text" :)/m;

const ENDINGS = [".json", ".jsonl"];

/** Any of the formats, and then each by its name. */
export const JSON_READERS: readonly TranscriptReader[] = [
  {
    name: "json",
    endings: ENDINGS,
    detect({ text }) {
      if (JSON_START.test(text)) return "signature";
      return LOGGED_JSON.test(text) && !text.includes("```") ? "line" : undefined;
    },
    read: (text) => readJson(text, FORMATS),
  },
  ...[...new Set(namesOf(FORMATS))].map((name) => ({
    name,
    endings: ENDINGS,
    read: (text: string) =>
      readJson(
        text,
        FORMATS.filter((format) => format.name === name),
      ),
  })),
];
