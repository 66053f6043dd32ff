import { readFileSync } from "node:fs";
import { Document } from "@llamaindex/core/schema";
import { EndmarkTextSplitter } from "endmark/langchain";
import { EndmarkNodeParser } from "endmark/llamaindex";

const text = readFileSync(new URL("notice.txt", import.meta.url), "utf8");

const [document] = await new EndmarkTextSplitter({ chunkSize: 120, chunkOverlap: 0 }).createDocuments([text]);
console.log("LangChain:", document.pageContent);

const [node] = new EndmarkNodeParser({ maxLength: 120 }).getNodesFromDocuments([new Document({ text })]);
console.log("LlamaIndex:", node.startCharIdx, node.text);
