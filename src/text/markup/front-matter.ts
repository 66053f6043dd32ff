import type { Cursor } from "./cursor.js";
import { MAX_SPAN } from "./markdown-inline.js";

const PLAIN_KEY = /^[\w"'-]+ ?[:=]/;
const KEY_OR_TABLE = /^[\p{L}\p{M}\p{N}_"'.-]+(?: [\p{L}\p{M}\p{N}_"'.-]+){0,2} ?[:=]|^\[[\w.[\]-]+\]$/u;

/**
 * Whether a text's first line, `fence`, which ends at `end`, opens YAML or TOML and is no rule.
 * Undefined while that depends on text still to come.
 */
export function opensFrontMatter(cursor: Cursor, fence: string, end: number): boolean | undefined {
  const limit = end + MAX_SPAN;
  const lines = cursor.text
    .slice(end, limit)
    .split(/\r\n?|\n/)
    .slice(1)
    .map((line) => line.trimEnd());
  const isLong = cursor.text.length > limit;
  // The last line may be cut short.
  if (isLong || !cursor.final) lines.pop();

  const first = lines.find((line) => line !== "" && !line.startsWith("#"));
  if (lines[0] === "" || (first !== undefined && !KEY_OR_TABLE.test(first))) return false;
  if (lines.includes(fence)) return true;
  if (cursor.lacks(limit)) return undefined;
  // With no end in sight, only the plainest opening is trusted.
  return isLong && PLAIN_KEY.test(cursor.text.slice(end, limit).trimStart());
}
