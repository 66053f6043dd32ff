import { badInput } from "../errors.js";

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

const NEXT_VALUE = /[ \t,]*(?:\{|\[(?=\s*[[{"\]]))/y;
const REST_OF_LOG = /(?<=[\r\n])|\{"/g;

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
  for (let at = 0; at < text.length; ) {
    NEXT_VALUE.lastIndex = at;
    if (!NEXT_VALUE.test(text)) {
      REST_OF_LOG.lastIndex = at + 1;
      at = REST_OF_LOG.exec(text)?.index ?? text.length;
      continue;
    }
    const start = NEXT_VALUE.lastIndex - 1;
    at = valueEnd(text, start);
    if (at < 0)
      throw badInput(
        `line ${lineAt(text, start)}: the JSON that starts here is cut off; fetch or export the file again`,
      );
    try {
      values.push(JSON.parse(text.slice(start, at)));
    } catch (error) {
      const { message } = error as Error;
      const offset = start + Number(/position (\d+)/.exec(message)?.[1] ?? 0);
      throw badInput(
        `line ${lineAt(text, offset)}: broken JSON (${message.replace(/\s+/g, " ").slice(0, 100)}); mend it, or pass --from text if this is prose`,
      );
    }
  }
  if (values.length === 0)
    throw badInput("the JSON is broken or cut off; mend it, or pass --from text if this is prose");
  return values;
}
