// The words around a gap in speech, as long as they took to say, under their classifiers' votes.

import type { Vote } from "../../src/explain/speech.js";
import { percent } from "../../src/explain/verdict.js";
import type { Moment } from "../protocol.js";
import { element } from "./dom.js";
import type { PlacedGap } from "./reasons.js";

const WORDS_ON_EACH_SIDE = 12;
const PIXELS_A_SECOND = 110;
/** In seconds: longer words and pauses are drawn no wider, and shorter pauses have no room for their length. */
const LONGEST_DRAWN = 2;
const LEAST_LABELLED_PAUSE = 0.3;
/** In pixels, for entropy weights of 0 and 1. */
const VOTE_WIDTH = { least: 3, most: 20 };

const LEARNER_NAMES: Readonly<Record<string, string>> = { maxent: "MaxEnt", boost: "boosting", svm: "SVM" };

const widthOf = (seconds: number): string => `${Math.min(LONGEST_DRAWN, Math.max(0, seconds)) * PIXELS_A_SECOND}px`;

function voteBar({ probability, weight }: Vote): HTMLElement {
  const bar = element("span", "vote");
  bar.style.height = `${100 * probability}%`;
  bar.style.width = `${VOTE_WIDTH.least + (VOTE_WIDTH.most - VOTE_WIDTH.least) * weight}px`;
  return bar;
}

function momentOf(gap: PlacedGap, isChosen: boolean, onChoose: (gap: PlacedGap) => void): HTMLElement[] {
  const { word, seconds, pause, votes } = gap.moment as Moment;
  const button = element(
    "button",
    "moment",
    element("span", "votes", ...votes.map(voteBar)),
    element("span", gap.cut ? "word cut" : "word", word),
  );
  button.style.minWidth = widthOf(seconds);
  button.ariaLabel = button.title = `After “${word}”. ${gap.verdict}. Show why`;
  button.ariaPressed = `${isChosen}`;
  button.onclick = () => onChoose(gap);
  const silence = element(
    "span",
    "pause",
    pause !== null && pause >= LEAST_LABELLED_PAUSE ? `${pause.toFixed(1)} s` : "",
  );
  silence.style.width = widthOf(pause ?? 0);
  return [button, silence];
}

export function timelineOf(
  gap: PlacedGap,
  gaps: readonly PlacedGap[],
  onChoose: (gap: PlacedGap) => void,
): HTMLElement[] {
  const at = gaps.indexOf(gap);
  const near = gaps.slice(Math.max(0, at - WORDS_ON_EACH_SIDE), at + WORDS_ON_EACH_SIDE + 1);
  const timeline = element("div", "timeline", ...near.flatMap((own) => momentOf(own, own === gap, onChoose)));
  timeline.dir = gap.row.direction;
  const keys = (gap.moment as Moment).votes.map(({ learner, probability }) =>
    element("span", "key", `${LEARNER_NAMES[learner] ?? learner} ${percent(probability)}`),
  );
  const note =
    "The bars are the classifiers' first votes for an end, and a surer vote is wider. Later stages, marks and " +
    "speakers can overrule them.";
  return [timeline, element("p", "keys", ...keys), element("p", "aside", note)];
}
