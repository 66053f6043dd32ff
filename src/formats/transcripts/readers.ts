import { HEAD_LENGTH, likeliest } from "../../detection.js";
import { badInput, choose } from "../../errors.js";
import { linesOf } from "../lines.js";
import { srtReader, vttReader } from "./captions.js";
import { phrase } from "./entries.js";
import { JSON_READERS } from "./json-formats.js";
import { ctmReader, rttmReader } from "./nist.js";
import type { TranscriptReader } from "./reader.js";
import { csvReader, tsvReader } from "./table.js";
import { textGridReader } from "./textgrid.js";

const spokenReader: TranscriptReader = {
  name: "spoken",
  endings: [".txt"],
  read: (text) => ({ words: phrase(text, undefined, undefined) }),
};

export const TRANSCRIPT_READERS: readonly TranscriptReader[] = [
  ...JSON_READERS,
  srtReader,
  vttReader,
  ctmReader,
  rttmReader,
  textGridReader,
  csvReader,
  tsvReader,
  spokenReader,
];

/** Files that could pass for a transcript or for prose. They are detected only to be refused by name. */
const LOOK_ALIKES: readonly TranscriptReader[] = [
  {
    name: "arpa",
    endings: [],
    detect: ({ text }) => (/^\\data\\\s*$/m.test(text) && /^ngram +1 *=/m.test(text) ? "syntax" : undefined),
    read() {
      throw badInput("this is an ARPA language model, not a transcript; `endmark train --arpa` takes it");
    },
  },
];

export const transcriptReaderNamed = (name: string): TranscriptReader => choose("format", name, TRANSCRIPT_READERS);

const TOP_LINES = 8;
const TOP_LENGTH = 4000;

/** The reader for a file, by its content; undefined for written text. */
export function detectTranscript(fileText: string): TranscriptReader | undefined {
  const text = fileText
    .slice(0, HEAD_LENGTH)
    .replace(/^\ufeff/, "")
    .trimStart();
  const top = linesOf(text.slice(0, TOP_LENGTH))
    .filter((line) => line.trim())
    .slice(0, TOP_LINES)
    .join("\n");
  // A Markdown page may quote any format in a code fence.
  const isFenced = top.includes("```");
  return likeliest([...TRANSCRIPT_READERS, ...LOOK_ALIKES], ({ detect }) => {
    const sign = detect?.({ text, top });
    return isFenced && sign !== "signature" ? undefined : sign;
  });
}
