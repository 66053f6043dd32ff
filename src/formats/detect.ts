import { linesOf, nistRows, parseSeconds } from "./lines.js";
import { findHeader } from "./table-header.js";

/** How much of a file's start tells its syntax. */
export const HEAD_LENGTH = 65_536;

export type TranscriptSyntax = "json" | "vtt" | "srt" | "textgrid" | "rttm" | "ctm" | "csv" | "arpa";

const RTTM_TYPES =
  /^(SPEAKER|LEXEME|SU|SPKR-INFO|SEGMENT|NOSCORE|NO_RT_METADATA|NON-LEX|NON-SPEECH|FILLER|EDIT|IP|CB|A\/P)$/i;
const JSON_START =
  /^\s*(?:\{\s*(?:["'}]|\w+\s*:\s*["[{\d]|$)|\[\s*(?:\{|"[^"\n]*"\s*[,\]]|\[\s*[[{"\d]|\]\s*$|$|[\d.]+(?:\s*,\s*[\d.]+)+\s*\]\s*$))/;
const LOGGED_JSON = /^\{(?:[^\n]{0,2000}"(?:timestamps|tokens)"\s*:|\s*"(?:partial|result)"\s*:|\s*"text" :)/m;

/** A title may stand on top, and the head's last line may be cut. */
function mostRows(head: string, fits: (fields: string[]) => boolean): boolean {
  const rows = nistRows(head).slice(0, 20);
  const fitting = rows.filter(({ fields }) => fits(fields)).length;
  return fitting > 0 && fitting >= rows.length - Math.min(2, fitting);
}

const isNumber = (field: string): boolean => !Number.isNaN(parseSeconds(field));

/** After its five fields may come a confidence, a type and a speaker. */
function isCtmRow(fields: string[]): boolean {
  const [, channel, start, duration, word, confidence = "NA"] = fields;
  return (
    word !== undefined &&
    fields.length <= 8 &&
    /^(?:.{1,2}|left|right|mono|ch\w{0,8})$/i.test(channel) &&
    isNumber(start) &&
    isNumber(duration) &&
    (isNumber(confidence) || /^<?NA>?$/.test(confidence))
  );
}

export function detectTranscript(text: string): TranscriptSyntax | undefined {
  const head = text
    .slice(0, HEAD_LENGTH)
    .replace(/^\ufeff/, "")
    .trimStart();
  const top = linesOf(head.slice(0, 4000))
    .filter((line) => line.trim())
    .slice(0, 8)
    .join("\n");
  if (/^WEBVTT\b/i.test(head)) return "vtt";
  if (JSON_START.test(head)) return "json";
  if (top.includes("```")) return undefined;
  if (/^ *-?\d+:\d\d(?::\d\d(?:[.,:]\d+)?|[.,]\d+) *-->/m.test(top)) return "srt";
  if (/^File type *= *"ooTextFile/im.test(top)) return "textgrid";
  if (/^\\data\\\s*$/m.test(head) && /^ngram +1 *=/m.test(head)) return "arpa";
  if (
    mostRows(
      head,
      (fields) =>
        fields.length >= 8 &&
        fields.length <= 10 &&
        RTTM_TYPES.test(fields[0]) &&
        (isNumber(fields[3]) || fields[3] === "<NA>"),
    )
  )
    return "rttm";
  if (mostRows(head, isCtmRow) && /\d[.,]\d+\s+\d/.test(head)) return "ctm";
  if (LOGGED_JSON.test(head) && !head.includes("```")) return "json";
  return findHeader(linesOf(head).slice(0, 30), true) && "csv";
}

const HTML = /^\s*(?:<!doctype html|<(?:\?xml[^>]{0,200}>\s*<(?:!doctype )?html|html|head|body)\b)/i;
const HTML_BLOCK = /<\/(?:p|div|li|h[1-6]|td|article|section|blockquote)>/i;
const MARKDOWN =
  /^(?:#{1,6} +\S| {0,3}(?:```|~~~)|\|? *:?-{3,}:? *\||[-*] \[[ xX]\] )|\]\([^\s()]{1,500}(?:\)| ")|\*\*[^\s*][^*\n]{0,200}\*\*|(?:^|\s)`[^\s`][^`'\n]{0,200}`/m;

export function detectMarkup(text: string, fileName = ""): "text" | "markdown" | "html" {
  const head = text.slice(0, HEAD_LENGTH);
  if (/\.(md|mdx|markdown)$/i.test(fileName)) return "markdown";
  if (/\.x?html?$/i.test(fileName) || HTML.test(head)) return "html";
  if (MARKDOWN.test(head)) return "markdown";
  return HTML_BLOCK.test(head) ? "html" : "text";
}
