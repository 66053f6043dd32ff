import { type Cursor, NOT_FOUND, WAIT } from "./cursor.js";

// Text that only looks like the target of a link would be lost, so a target must have CommonMark's form.

const DESTINATION = String.raw`(?:<[^<>\r\n]*>|[^\s<]\S*)`;
const TITLE = String.raw`(?:"(?:[^"\\]|\\.)*"|'(?:[^'\\]|\\.)*'|\((?:[^()\\]|\\.)*\))`;
const GAP = String.raw`[ \t]*(?:(?:\r\n?|\n)[ \t]*)?`;

const INLINE_TARGET = new RegExp(String.raw`^(?:${DESTINATION}(?:\s+(?:${TITLE}|=\d*x\d*))?)?$`);
const DEFINITION = new RegExp(String.raw`^${GAP}${DESTINATION}(?:(?=\s)${GAP}${TITLE})?[ \t]*(?=[\r\n]|$)`);
const SECOND_WORD = /^[ \t]*[^\s<]\S*[ \t]+[^\s"'(]/;
/** A definition has at most a line each for its label, its destination and its title. */
const THREE_LINES = /^(?:[^\r\n]*(?:\r\n|\r(?!\n)|\n)){2}[^\r\n]*(?=[\r\n])/;
const MAX_DEFINITION = 2000;

/** For what stands in the round brackets after a link's text. Some editors add an image's size. */
export const isInlineTarget = (target: string): boolean => INLINE_TARGET.test(target.trim());

/** For the text after `[label]:`, where the definition of a link ends, NOT_FOUND if it is none, or WAIT. */
export function definitionEnd(cursor: Cursor, from: number): number {
  const text = cursor.text.slice(from, from + MAX_DEFINITION);
  if (SECOND_WORD.test(text)) return NOT_FOUND;
  const lines = THREE_LINES.exec(text)?.[0];
  if (lines === undefined && cursor.lacks(from + MAX_DEFINITION)) return WAIT;
  const definition = DEFINITION.exec(lines ?? text)?.[0];
  return definition === undefined ? NOT_FOUND : from + definition.length;
}
