import { type Cursor, NOT_FOUND, WAIT } from "./cursor.js";

// Text that only looks like the target of a link would be lost, so a target must have CommonMark's form.

const DESTINATION = String.raw`(?:<[^<>\r\n]*>|[^\s<]\S*)`;
const TITLE = String.raw`(?:"(?:[^"\\]|\\.)*"|'(?:[^'\\]|\\.)*'|\((?:[^()\\]|\\.)*\))`;
const LINE_END = String.raw`(?:\r\n|\r(?!\n)|\n)`;
const GAP = String.raw`[ \t\u00a0]*(?:${LINE_END}[ \t]*)?`;
/** Editors and site generators also take a file's name with spaces, a template's tag, and an image's size. */
const LOOSE_DESTINATION = String.raw`[^\r\n]*\.[a-z]{2,4}|\{[{%][^\r\n]*`;
const SIZE = String.raw`=\d*x\d*`;

const INLINE_TARGET = new RegExp(String.raw`^(?:${DESTINATION}(?:\s+(?:${TITLE}|${SIZE}))?|${LOOSE_DESTINATION})?$`);
const DEFINITION = new RegExp(String.raw`^${GAP}${DESTINATION}(?:(?=\s)${GAP}${TITLE})?[ \t]*(?=[\r\n]|$)`);
/** A definition that leads nowhere is how comments are written. */
const COMMENT = /^ # [^\r\n]*/;
const SECOND_WORD = /^[ \t]*[^\s<#]\S*[ \t]+[^\s"'(]/;
/** One line that no title follows, or else a line each for the label, the destination and the title. */
const OWN_LINES = new RegExp(
  String.raw`^(?:[ \t]*\S[^\r\n]*(?=${LINE_END}[ \t]*[^ \t"'(])|(?:[^\r\n]*${LINE_END}){2}[^\r\n]*(?=[\r\n]))`,
);
const MAX_DEFINITION = 2000;

/** For what stands in the round brackets after a link's text. */
export const isInlineTarget = (target: string): boolean => INLINE_TARGET.test(target.trim());

/** For the text after `[label]:`, where the definition of a link ends, NOT_FOUND if it is none, or WAIT. */
export function definitionEnd(cursor: Cursor, from: number): number {
  const text = cursor.text.slice(from, from + MAX_DEFINITION);
  if (SECOND_WORD.test(text)) return NOT_FOUND;
  const lines = OWN_LINES.exec(text)?.[0];
  if (lines === undefined && cursor.lacks(from + MAX_DEFINITION)) return WAIT;
  const definition = (COMMENT.exec(text) ?? DEFINITION.exec(lines ?? text))?.[0];
  return definition === undefined ? NOT_FOUND : from + definition.length;
}
