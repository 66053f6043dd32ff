// Lines that site generators add to Markdown: those of admonitions, and the statements of MDX.
import { type Cursor, NOT_FOUND, WAIT } from "./cursor.js";
import { LINE_END } from "./markdown-lines.js";

const OPENINGS = [":::", "!!!", "???", "=== ", "===+", "===!", "import ", "export "];
const INITIALS = new Set(OPENINGS.map((opening) => opening[0]));
/** No more of a line is read. */
export const MAX_DIRECTIVE = 400;

/** Where the line at `at` ends if it may be a directive, NOT_FOUND if it cannot be one, or WAIT. */
export function directiveEnd(cursor: Cursor, at: number): number {
  const { text } = cursor;
  if (!INITIALS.has(text[at])) return NOT_FOUND;
  if (!OPENINGS.some((opening) => opening.startsWith(text.slice(at, at + opening.length)))) return NOT_FOUND;
  const lineEnd = Math.min(cursor.next(LINE_END, at), at + MAX_DIRECTIVE);
  return cursor.lacks(lineEnd) ? WAIT : lineEnd;
}

/** The line that opens or closes a note, a warning or a tab. */
export interface Admonition {
  /** Empty for a closing line. */
  readonly kind: string;
  readonly title: string;
  readonly indentsBody: boolean;
}

/** As MkDocs writes them. */
const INDENTING = /^(?:(?:!!!|\?\?\?\+?) ?([\w-]+)(?: inline(?: end)?)?|===[+!]?(?= "))(?: +"(.*)")?$/;
/** A title without quotes is trusted only after a usual kind, as "!!! that was close" is prose. */
const UNQUOTED = /^!!! ?(note|tip|info|hint|important|warning|caution|danger|example) +(.+)$/i;
/** As Docusaurus, VitePress, Pandoc and MyST write them. */
const FENCED = /^:{3,} *(?:\{\.?([\w-]+)[^{}]*\}|([\w-]+))?(?:\[(.*)\](?:\{[^{}]*\})?|\{[^{}]*\}| +(.*))?$/;

export function admonitionOf(line: string): Admonition | undefined {
  const trimmed = line.trimEnd();
  const indenting = INDENTING.exec(trimmed) ?? UNQUOTED.exec(trimmed);
  if (indenting) return { kind: indenting[1] ?? "tab", title: indenting[2] ?? "", indentsBody: true };
  const fenced = FENCED.exec(trimmed);
  if (!fenced) return undefined;
  return { kind: fenced[1] ?? fenced[2] ?? "", title: fenced[3] ?? fenced[4] ?? "", indentsBody: false };
}

const IMPORT =
  /^import +(?:(?:[\w$*{][\w$*{}, ]* from *)?(["'])[^"']+\1(?: with \{.*\})?;?|(?:type )?(?:[\w$]+, *)?\{[\w$, ]*)$/;
const EXPORT =
  /^export +(?:(?:const|let|var) +[\w$]+ *[=:]|(?:default )?(?:async )?function\b[ \w$]*\(|default +(?:[({]|[\w$]+;?$)|\{|\* from )/;

/** Whether a line starts one of the JavaScript statements that MDX allows. */
export const startsStatement = (line: string): boolean => IMPORT.test(line.trimEnd()) || EXPORT.test(line);

/** Whether a statement goes on after its first line. */
export const leavesStatementOpen = (line: string): boolean => /[{([,=>]\s*$/.test(line);

/** What a line that is not blank does to an open statement, by its first character. */
export function roleInStatement(first: string): "closes" | "continues" | "liesOutside" {
  if (/[)\]}]/.test(first)) return "closes";
  return first === " " || first === "\t" ? "continues" : "liesOutside";
}
