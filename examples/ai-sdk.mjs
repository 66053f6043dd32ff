import { smoothStream } from "ai";
import { sentenceChunking } from "endmark/ai";

// In an application, this is streamText's experimental_transform.
const transform = smoothStream({ chunking: sentenceChunking() });

const deltas = ["Dr. Lu", "nd is in. She can see", " you at 3 p.m. today."].map((text) => ({
  type: "text-delta",
  id: "1",
  text,
}));
for await (const { text } of ReadableStream.from([...deltas, { type: "text-end", id: "1" }]).pipeThrough(
  transform({ tools: {} }),
)) {
  if (text) console.log(JSON.stringify(text));
}
