// Cuts a document for retrieval. Pass your tokenizer's count as `length`.
import { readFileSync } from "node:fs";
import { chunk } from "endmark";

const text = readFileSync(new URL("notice.txt", import.meta.url), "utf8");
const length = (part) => part.split(/\s+/).length;
for (const { start, text: part } of chunk(text, { maxLength: 30, overlap: 8, length }))
  console.log(start, part.replace(/\s+/g, " "));
