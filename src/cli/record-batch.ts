import { chunk } from "../chunk/chunk.js";
import { badInput, EndmarkError } from "../errors.js";
import { chunkSpeech } from "../speech/chunk.js";
import { segmentSpeech } from "../speech/segment.js";
import type { Word } from "../speech/words.js";
import type { SegmentOptions } from "../text/options.js";
import { segment } from "../text/segment.js";
import { packOptionsOf, type SplitFlags } from "./flags.js";
import type { OptionResolver } from "./option-resolver.js";

export const LINE_FEED = 10;

/** Whole lines of UTF-8. */
export interface Batch {
  readonly bytes: Uint8Array;
  readonly firstLine: number;
}

export interface BatchResult {
  readonly output: string | Uint8Array;
  readonly errors: readonly string[];
}

type Fields = Record<string, unknown>;

function parseRecord(line: string): Fields {
  let record: unknown;
  try {
    record = JSON.parse(line);
  } catch (error) {
    throw badInput(`broken JSON (${(error as Error).message.slice(0, 100)}); records are one JSON object a line`);
  }
  if (typeof record !== "object" || record === null || Array.isArray(record))
    throw badInput('a record must be a JSON object with "text" or "words"');
  return record as Fields;
}

function optionalString(record: Fields, key: string): string | undefined {
  if (record[key] != null && typeof record[key] !== "string") throw badInput(`"${key}" must be a string`);
  return (record[key] as string | null) || undefined;
}

async function resultOf(
  record: Fields,
  resolver: OptionResolver,
  flags: SplitFlags,
): Promise<[field: string, value: unknown]> {
  const language = optionalString(record, "lang") ?? flags.lang;
  const packing = packOptionsOf(flags);
  // Of a record that has both, `split` takes the words and `chunk` the text.
  if (record.words != null && !(packing && typeof record.text === "string")) {
    const words = record.words as Word[];
    const sentences = segmentSpeech(
      words,
      await resolver.speechOptions(words, language, optionalString(record, "audio")),
    );
    return packing ? ["chunks", chunkSpeech(sentences, packing)] : ["sentences", sentences];
  }
  if (typeof record.text !== "string") throw badInput('a record needs "text", a string, or "words", an array');
  const format = optionalString(record, "format") as SegmentOptions["format"];
  const options = await resolver.textOptions(record.text, format, language);
  return packing
    ? ["chunks", chunk(record.text, { ...options, ...packing })]
    : ["sentences", segment(record.text, options)];
}

/** Adds to the line as it was written, so that other fields, even 64-bit ids, come back exactly. */
function withField(line: string, record: Fields, field: string, value: unknown): string {
  // A record that is tried again loses the error of its last run.
  const isRetried = typeof record.error === "string" && /^line \d+: /.test(record.error);
  if (field in record || isRetried || Object.keys(record).length === 0)
    return `${JSON.stringify({ ...record, ...(isRetried && { error: undefined }), [field]: value })}\n`;
  return `${line.slice(0, -1)},"${field}":${JSON.stringify(value)}}\n`;
}

const utf8 = new TextDecoder("utf-8", { fatal: true });

/** Every line that is not blank gives one line of output, with `error` if it is bad. */
export async function runBatch(
  { bytes, firstLine }: Batch,
  resolver: OptionResolver,
  flags: SplitFlags,
): Promise<BatchResult> {
  const buffer = Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length);
  const output: string[] = [];
  const errors: string[] = [];
  for (let from = 0, number = firstLine; from < buffer.length; number++) {
    const raw = buffer.subarray(from, buffer.indexOf(LINE_FEED, from) + 1 || buffer.length);
    from += raw.length;
    let line = "";
    let record: Fields | undefined;
    try {
      line = utf8.decode(raw).trim();
      if (line === "") continue;
      record = parseRecord(line);
      output.push(withField(line, record, ...(await resultOf(record, resolver, flags))));
    } catch (error) {
      // A RangeError means a record too deep or too long to write back.
      if (line !== "" && !(error instanceof EndmarkError || error instanceof RangeError)) throw error;
      const message = `line ${number}: ${line === "" ? "the bytes are not valid UTF-8; pass --encoding if the file has another" : (error as Error).message}`;
      errors.push(message);
      output.push(
        record && error instanceof EndmarkError
          ? withField(line, record, "error", message)
          : `${JSON.stringify({ error: message, input: raw.toString().trim() })}\n`,
      );
    }
  }
  return { output: output.join(""), errors };
}
