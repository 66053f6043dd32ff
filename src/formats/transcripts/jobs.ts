import { badInput, type EndmarkError } from "../../errors.js";
import { kindOf } from "./keys.js";

const FAILED = /^(error|failed|rejected|deleted|expired)$/i;
const UNFINISHED = /^(queued|processing|running|in_progress|notstarted|pending)$/i;

/** Services answer with the same envelope whether or not there is a transcript in it. */
export function failureOf(value: unknown): EndmarkError | undefined {
  if (typeof value !== "object" || value === null) return undefined;
  const reply = value as Record<string, Record<string, unknown> | undefined>;
  const job = reply.TranscriptionJob ?? reply.job ?? reply;
  const status = String(job.status ?? job.TranscriptionJobStatus ?? reply.status ?? reply.RecognitionStatus ?? "");
  const reason =
    reply.error?.message ??
    reply.error ??
    reply.err_msg ??
    job.FailureReason ??
    job.failure_detail ??
    reply.detail?.message ??
    ([kindOf(reply), reply.message].some((kind) => typeof kind === "string" && /^error$/i.test(kind))
      ? (reply.reason ?? reply.description ?? "error")
      : undefined);
  if (FAILED.test(status) || reason)
    return badInput(`the recogniser's job failed (${JSON.stringify(reason ?? status).slice(0, 200)}); run it again`);
  const isPendingOperation = reply.name && reply.metadata && !reply.response && !reply.results;
  const isReceipt = Object.keys(reply).join() === "request_id";
  if (UNFINISHED.test(status) || isReceipt || isPendingOperation || (reply.done as unknown) === false)
    return badInput(`the recogniser's job is not finished (${status || "not done"}); fetch the result when it is`);
  return undefined;
}
