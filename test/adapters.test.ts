import { Document } from "@llamaindex/core/schema";
import { smoothStream } from "ai";
import { expect, it } from "vitest";
import { sentenceChunking } from "../src/adapters/ai.js";
import { EndmarkTextSplitter } from "../src/adapters/langchain.js";
import { EndmarkNodeParser } from "../src/adapters/llamaindex.js";
import { cutUp } from "./support.js";

const TEXT = "Ask Dr. Lund first.\nThen wait a day.\nAsk Dr. Lund first.";

it("is a LangChain text splitter, with an async length function", async () => {
  const splitter = new EndmarkTextSplitter({
    chunkSize: 5,
    chunkOverlap: 0,
    lengthFunction: async (text) => text.split(/\s/).length,
  });
  const documents = await splitter.createDocuments([TEXT], [{ source: "a" }]);
  expect(documents.map(({ pageContent, metadata }) => [pageContent, metadata.source, metadata.loc.lines.from])).toEqual(
    TEXT.split("\n").map((line, i) => [line, "a", i + 1]),
  );
});

it("is a LlamaIndex node parser, with right offsets for a repeated sentence", () => {
  const nodes = new EndmarkNodeParser({ maxLength: 20 })([new Document({ text: TEXT, metadata: { source: "a" } })]);
  expect(nodes.map(({ text, startCharIdx, metadata }) => [text, startCharIdx, metadata.source])).toEqual(
    TEXT.split("\n").map((line, i) => [line, [0, 20, 37][i], "a"]),
  );
});

it.each([1, 5, 100])("is a chunk detector for the AI SDK, at %i characters a delta", async (size) => {
  const parts = ["a", "b"].flatMap((id) => [
    ...cutUp(TEXT, [size]).map((text) => ({ type: "text-delta", id, text })),
    { type: "text-end", id },
  ]);
  const chunks = [];
  for await (const { text } of ReadableStream.from(parts).pipeThrough(
    smoothStream({ delayInMs: null, chunking: sentenceChunking() })({ tools: {} }),
  ))
    if (text) chunks.push(text);
  expect(chunks).toEqual([...TEXT.split(/(?<=\n)/), ...TEXT.split(/(?<=\n)/)]);
});
