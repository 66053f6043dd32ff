import { endsInTerminal } from "../../../language/marks.js";
import { MID_PHRASE, STRAINED } from "../../../language/phrasing.js";
import { runsOf } from "../../../lists.js";
import { inTimeOrder } from "../timeline.js";
import { Cutter } from "./cut.js";
import type { Rules } from "./rules.js";
import { endOf, overlapsOf, startOf, type Token } from "./token.js";

// One screen shows one cue at a time, so the sentences of people who talk at once take turns, a line at a time.

/** In milliseconds: the longest that such a line lasts, and the longest pause between two sentences in one. */
const LONGEST_LINE = 3500;
const LONGEST_PAUSE = 500;

/** The sentences, given in order of time, during which someone else speaks. */
function contested(sentences: readonly Token[][]): Set<Token[]> {
  const overlaps = [...overlapsOf(sentences, (sentence) => sentence)];
  return new Set(overlaps.filter(([[earlier], [later]]) => earlier.voice !== later.voice).flat());
}

/** A sentence without a final mark was only cut off by another speaker's word, and the next one goes on with it. */
function resumed(sentence: readonly Token[]): readonly Token[] {
  const last = sentence[sentence.length - 1];
  return endsInTerminal(last.text)
    ? sentence
    : sentence.with(-1, { ...last, endsSentence: false, breakCost: MID_PHRASE });
}

/** All the tokens in the order in which to show them. `roomFor` tells how much of a line a speaker's name takes. */
export function interleaved(sentences: readonly Token[][], rules: Rules, roomFor: (token: Token) => number): Token[] {
  const crossed = contested(sentences);
  if (crossed.size === 0) return sentences.flat();
  // Each speaker's contested sentences gather at the first of them, since fragments may make one line.
  const latest = new Map<string, Token[][]>();
  const stretches: Token[][][] = [];
  for (const sentence of sentences) {
    const own = latest.get(sentence[0].voice);
    const last = own?.at(-1);
    const goesOn =
      last && crossed.has(last) && crossed.has(sentence) && startOf(sentence) - endOf(last) <= LONGEST_PAUSE;
    const stretch = own && goesOn ? own : [];
    if (stretch !== own) stretches.push(stretch);
    stretch.push(sentence);
    latest.set(sentence[0].voice, stretch);
  }
  const pieces = stretches.flatMap((stretch) => {
    const tokens = stretch.flatMap((sentence, k) => (k + 1 < stretch.length ? resumed(sentence) : sentence));
    if (!crossed.has(stretch[0])) return [tokens];
    const maxChars = rules.maxChars - rules.dash.length - roomFor(tokens[0]);
    const oneLine = { ...rules, maxChars, maxLines: 1, maxDuration: Math.min(rules.maxDuration, LONGEST_LINE) };
    const lines = new Cutter(tokens, oneLine, Number.POSITIVE_INFINITY).cut().flat();
    // Words that belong together are not parted for the sake of another speaker's line.
    return runsOf(lines, (line) => line[line.length - 1].breakCost >= STRAINED).map((run) => run.flat());
  });
  return inTimeOrder(pieces, ({ voice }) => voice).flat();
}
