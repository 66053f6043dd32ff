import { skipWhite } from "../text/characters.js";
import { createStream, type StreamOptions } from "../text/stream.js";

/** A chunk detector for the AI SDK: `smoothStream({ chunking: sentenceChunking() })`. */
export function sentenceChunking(options: StreamOptions = {}): (buffer: string) => string | null {
  let stream = createStream(options);
  /** The text read but not yet returned, its offset in the stream, and the sentence ends in it. */
  let held = "";
  let offset = 0;
  let ends: number[] = [];
  return (buffer) => {
    // The SDK empties its buffer between parts without telling the detector.
    if (!buffer.startsWith(held)) [stream, held, offset, ends] = [createStream(options), "", 0, []];
    for (const { end } of stream.push(buffer.slice(held.length))) ends.push(end);
    const end = ends.shift();
    const length = end === undefined ? 0 : skipWhite(buffer, end - offset, buffer.length);
    held = buffer.slice(length);
    offset += length;
    return buffer.slice(0, length) || null;
  };
}
