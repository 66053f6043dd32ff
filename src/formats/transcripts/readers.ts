import { HEAD_LENGTH, hasEnding, likeliest } from "../../detection.js";
import { choose } from "../../errors.js";
import { isDeclaredMarkup } from "../../text/formats.js";
import { linesOf } from "../lines.js";
import { assReader } from "./ass.js";
import { sbvReader, srtReader, vttReader } from "./captions.js";
import { consoleReader } from "./console.js";
import { JSON_READERS } from "./json-formats.js";
import { LOOK_ALIKES } from "./look-alikes.js";
import { lrcReader } from "./lrc.js";
import { ctmReader, rttmReader } from "./nist.js";
import type { TranscriptReader } from "./reader.js";
import { csvReader, tsvReader } from "./table.js";
import { textGridReader } from "./textgrid.js";
import { phrase } from "./tokens.js";
import { ttmlReader } from "./ttml.js";

const spokenReader: TranscriptReader = {
  name: "spoken",
  endings: [".txt"],
  sharesEndings: true,
  read: (text) => ({ words: phrase(text) }),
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
  sbvReader,
  lrcReader,
  assReader,
  ttmlReader,
  consoleReader,
];

export const transcriptReaderNamed = (name: string): TranscriptReader => choose("format", name, TRANSCRIPT_READERS);

/** No page starts so, whatever its ending. */
const OPENS_WITH_CUE = /^(?:WEBVTT\s+)?(?:1\s+)?[\d:.,]{9,12} --> /;

/**
 * The reader for a file; undefined for written text. The content decides between transcripts, since tools save them
 * under any name. A transcript's ending counts where the content fits none, so that its reader says what is wrong.
 */
export function detectTranscript(fileText: string, fileName = ""): TranscriptReader | undefined {
  const text = fileText
    .slice(0, HEAD_LENGTH)
    .replace(/^\ufeff/, "")
    .trimStart();
  if (text === "" || (isDeclaredMarkup(text, fileName) && !OPENS_WITH_CUE.test(text))) return undefined;
  const head = { text, lines: linesOf(text), fileName };
  // A Markdown page may quote any format in a code fence.
  const isFenced = head.lines.some((line) => line.startsWith("```"));
  const readers = [...TRANSCRIPT_READERS, ...LOOK_ALIKES];
  const fitting = likeliest(readers, ({ detect }) => {
    const sign = detect?.(head);
    return isFenced && sign !== "signature" ? undefined : sign;
  });
  return (
    fitting ?? readers.find((own) => !own.sharesEndings && own.endings.some((ending) => hasEnding(fileName, ending)))
  );
}
