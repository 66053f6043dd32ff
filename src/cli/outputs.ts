import { extname } from "node:path";
import { withoutGz } from "../decoding.js";
import { hasEnding } from "../detection.js";
import { badOption, choose } from "../errors.js";
import { TRANSCRIPT_WRITERS } from "../formats/writers/write.js";
import type { TranscriptWriter } from "../formats/writers/writer.js";
import { LANGUAGE_PROFILES } from "../generated/language-profiles.js";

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

/** Endings that promise no format: scratch files, numbered parts, and a corpus's language, as in train.de. */
const NEUTRAL_ENDING =
  /^(?:|\.(?:text|lines|sents?|sentences|out|output|log|lst|list|dat|md|tmp|temp|part|new|bak|\d+))$/i;
const isLanguageEnding = (ending: string): boolean => Object.hasOwn(LANGUAGE_PROFILES, ending.slice(1));

/** The format for an output when `--to` names none. `isFolder` says that the path is no file's. */
export function formatOfName(given: string, isFolder: boolean): string {
  const path = isFolder ? given : withoutGz(given);
  const named = OUTPUTS.find(({ ending }) => hasEnding(path, ending))?.name;
  const ending = extname(path);
  if (named || isFolder || NEUTRAL_ENDING.test(ending) || isLanguageEnding(ending)) return named ?? "lines";
  const endings = [...new Set(OUTPUTS.map((own) => own.ending))].join(", ");
  throw badOption(`cannot write a ${ending} file; end --output in one of ${endings}, or name the format with --to`);
}
