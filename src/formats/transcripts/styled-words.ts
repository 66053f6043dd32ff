import { runsOf } from "../../lists.js";
import type { Caption, Style, StyledRange } from "../../speech/caption.js";
import { styleKey } from "../looks.js";
import type { Span } from "./cue.js";
import type { Entry } from "./entries.js";

export function addToCaption(word: Entry, more: Caption): void {
  word.caption = { ...word.caption, ...more };
}

/** Only the fields that are set. */
export const tidyStyle = ({ italic, bold, underline, color, ruby }: Style): Style => ({
  ...(italic && { italic }),
  ...(bold && { bold }),
  ...(underline && { underline }),
  ...(color && { color }),
  ...(ruby && { ruby }),
});

/** Gives the words of a line the styles of the spans that they were cut from. `kept` may take something from a style. */
export function addStyles(words: readonly Entry[], line: readonly Span[], kept: (style: Style) => Style): void {
  const spans = line.map(({ word, style = {} }) => ({ text: word.replace(/\s/g, ""), style: tidyStyle(kept(style)) }));
  if (spans.every(({ style }) => styleKey(style) === "")) return;
  const styles = spans.flatMap(({ text, style }) => new Array<Style>(text.length).fill(style)).values();
  for (const word of words) {
    const letters = [...word.word.matchAll(/\S/g)].map(({ index }) => ({ index, style: styles.next().value }));
    const ranges = runsOf(letters, (a, b) => styleKey(a.style) === styleKey(b.style))
      .filter(([{ style }]) => styleKey(style) !== "")
      .map((run): StyledRange => {
        const [from, to] = [run[0].index, run[run.length - 1].index + 1];
        return { ...run[0].style, ...(from > 0 && { from }), ...(to < word.word.length && { to }) };
      });
    if (ranges.length > 0) addToCaption(word, { styles: ranges });
  }
}
