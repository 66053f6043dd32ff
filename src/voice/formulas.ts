import type { Ahead, FarEnd } from "./reach.js";

/** What the text at a backslash or a dollar sign turns out to be. */
export type FormulaStart =
  | "wait"
  | "text"
  /** A whole formula, with its body. */
  | { readonly length: number; readonly body: string; readonly isDisplay: boolean }
  /** The opening of one that goes on out of reach. */
  | { readonly length: number; readonly far: FarEnd; readonly isDisplay: boolean };

const TEX = /\\[A-Za-z]|[\^_]|\{.*\}/;
const OPERATOR = /[=+<>]/;
/** A price is followed by words, and a formula that starts with a digit has none before its first command. */
const PRICE = /^\$[\d\s][^\\$]*?\p{L}{4}/u;
const CLOSERS: Readonly<Record<string, string>> = { "\\(": "\\)", "\\[": "\\]", $$: "$$" };
const ENVIRONMENT = /^\\begin\{([A-Za-z]+\*?)\}/;
/** A command and its arguments, which may hold one more pair of braces. */
const COMMAND = /^\\[A-Za-z]+(?:\{(?:[^{}]|\{(?:[^{}]|\{[^{}]*\})*\})*\})+/;

function betweenMarks({ text, isOpen, endsLine }: Ahead, opener: string, startsLine: boolean): FormulaStart {
  const closer = CLOSERS[opener];
  const close = text.indexOf(closer, opener.length);
  const isDisplay = opener !== "\\(" && startsLine;
  const body = text.slice(opener.length, close < 0 ? undefined : close);
  if (close >= 0) {
    // Brackets may be only escaped, and dollar signs may rate a restaurant.
    const isFormula =
      opener === "\\(" ||
      TEX.test(body) ||
      OPERATOR.test(body) ||
      (opener === "$$" ? !/\p{L}{2,} | \p{L}{2}|^[$,]/u.test(body) : body[0] === " ");
    return isFormula ? { length: close + closer.length, body, isDisplay } : "text";
  }
  if (isOpen) return "wait";
  const opensBlock = endsLine && body.trim() === "" && (startsLine || opener !== "$$");
  if (!opensBlock && !TEX.test(body) && !(isDisplay && OPERATOR.test(body))) return "text";
  return {
    length: opener.length,
    far: { closer, endsWith: opener === "\\(" && !opensBlock ? "line" : "paragraph" },
    isDisplay,
  };
}

function betweenDollars({ text, isOpen, endsLine }: Ahead): FormulaStart {
  if (PRICE.test(text)) return "text";
  const close = text.indexOf("$", 1);
  if (isOpen && (close < 0 || close === text.length - 1)) return "wait";
  if (close < 0)
    return !endsLine && /^\$[^\d\s].*\\[A-Za-z]+[{_^]/.test(text)
      ? { length: 1, far: { closer: "$", endsWith: "line" }, isDisplay: false }
      : "text";
  const body = text.slice(1, close);
  if (/\w/.test(text[close + 1] ?? "") || body.endsWith("\\")) return "text";
  const isPadded = body.trim() !== body;
  const isFormula =
    /\\[A-Za-z]|\^/.test(body) ||
    (isPadded ? /^ [A-Za-z(].* $/.test(body) && !/\p{L}{4}/u.test(body) : /[\w)}|']$/.test(body));
  return isFormula ? { length: close + 1, body, isDisplay: false } : "text";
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
  return command ? { length: command.length, body: command, isDisplay: false } : "text";
}

/** `ahead` starts with a backslash or a dollar sign. */
export function formulaAt(ahead: Ahead, startsLine: boolean): FormulaStart {
  const opener = ahead.text.slice(0, 2);
  if (opener.length < 2) return ahead.isOpen ? "wait" : "text";
  if (opener in CLOSERS) return betweenMarks(ahead, opener, startsLine);
  return opener[0] === "$" ? betweenDollars(ahead) : bare(ahead, startsLine);
}

const LONE_TERM = /^\s*(?:\\boxed\{\s*)?(-?\d+(?:[.,]\d+)*|[A-Za-z])(?:\s*\})?\s*$/;

/** A formula that is one letter or one number is said, as its sentence makes no sense without it. */
export const loneTermOf = (body: string): string | undefined => LONE_TERM.exec(body)?.[1];
