import { type Cursor, NOT_FOUND, WAIT } from "./cursor.js";

/** With a capital and lower case, the name is that of a component in MDX. */
const START = /^<(script|style|SCRIPT|STYLE)(?![\w-])/;
const START_LENGTH = "<script>".length;
const TAG_END = />/g;
const END_TAGS: Readonly<Record<string, RegExp>> = { script: /<\/script/gi, style: /<\/style/gi };
/** One that does not end within this many characters is taken for a mention of the tag, and what follows is text. */
const MAX_RAW_ELEMENT = 20_000;

/** Where a script or style element in Markdown ends, NOT_FOUND if none starts at `at`, or WAIT. */
export function rawElementEnd(cursor: Cursor, at: number): number {
  if (cursor.lacks(at + START_LENGTH)) return WAIT;
  const name = START.exec(cursor.text.slice(at, at + START_LENGTH))?.[1].toLowerCase();
  if (!name) return NOT_FOUND;
  const find = (pattern: RegExp, from: number): number =>
    cursor.settle(cursor.next(pattern, from), at + MAX_RAW_ELEMENT);
  const startTagEnd = find(TAG_END, at);
  if (startTagEnd < 0) return startTagEnd;
  if (cursor.text[startTagEnd - 1] === "/") return startTagEnd + 1;
  const endTag = find(END_TAGS[name], startTagEnd);
  const close = endTag < 0 ? endTag : find(TAG_END, endTag);
  return close < 0 ? close : close + 1;
}
