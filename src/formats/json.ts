import type { Sign } from "../detection.js";
import { badInput } from "../errors.js";
import { REMEDIES } from "../remedies.js";
import { linesOf } from "./lines.js";
import { isLogLine, isProse } from "./log-lines.js";

const lineAt = (text: string, offset: number): number => text.slice(0, offset).split(/\r\n?|\n/).length;

/** Where the object or array that opens at `from` ends, or -1. */
function valueEnd(text: string, from: number): number {
  for (let at = from, depth = 0, inString = false; at < text.length; at++) {
    const character = text[at];
    if (inString && character === "\\") at++;
    else if (character === '"') inString = !inString;
    else if (!inString && (character === "{" || character === "[")) depth++;
    else if (!inString && (character === "}" || character === "]") && --depth === 0) return at + 1;
  }
  return -1;
}

const NEXT_VALUE = /[ \t,]*(?:\{|\[(?=\s*(?:[[{"\]]|[\d.]+\s*,\s*[\d.]+\s*,\s*")))/y;
const REST_OF_LOG = /(?<=[\r\n])|\{"/g;

/** Where each object or array lies among a log's lines. One that is cut off ends at -1, and is the last. */
function* valuesIn(text: string): Generator<[start: number, end: number]> {
  for (let at = 0; at >= 0 && at < text.length; ) {
    NEXT_VALUE.lastIndex = at;
    if (NEXT_VALUE.test(text)) {
      const start = NEXT_VALUE.lastIndex - 1;
      at = valueEnd(text, start);
      yield [start, at];
    } else {
      REST_OF_LOG.lastIndex = at + 1;
      at = REST_OF_LOG.exec(text)?.index ?? text.length;
    }
  }
}

/** One JSON value, or several one after another, among which log lines may stand. */
export function parseJsonValues(written: string): unknown[] {
  // Python writes NaN for a missing number.
  const text = written.replace(/(?<!\\)(": ?)NaN\b/g, "$1null");
  try {
    return [JSON.parse(text)];
  } catch {
    // Recognisers print their results back to back, which is not valid JSON as a whole.
  }
  const values: unknown[] = [];
  for (const [start, end] of valuesIn(text)) {
    if (end < 0)
      throw badInput(
        `line ${lineAt(text, start)}: the JSON that starts here is cut off; fetch or export the file again`,
      );
    try {
      values.push(JSON.parse(text.slice(start, end)));
    } catch (error) {
      const { message } = error as Error;
      const offset = start + Number(/position (\d+)/.exec(message)?.[1] ?? 0);
      throw badInput(
        `line ${lineAt(text, offset)}: broken JSON (${message.replace(/\s+/g, " ").slice(0, 100)}); mend it, or ${REMEDIES.readAsText} if this is prose`,
      );
    }
  }
  if (values.length === 0)
    throw badInput(`the JSON is broken or cut off; mend it, or ${REMEDIES.readAsText} if this is prose`);
  return values;
}

const JSON_START =
  /^\s*(?:\{\s*(?:["'}]|\w+\s*:\s*["[{\d]|$)|\[\s*(?:\{|"[^"\n]*"\s*[,\]]|\[\s*[[{"\d]|\]\s*$|$|[\d.]+(?:\s*,\s*[\d.]+)+\s*(?:\]\s*$|,\s*")))/;
const RESULT_KEY = /"(?:text|transcript|words|partial|result|tokens|delta|elements)" ?:/i;
/** A log may have a sentence for this many values, as in "Press Ctrl+C to stop." */
const VALUES_A_SENTENCE = 3;
/** The characters of a program's progress reports, beyond the length of its results. */
const MAX_CHATTER = 400;

/** Whether a file's start is JSON, or a log of JSON results, and not prose that quotes some. */
export function looksLikeJson(head: string): Sign | undefined {
  const opensAsJson = JSON_START.test(head);
  if (!opensAsJson && !RESULT_KEY.test(head)) return undefined;
  let [around, from, count, results, length] = ["", 0, 0, 0, 0];
  for (const [start, given] of valuesIn(head)) {
    const end = given < 0 ? head.length : given;
    const before = head.slice(from, start);
    const opening = linesOf(before).at(-1) ?? "";
    if (
      RESULT_KEY.test(head.slice(start, end)) &&
      (!/\p{L}/u.test(opening) || isLogLine(opening) || /^\S+(?: \S+)?:\s*$/.test(opening))
    )
      results++;
    [around, from, count, length] = [`${around}${before}\n`, end, count + 1, length + end - start];
  }
  const others = linesOf(around + head.slice(from)).filter((line) => !isLogLine(line));
  if (opensAsJson && count === 0) return "signature";
  if (others.filter(isProse).length * VALUES_A_SENTENCE > count) return undefined;
  if (opensAsJson) return "signature";
  return results > 0 && others.join("").length <= length + MAX_CHATTER ? "line" : undefined;
}
