import { Document, MetadataMode } from "@llamaindex/core/schema";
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

const GUIDE = "\n# Boats\n\nThey float well.\n\n## Oars\n\nBring two of them.\nKeep them dry.";
const CONTENTS = ["Boats\n\nThey float well.", "Boats > Oars\n\nBring two of them.", "Boats > Oars\n\nKeep them dry."];
const PATHS = [["Boats"], ["Boats", "Oars"], ["Boats", "Oars"]];

it("gives LangChain each chunk's headings, content and lines", async () => {
  const splitter = new EndmarkTextSplitter({ format: "markdown", chunkSize: 34, chunkOverlap: 0, selfContained: true });
  const documents = await splitter.splitDocuments([{ pageContent: GUIDE, metadata: { loc: { page: 7 } } }], {
    chunkHeader: "> ",
  });
  expect(documents.map(({ pageContent }) => pageContent)).toEqual(CONTENTS.map((own) => `> ${own}`));
  expect(documents.map(({ metadata }) => metadata)).toEqual(
    [
      [2, 4],
      [6, 8],
      [9, 9],
    ].map(([from, to], i) => ({ headings: PATHS[i], loc: { page: 7, lines: { from, to } } })),
  );
  const [own] = await splitter.createDocuments([GUIDE], [{ headings: "mine" }]);
  expect(own.metadata.headings).toBe("mine");
});

it("gives LlamaIndex each chunk's headings, and embeds no more than its content", () => {
  const parser = new EndmarkNodeParser({ format: "markdown", maxLength: 34, selfContained: true });
  const nodes = parser([new Document({ text: GUIDE })]);
  expect(nodes.map((node) => node.getContent(MetadataMode.EMBED))).toEqual(CONTENTS);
  expect(nodes.map(({ metadata }) => metadata.headings)).toEqual(PATHS);
  expect(GUIDE.slice(nodes[2].startCharIdx, nodes[2].endCharIdx)).toBe("Keep them dry.");
});
