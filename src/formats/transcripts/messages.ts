import { badInput, type EndmarkError } from "../../errors.js";
import { runsOf } from "../../lists.js";
import { REMEDIES } from "../../remedies.js";
import { labelsIn, languageIn } from "./conventions.js";
import { isWord, type Labels, labelled, type Reading } from "./entries.js";
import { failureOf } from "./jobs.js";
import { fieldOf, firstField, hasAny, isObject, kindOf, plainKey } from "./keys.js";
import { plainReply } from "./lists.js";
import type { FileReading } from "./reader.js";
import { joinResults } from "./results.js";
import type { JsonFormat } from "./shape.js";
import { checkWordCount } from "./word-limit.js";

// A JSON file is one reply, a list of them, or a live log with messages of many types.

interface Message {
  readonly value: unknown;
  readonly format?: JsonFormat;
  /** It is one item of its format's list, as when segments are saved one a line. */
  readonly isItem?: boolean;
  /** It has a type or says whether it is final, or lies in a message that does. */
  readonly isLive: boolean;
  readonly failure?: EndmarkError;
  /** Its own, or those of the message that it lies in. */
  readonly labels?: Labels;
}

/** Hosts and SDKs put a reply under one of these. */
const WRAPPERS = [
  "TranscriptEvent",
  "result",
  "results",
  "response",
  "output",
  "data",
  "body",
  "payload",
  "transcription",
  "transcript",
  "utterance",
];
const MAX_DEPTH = 4;
const INTERIM = /partial|interim|delta|hypothesis|recognizing|translat/i;
/** A message of such a type may hold final words. Another's text is a notice. */
const SPOKEN_KIND = /^$|final|transcri|result|segment|sentence|utterance|recognized|word|speech$/i;
/** Keys that show a bare text to be a recogniser's. */
const BOOKKEEPING = "x_groq usage model duration task is_final final";

const isInterim = (value: unknown): boolean =>
  firstField(value, ["is_final", "final"]) === false ||
  firstField(value, ["is_partial", "partial", "interim"]) === true ||
  INTERIM.test(kindOf(value));

function* messagesIn(
  value: unknown,
  formats: readonly JsonFormat[],
  depth: number,
  outer?: Pick<Message, "isLive" | "labels">,
): Generator<Message> {
  if (value === null) return;
  const isLive = outer?.isLive || kindOf(value) !== "" || hasAny(value, "is_final results.is_final is_partial partial");
  const { speaker = outer?.labels?.speaker, channel = outer?.labels?.channel } = labelsIn(value);
  const labels = { speaker, channel };
  const failure = failureOf(value);
  const stream = formats.find((own) => own.spansMessages && own.matches([value]));
  const format = stream ? undefined : formats.find((own) => own !== plainReply && own.matches(value));
  const listed = stream ?? format ?? formats.find(({ matches }) => matches([value]));
  const inner = Array.isArray(value)
    ? value
    : WRAPPERS.flatMap((key) => [fieldOf(value, key)])
        .filter((own) => typeof own === "object" && own !== null)
        .slice(0, 1);
  if (failure) yield { value, isLive, failure };
  else if (listed?.knowsInterim || (listed && !isInterim(value)))
    yield { value, format: listed, isItem: !format, isLive, labels: format ? labels : outer?.labels };
  else if (isInterim(value)) yield { value, isLive: true };
  else if (inner.length > 0 && depth < MAX_DEPTH && !plainReply.matches(value))
    for (const own of inner) yield* messagesIn(own, formats, depth + 1, { isLive, labels });
  else if (!Array.isArray(value) || value.length > 0) {
    const isPlain = formats.includes(plainReply) && plainReply.matches(value) && SPOKEN_KIND.test(kindOf(value));
    yield { value, isLive, labels, format: isPlain ? plainReply : undefined };
  }
}

const TEXT_KEYS = new Set(["text", "transcript", "displaytext", "display", "content", "word", "value", "utf8"]);
/** Sound tags and a recogniser's special tokens. */
const ASIDE = /\[[^\][]{0,60}\]|\([^()]{0,60}\)|<[^<>]{0,60}>/g;

function holdsText(values: readonly unknown[]): boolean {
  const open = [...values];
  while (open.length > 0) {
    for (const [key, own] of Object.entries(open.pop() ?? {})) {
      if (typeof own === "object") open.push(own);
      else if (typeof own === "string" && TEXT_KEYS.has(plainKey(key)) && isWord(own.replace(ASIDE, ""))) return true;
    }
  }
  return false;
}

function unknownShape(value: unknown, expected: string): EndmarkError {
  const keys = isObject(value) ? Object.keys(value).slice(0, 5).join(", ").slice(0, 100) : "";
  return badInput(
    `this JSON is not ${expected}${keys && ` (its keys: ${keys})`}; for one document a line, ${REMEDIES.readAsRecords}, and for prose, ${REMEDIES.readAsText}`,
  );
}

/** Outside a live log, nothing may be passed over but bookkeeping. */
function checkReplies(messages: readonly Message[], expected: string): void {
  const areDocuments =
    messages.length > 1 && messages.every(({ format, value }) => format === plainReply && !hasAny(value, BOOKKEEPING));
  for (const { value, format, failure } of messages) {
    if (failure) throw failure;
    if (areDocuments || (!format && (!isObject(value) || holdsText([value])))) throw unknownShape(value, expected);
  }
}

const areOfOneList = (a: Message, b: Message): boolean =>
  a.isItem === true &&
  b.isItem === true &&
  a.format === b.format &&
  a.labels?.speaker === b.labels?.speaker &&
  a.labels?.channel === b.labels?.channel;

/** `expected` names the formats in a message. */
export function readMessages(
  values: readonly unknown[],
  formats: readonly JsonFormat[],
  expected: string,
): FileReading {
  checkWordCount(values.length);
  const messages = values.flatMap((value) => [...messagesIn(value, formats, 0)]);
  if (messages.length === 0) throw badInput("this JSON is an empty list, not a transcript");
  if (!messages.some(({ isLive }) => isLive)) checkReplies(messages, expected);
  const known = messages.filter(({ format }) => format);
  // Services call the only channel of a mono recording 0.
  const isMono = known.every(({ labels }) => (labels?.channel ?? "0") === "0");
  let finalWords = 0;
  const readings = runsOf(known, areOfOneList).map((run): Reading & { name: string } => {
    const [{ value, isItem, format = plainReply, labels }] = run;
    const reading = format.read(isItem ? run.map((own) => own.value) : value);
    if (!reading.interim && reading.saysFinal !== false) finalWords += reading.words.length;
    checkWordCount(finalWords);
    const words = labelled(reading.words, { ...labels, channel: isMono ? undefined : labels?.channel });
    return { ...reading, words, language: reading.language ?? languageIn(value), name: format.name };
  });
  const marksFinals = readings.some(({ saysFinal }) => saysFinal);
  const words = joinResults(readings.filter(({ saysFinal }) => !marksFinals || saysFinal !== false));
  if (words.length === 0) {
    const failure = messages.find((own) => own.failure)?.failure;
    if (failure || (known.length === 0 && !messages.some(({ value }) => isInterim(value))))
      throw failure ?? unknownShape(messages[0].value, expected);
    if (holdsText(values))
      throw badInput("this JSON holds text, but none in a final result; if it is a live log, record it to its end");
  }
  return {
    words,
    language: [...readings, ...messages.map(({ value }) => ({ language: languageIn(value) }))].find(
      ({ language }) => language,
    )?.language,
    format: (readings.find((own) => own.words.length > 0) ?? readings[0])?.name,
  };
}
