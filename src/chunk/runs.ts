import { added, type Frame, type Run, type Span } from "./passage.js";

export const textOf = (runs: readonly Run[]): string => runs.map(({ text }) => text).join("");

export const sourceRun = (text: string, { start, end }: Span): Run => ({ text: text.slice(start, end), start, end });

/** Whether each of its characters stands for one of the source. */
export const isLiteral = ({ text, start, end }: Run): boolean => text.length === end - start;

/** A part of a run, by offsets into its text. */
export function partOf<Own extends Run>(run: Own, from: number, to = run.text.length): Own {
  const text = run.text.slice(from, to);
  return isLiteral(run) ? { ...run, text, start: run.start + from, end: run.start + to } : { ...run, text };
}

/** A run with each match of a global pattern replaced. The rest keeps its offsets. */
export function replaceIn(run: Run, pattern: RegExp, replacement: (found: string) => string): Run[] {
  if (!isLiteral(run)) return [{ ...run, text: run.text.replace(pattern, replacement) }];
  const runs: Run[] = [];
  let from = 0;
  for (const { 0: found, index } of run.text.matchAll(pattern)) {
    runs.push(partOf(run, from, index), { ...partOf(run, index, index + found.length), text: replacement(found) });
    from = index + found.length;
  }
  runs.push(partOf(run, from));
  return runs.filter(({ text }) => text !== "");
}

/** Without white space at either end. With `keepsIndent`, the first line that has text stays whole. */
export function trimmed(runs: readonly Run[], keepsIndent = false): Run[] {
  const all = textOf(runs);
  const first = all.length - all.trimStart().length;
  const [from, to] = [keepsIndent ? all.lastIndexOf("\n", first) + 1 : first, all.trimEnd().length];
  let offset = 0;
  return runs.flatMap((run) => {
    const [start, end] = [Math.max(0, from - offset), Math.min(run.text.length, to - offset)];
    offset += run.text.length;
    return start < end ? partOf(run, start, end) : [];
  });
}

/** A row of a table without the padding that lines up its columns. */
export const squeezedRow = (row: Run): Run[] => replaceIn(row, /[ \t]{2,}/g, () => " ");

/** The line under a header, with three marks for each column. */
export const squeezedRule = ({ text, start, end }: Run): Run => ({
  text: text.replace(/([-=]{3})[-=]+/g, "$1").replace(/[ \t]{2,}/g, " "),
  start,
  end,
});

/** A fence that no line of `code` can close. `info` is what follows the opening marks, such as a language. */
export function fenceAround(code: readonly Run[], marks = "```", info = ""): Frame {
  let fence = marks;
  for (const [inner] of textOf(code).matchAll(marks[0] === "~" ? /~{3,}/g : /`{3,}/g))
    if (inner.length >= fence.length) fence = inner + marks[0];
  const infos = new Set([info, /^\s*[\w+#-]*/.exec(info)?.[0] ?? "", ""]);
  return { openings: Array.from(infos, (own) => `${fence}${own}\n`), closing: `\n${fence}` };
}

/** Runs with a text before them. */
export const after = (text: string, runs: readonly Run[]): Run[] => [added(text, runs[0].start), ...runs];
