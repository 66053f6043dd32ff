// The faults in chunks of real documents, at 256 tokens of cl100k_base, beside LangChain's and chonkie's.
import { RecursiveChunker, Tokenizer } from "@chonkiejs/core";
import { RecursiveCharacterTextSplitter } from "@langchain/textsplitters";
import { getEncoding } from "js-tiktoken";
import { audit, countTokens, DOCUMENTS } from "../checks/corpora/chunk-audit.ts";
import { chunk } from "../dist/node/index.js";

const LIMIT = 256;

function located(text, contents) {
  let from = 0;
  return contents.map((content) => {
    const start = text.indexOf(content, from);
    if (start < 0) throw new Error(`a chunk is not in its document: ${content.slice(0, 80)}`);
    from = start + content.length;
    return { content, start, end: from };
  });
}

const encoding = getEncoding("cl100k_base");
const tokenizer = Object.assign(new Tokenizer(), {
  countTokens,
  encode: (text) => encoding.encode(text, [], []),
  decode: (tokens) => encoding.decode(tokens),
});
const chonkie = await RecursiveChunker.create({ chunkSize: LIMIT, tokenizer });

const TOOLS = {
  "endmark, selfContained": ({ text, format }) =>
    chunk(text, { format, maxLength: LIMIT, length: countTokens, selfContained: true }),
  "endmark, slices": ({ text, format }) =>
    chunk(text, { format, maxLength: LIMIT, length: countTokens }).map((own) => ({ ...own, content: own.text })),
  async LangChain({ text, format }) {
    const options = { chunkSize: LIMIT, chunkOverlap: 0, lengthFunction: countTokens };
    const splitter =
      format === "text"
        ? new RecursiveCharacterTextSplitter(options)
        : RecursiveCharacterTextSplitter.fromLanguage(format, options);
    return located(text, await splitter.splitText(text));
  },
  chonkie: async ({ text }) =>
    (await chonkie.chunk(text)).map((own) => ({ content: own.text, start: own.startIndex, end: own.endIndex })),
};

const totals = {};
for (const [name, tool] of Object.entries(TOOLS)) {
  totals[name] = {};
  for (const document of DOCUMENTS)
    for (const [fault, count] of Object.entries(audit(document, await tool(document), LIMIT)))
      totals[name][fault] = (totals[name][fault] ?? 0) + count;
}
console.table(totals);
