import { hasEnding } from "../detection.js";
import { choose } from "../errors.js";
import { TRANSCRIPT_WRITERS } from "../formats/writers/write.js";
import type { TranscriptWriter } from "../formats/writers/writer.js";

type Output = Omit<TranscriptWriter, "write">;

/** One sentence a line. The command writes these itself, for written text too. */
export const LINE_OUTPUTS: readonly Output[] = [
  { name: "lines", ending: ".txt" },
  { name: "jsonl", ending: ".jsonl" },
];

/** All that `--to` takes. */
export const OUTPUTS: readonly Output[] = [...LINE_OUTPUTS, ...TRANSCRIPT_WRITERS];

export const outputNamed = (name: string): Output => choose("--to", name, OUTPUTS);

export const isLineOutput = (name: string): boolean => LINE_OUTPUTS.includes(outputNamed(name));

/** The format that an output's name asks for, if any. */
export const formatOfName = (path = ""): string | undefined =>
  OUTPUTS.find(({ ending }) => hasEnding(path, ending))?.name;
