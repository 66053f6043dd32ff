import { separator } from "../../language/spacing.js";
import { split } from "../../text/segment.js";
import { linesOf } from "../lines.js";
import type { CorpusDocument } from "./document.js";
import type { CorpusReader } from "./reader.js";

/** A blank line parts paragraphs, unless there is one after nearly every sentence. */
function readLines(text: string): CorpusDocument[] {
  const lines = linesOf(text).map((line) => line.trim());
  const kept = lines.flatMap((line, i) => (line ? [{ line, endsParagraph: lines[i + 1] === "" }] : []));
  const doubleSpaced = kept.filter(({ endsParagraph }) => endsParagraph).length > 0.9 * kept.length - 1;
  return [
    {
      sentences: kept.map(
        ({ line, endsParagraph }, i) =>
          line + (endsParagraph && !doubleSpaced ? "\n\n" : separator(line, kept[i + 1]?.line ?? "")),
      ),
    },
  ];
}

export const linesReader: CorpusReader<"lines"> = { name: "lines", read: readLines };

/** Running text, cut by the shipped model. It suits speech training only. */
export const proseReader: CorpusReader<"prose"> = {
  name: "prose",
  read: (text, { language }) => [{ sentences: split(text, { language }).map((sentence) => `${sentence} `) }],
};
