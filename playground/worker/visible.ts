// A sentence of HTML is shown as it is copied, without its tags, so its gaps move.

import { segment } from "../../src/text/segment.js";
import type { Row } from "../protocol.js";

const visibleCount = (html: string): number =>
  segment(html, { format: "html" }).reduce((sum, { plain = "" }) => sum + plain.replace(/\s/g, "").length, 0);

/** A gap keeps its place among the characters that are not white space, which is all that the two texts agree on. */
export function asVisible({ text, gaps = [] }: Row, plain: string): Row {
  const ends = [0, ...Array.from(plain.matchAll(/\S/g), ({ index }) => index + 1)];
  let [from, seen] = [0, 0];
  const moved = gaps.map((gap) => {
    seen += visibleCount(text.slice(from, gap.offset));
    from = gap.offset;
    return { ...gap, offset: ends[seen] ?? plain.length };
  });
  return { text: plain, gaps: moved };
}
