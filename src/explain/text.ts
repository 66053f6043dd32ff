import { sigmoid } from "../learn/math.js";
import type { Contribution } from "../text/cascade.js";
import type { SegmentOptions } from "../text/options.js";
import { segmentObserved } from "../text/segment.js";
import type { BlockKind, Sentence } from "../text/sentence.js";
import type { Observation, Veto } from "../text/splitter.js";
import { reasonsFor } from "./text-reasons.js";
import { againstThreshold, heaviestFirst, LEAST_SHOWN, percent, type Reason, verdictOf } from "./verdict.js";

/** Why a sentence does or does not end at one gap. */
export interface Decision {
  /** Where the text before the gap ends, in UTF-16 units. */
  readonly offset: number;
  /** That a sentence ends here, as the model sees it; 1 where the layout forces a cut. */
  readonly probability: number;
  readonly cut: boolean;
  /** What decided: the model's probability, something that forbids a likely cut, or layout that forces one. */
  readonly cause: "model" | Veto | "layout";
  /** The same in plain English, as in "Not cut: 1% is under the threshold of 50%". */
  readonly verdict: string;
  /** The heaviest first. A cut that the layout forces has none. */
  readonly reasons: readonly Reason[];
  /** The five feature templates that weighed most, for those who work on a model. */
  readonly contributions: readonly Contribution[];
}

export interface Explanation {
  /** What `segment` returns. */
  readonly sentences: Sentence[];
  /** One for each gap that the model scored, and for each cut that the layout forced, in order. */
  readonly decisions: Decision[];
}

const SHOWN_CONTRIBUTIONS = 5;

const VETOES: Readonly<Record<Veto, string>> = {
  link: "a link is kept whole",
  code: "code is kept whole",
  quotation: "quotations are to be kept whole",
  markup: "markup is kept whole",
};

function decisionAt(observation: Observation): Decision {
  const { offset, cut, threshold, logOdds, contributions } = observation;
  const probability = sigmoid(logOdds);
  const veto = probability >= threshold ? observation.veto : undefined;
  const because = veto
    ? `${VETOES[veto]}, though the model gives ${percent(probability)}`
    : againstThreshold(probability, threshold, cut);
  return {
    ...{ offset, probability, cut, cause: veto ?? "model", verdict: verdictOf(cut, because) },
    reasons: reasonsFor(observation),
    contributions: heaviestFirst(contributions).slice(0, SHOWN_CONTRIBUTIONS),
  };
}

const BLOCK_NAMES: Readonly<Record<BlockKind, string>> = {
  paragraph: "a paragraph",
  heading: "a heading",
  listItem: "a list item",
  quote: "a quoted block",
  tableCell: "a table's cell or row",
  code: "a block of code",
  other: "a block",
};

const BLANK_LINE = /(?:\r\n|\r(?!\n)|[\n\f\v\u2028])[^\S\r\n]*[\r\n\f\v\u2028]|\u2029/;

/** `between` is the text from the sentence's end to the next one's start. */
function forcedCut({ end, block }: Sentence, between: string, splitLines?: boolean): Decision {
  const isBlank = BLANK_LINE.test(between);
  const because =
    splitLines && !isBlank && /[\r\n]/.test(between)
      ? "every line break is to end a sentence"
      : isBlank && (block ?? "paragraph") === "paragraph" && between.trim() === ""
        ? "a blank line follows"
        : `${BLOCK_NAMES[block ?? "paragraph"]} ends here`;
  const verdict = verdictOf(true, because);
  return { offset: end, probability: 1, cut: true, cause: "layout", verdict, reasons: [], contributions: [] };
}

/** `explain` for the sentences that end after the offset `from` and up to `to`. The whole text is still their context. */
export function explainBetween(text: string, options: SegmentOptions, from: number, to: number): Explanation {
  const isWanted = (offset: number): boolean => offset > from && offset <= to;
  const { sentences, gaps } = segmentObserved(text, options, decisionAt, isWanted);
  const decisions: Decision[] = [];
  let next = 0;
  sentences.forEach((sentence, k) => {
    if (!isWanted(sentence.end)) return;
    const first = decisions.length;
    while (gaps[next]?.offset <= sentence.end) decisions.push(gaps[next++]);
    if (k === sentences.length - 1 || (decisions.length > first && decisions.at(-1)?.cut)) return;
    if (decisions.at(-1)?.offset === sentence.end) decisions.pop();
    decisions.push(forcedCut(sentence, text.slice(sentence.end, sentences[k + 1].start), options.splitLines));
  });
  return { sentences: sentences.filter(({ end }) => isWanted(end)), decisions };
}

/** Finds the sentences of a text, and tells why it did or did not cut at each gap. */
export const explain = (text: string, options: SegmentOptions = {}): Explanation =>
  explainBetween(text, options, 0, Number.POSITIVE_INFINITY);

/** An explanation's decisions, in one list for each sentence. */
export function decisionsBySentence({ sentences, decisions }: Explanation): Decision[][] {
  let next = 0;
  return sentences.map(({ end }) => {
    const first = next;
    while (decisions[next]?.offset <= end) next++;
    return decisions.slice(first, next);
  });
}

/** Most gaps have no mark and no chance, and would hide the others from a reader. */
export const isWorthShowing = ({ offset, probability, cut }: Decision, text: string): boolean =>
  cut || probability >= LEAST_SHOWN || !/[\p{L}\p{M}\p{N},]/u.test(text[offset - 1]);
