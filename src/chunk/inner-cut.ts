import { sigmoid } from "../learn/math.js";
import { classAt, trimmedEnd } from "../text/characters.js";
import { INVISIBLE } from "../text/kernel/classes.js";
import type { SegmentOptions } from "../text/options.js";
import { segmentObserved } from "../text/segment.js";
import { longestFit, type Measuring } from "./measuring.js";
import type { Span } from "./passage.js";

/** The model scores only gaps that could end a sentence. These stand in for it at marks and plain spaces. */
const CLAUSE_MARKS: readonly (readonly [RegExp, number])[] = [
  [/[;；؛]/, 0.15],
  [/[:：—–]/, 0.1],
  [/[,，、،]/, 0.05],
];

const SPACE_LIKELIHOOD = 0.005;
/** Characters past a gap that are read to weigh it. */
const LOOK_AHEAD = 40;

/** The likeliest gap after `start` and up to `reach`, if there is any. */
function likeliestGap(text: string, { start, end }: Span, reach: number, options: SegmentOptions): number | undefined {
  const { gaps } = segmentObserved(
    text.slice(start, Math.min(end, reach + LOOK_AHEAD)),
    { ...options, format: "text" },
    ({ offset, logOdds }) => [start + offset, sigmoid(logOdds)] as const,
  );
  const probabilities = new Map(gaps);
  let [best, cut]: [number, number | undefined] = [Number.NEGATIVE_INFINITY, undefined];
  for (let at = start + 1; at <= reach; at++) {
    const splitsSurrogates = (text.codePointAt(at - 1) as number) > 0xffff;
    if (splitsSurrogates || /\s/.test(text[at - 1])) continue;
    const mark = /\d/.test(text[at]) ? 0 : (CLAUSE_MARKS.find(([pattern]) => pattern.test(text[at - 1]))?.[1] ?? 0);
    const gap = Math.max(probabilities.get(at) ?? 0, mark, /\s/.test(text[at]) ? SPACE_LIKELIHOOD : 0);
    const insideCharacter = classAt(text, at) === INVISIBLE || text[at - 1] === "\u200d";
    // A cut in the first third of what fits would leave a stub, so it counts for much less.
    const lateness = Math.min(1, (3 * (at - start)) / (reach - start)) ** 3;
    const leavesBar = (at === start + 1 && text[start] === "|") || (end - at <= " |".length && text[end - 1] === "|");
    const merit = insideCharacter || leavesBar ? -1 : gap * lateness;
    if (merit >= best) [best, cut] = [merit, at];
  }
  return cut;
}

/** Where to end the first part of a sentence that is too long. Undefined if not even a character fits. */
export function* innerCut(
  text: string,
  span: Span,
  options: SegmentOptions,
  fitsUpTo: (end: number) => Measuring<boolean>,
): Measuring<number | undefined> {
  const { start, end } = span;
  let reach = start + (yield* longestFit(end - start, (n) => fitsUpTo(start + n)));
  if (reach === end) return end;
  // A tokeniser may count a shorter text as longer.
  while (reach > start) {
    const cut = likeliestGap(text, span, reach, options);
    if (cut === undefined || (yield* fitsUpTo(cut))) return cut;
    reach = trimmedEnd(text, start, cut - 1);
  }
  return undefined;
}
