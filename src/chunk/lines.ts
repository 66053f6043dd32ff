import { skipWhite, trimmedEnd } from "../text/characters.js";
import { type Piece, Seam, type Span } from "./passage.js";

export interface Line extends Span {
  readonly text: string;
}

/** The lines of a span, the empty ones too, without their line ends. */
export function* linesOf(text: string, { start, end }: Span): Generator<Line> {
  for (const { 1: line, index } of text.slice(start, end).matchAll(/(?!$)([^\r\n]*)(?:\r\n?|\n)?/g))
    yield { text: line, start: start + index, end: start + index + line.length };
}

/** A span without white space at either end. */
export function trimmedSpan(text: string, span: Span): Span {
  const start = skipWhite(text, span.start, span.end);
  return { start, end: trimmedEnd(text, start, span.end) };
}

const FENCE_LINE = /^[\s>]*(?:```|~~~|\$\$\s*$|\\[[\]]\s*$)/;

/** Code is best cut at a blank line before a line that is not indented, and else at any line's end. */
export function codeLines(text: string, span: Span): Piece[] {
  const pieces: Piece[] = [];
  let [afterBlank, afterFence] = [false, false];
  for (const line of linesOf(text, span)) {
    const { start, end } = trimmedSpan(text, line);
    if (start < end) {
      const isFence = FENCE_LINE.test(line.text);
      const afterBlankSeam = start === line.start ? Seam.codeTopLevel : Seam.codeParagraph;
      pieces.push({
        start,
        end,
        seam: isFence || afterFence ? Seam.inSentence : afterBlank ? afterBlankSeam : Seam.codeLine,
      });
      afterFence = isFence;
    }
    afterBlank = start === end;
  }
  return pieces;
}
