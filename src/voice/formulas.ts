import { MATH_FENCES } from "../text/markup/markdown-lines.js";
import type { Ahead, FarEnd } from "./reach.js";

/** What the text at a backslash or a dollar sign turns out to be. */
export type FormulaStart =
  | "wait"
  | "text"
  /** A formula, or with `far` the opening of one that goes on out of reach. */
  | { readonly length: number; readonly far?: FarEnd; readonly isDisplay: boolean };

const TEX = /\\[A-Za-z]|\^|_[{\d]/;
const OPERATOR = /[=+<>]/;
/** A word with a space after it, unless it names a function. */
const PROSE = /(?:^|[\s(])(?!sin|cos|tan|log|ln |exp|mod|m(?:ax|in) )\p{L}{2,}[,.]? (?![-+=<>*/])/u;
/** A price is followed by words, and a formula that starts with a digit has none before its first command. */
const PRICE = /^\$[\d\s][^\\$]*?\p{L}{4}/u;
const CLOSERS: Readonly<Record<string, string>> = { "\\(": "\\)", ...MATH_FENCES };
const ENVIRONMENT = /^\\begin\{([A-Za-z]+\*?)\}/;
/** A command and its arguments, which may hold one more pair of braces. */
const COMMAND = /^\\[A-Za-z]+(?:\{(?:[^{}]|\{(?:[^{}]|\{[^{}]*\})*\})*\})+/;

const looksLikeMaths = (body: string): boolean => TEX.test(body) || (OPERATOR.test(body) && !PROSE.test(body));

function betweenMarks({ text, isOpen, endsLine }: Ahead, opener: string, startsLine: boolean): FormulaStart {
  const closer = CLOSERS[opener];
  const close = text.indexOf(closer, opener.length);
  const isDisplay = opener !== "\\(" && startsLine;
  const body = text.slice(opener.length, close < 0 ? undefined : close);
  if (close >= 0) {
    // Brackets may be only escaped, and dollar signs may rate a restaurant.
    const isPlain =
      opener === "$$" ? !PROSE.test(body) && /^[^$,)].*\w|^\w/.test(body) : body[0] === " " || OPERATOR.test(body);
    const fillsLine = isDisplay && OPERATOR.test(body);
    return opener === "\\(" || TEX.test(body) || isPlain || fillsLine
      ? { length: close + closer.length, isDisplay }
      : "text";
  }
  if (isOpen) return "wait";
  const opensBlock = endsLine && body.trim() === "" && (startsLine || opener !== "$$");
  if (!opensBlock && !looksLikeMaths(body)) return "text";
  const endsWith = opener === "\\(" && !opensBlock ? "line" : "paragraph";
  return { length: opener.length, far: { closer, endsWith }, isDisplay };
}

function betweenDollars({ text, isOpen, endsLine }: Ahead): FormulaStart {
  if (PRICE.test(text)) return "text";
  const [whole, body] = /^\$((?:\\.|[^\\$])*)\$/.exec(text) ?? [];
  if (isOpen && (whole === undefined || whole.length === text.length)) return "wait";
  if (whole === undefined)
    return !endsLine && looksLikeMaths(text) && !PROSE.test(text.split("\\")[0])
      ? { length: 1, far: { closer: "$", endsWith: "line" }, isDisplay: false }
      : "text";
  if (/\w/.test(text[whole.length] ?? "")) return "text";
  const [isPaddedLeft, isPaddedRight] = [body.startsWith(" "), body.endsWith(" ")];
  const isPlain = isPaddedLeft
    ? isPaddedRight && /[A-Za-z=]/.test(body) && !PROSE.test(body)
    : !isPaddedRight && !/^[,.)]/.test(body) && !(/^\d/.test(body) && PROSE.test(body));
  return isPlain || /\\[A-Za-z]|\^/.test(body) ? { length: whole.length, isDisplay: false } : "text";
}

/** TeX that a reply has not put between any marks. */
function bare({ text, isOpen }: Ahead, startsLine: boolean): FormulaStart {
  const environment = ENVIRONMENT.exec(text);
  if (environment)
    return {
      length: environment[0].length,
      far: { closer: `\\end{${environment[1].toLowerCase()}}`, endsWith: "paragraph" },
      isDisplay: startsLine,
    };
  const command = COMMAND.exec(text)?.[0];
  const rest = text.slice(command?.length ?? 0);
  if (isOpen && (command ? /^(?:\{|$)/.test(rest) : /^\\[A-Za-z]*(?:\{|$)/.test(text))) return "wait";
  return command ? { length: command.length, isDisplay: false } : "text";
}

/** `ahead` starts with a backslash or a dollar sign, and `before` is the end of its line so far. */
export function formulaAt(ahead: Ahead, before: string): FormulaStart {
  const opener = ahead.text.slice(0, 2);
  const startsLine = before === "";
  if (opener.length < 2) return ahead.isOpen ? "wait" : "text";
  // As in "US$" and "5 $".
  if (opener[0] === "$" && (/\w$/.test(before) || (/\d\s$/.test(before) && /[\s,.]/.test(opener[1])))) return "text";
  if (opener in CLOSERS) return betweenMarks(ahead, opener, startsLine);
  return opener[0] === "$" ? betweenDollars(ahead) : bare(ahead, startsLine);
}

const MAX_TERM = 200;
const MARKS = /^(?:\\[([]|\$\$?)|(?:\\[)\]]|(?<!\\)\$\$?)$/g;
const WORDS = /^\\(?:text(?:bf|it|rm)?|emph|underline)\{([^\\{}$^_]*)\}$/;
const WRAPPED = /^\\(?:boxed|mathbf|mathrm)\{(.*)\}$/s;
const NUMBER_OR_LETTER = /^(?:-?\$?\d+(?:[.,]\d+)*%?|[A-Za-z])$/;

/** What to say of a formula that is only a letter, a number or words. Its sentence makes no sense without it. */
export function plainTermOf(source: string): string | undefined {
  if (source.length > MAX_TERM) return undefined;
  const body = source.replace(MARKS, "").trim();
  const inner = WRAPPED.exec(body)?.[1].trim() ?? body;
  const term = inner.replace(/\\([$%])|\{(,)\}/g, "$1$2");
  return NUMBER_OR_LETTER.test(term) ? term : WORDS.exec(inner)?.[1];
}
