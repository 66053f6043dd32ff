// What the start of a line means in Markdown.

/** The characters at the start of a line that could be block syntax. With one more, they settle what the line is. */
export const HEAD = /[\ufeff \t>#*+\-_=|:`~$\d.)\\[\]^]{0,2000}/y;
export const CONTAINERS = /^(?:[\ufeff \t]*(?:>|(?:[-*+]|\d{1,9}[.)])(?=[ \t])))*[\ufeff \t]*/;
export const HEADING = /^#{1,6}[ \t]+/;
export const FENCE = /^(?:`{3,}|~{3,})/;
export const RULE = /^[\ufeff \t>]*([-*_])(?:[ \t]*\1){2,}[ \t]*$/;
export const LINE_END = /[\r\n]/g;
export const REST_OF_LINE = /[^\r\n]*/y;

export const isDelimiterRow = (line: string): boolean =>
  /^[ \t>|:-]+$/.test(line) && line.includes("|") && line.includes("-");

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
