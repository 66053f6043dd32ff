import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import type { CorpusRecord } from "../corpora.js";

const FOLDER = "recipes/speech/data";

/** The talk that a language model wrote for this project: a sentence a line, and a blank line between documents. */
export function writtenTalk(language: string): CorpusRecord[] {
  return readdirSync(join(FOLDER, language))
    .sort()
    .flatMap((file) =>
      readFileSync(join(FOLDER, language, file), "utf8")
        .trim()
        .split(/\n{2,}/)
        .map((document, k) => ({
          id: `${file}:${k + 1}`,
          sentences: document.split(/(?<=\n)/).map((line) => line.replace("\n", " ")),
        })),
    );
}
