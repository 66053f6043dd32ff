import { groupsOf } from "../../lists.js";
import type { SpeechSentence } from "../../speech/segment.js";
import { movedBy, type TimedWord, timedSentences } from "./timeline.js";

// Laying out cues takes many times the memory of their words, so days of speech are laid out about an hour at a time.

const PART_WORDS = 10_000;
/** A part ends at a silence of this many seconds. The longer it has overrun, the less will do. */
const SEAM_SECONDS = 2;

/** From a sentence's earliest time to its latest, wherever in it they are. It is empty if the sentence has no time. */
function spanOf({ words }: SpeechSentence): { start: number; end: number } {
  const times = words.flatMap(({ start, end }) => [start, end]).filter((time) => time != null);
  return {
    start: times.reduce((least, time) => Math.min(least, time), Number.POSITIVE_INFINITY),
    end: times.reduce((most, time) => Math.max(most, time), Number.NEGATIVE_INFINITY),
  };
}

/** One recording's sentences, in parts that do not overlap in time. Within a part, they keep their order. */
function* partsOf(sentences: readonly SpeechSentence[]): Generator<SpeechSentence[]> {
  const spans = sentences.map(spanOf);
  let latest = 0;
  // A sentence without times goes with the one before.
  const starts = spans.map(({ start, end }) => {
    if (start <= end) latest = start;
    return latest;
  });
  const inGivenOrder = (part: number[]): SpeechSentence[] => part.sort((a, b) => a - b).map((k) => sentences[k]);
  let [part, length, spokenUntil]: [number[], number, number] = [[], 0, 0];
  for (const k of [...starts.keys()].sort((a, b) => starts[a] - starts[b])) {
    const [{ words }, { end }] = [sentences[k], spans[k]];
    const leastSilence = SEAM_SECONDS * Math.max(0, 2 - length / PART_WORDS);
    const isInCue = words[0].caption !== undefined && words[0].caption.opens !== "cue";
    if (length >= PART_WORDS && starts[k] <= end && starts[k] - spokenUntil >= leastSilence && !isInCue) {
      yield inGivenOrder(part);
      [part, length] = [[], 0];
    }
    part.push(k);
    length += words.length;
    spokenUntil = Math.max(spokenUntil, end);
  }
  yield inGivenOrder(part);
}

/** What `timedSentences` gives, in parts and on one clock: recordings are laid end to end. */
export function* timedParts(sentences: readonly SpeechSentence[]): Generator<TimedWord[][]> {
  const filled = sentences.filter(({ words }) => words.length > 0);
  let latestEnd = 0;
  for (const recording of groupsOf(filled, ({ words }) => words[0].recording)) {
    const offset = latestEnd;
    for (const part of partsOf(recording)) {
      const timed = movedBy(offset, timedSentences(part));
      for (const words of timed) for (const { end } of words) latestEnd = Math.max(latestEnd, end);
      if (timed.length > 0) yield timed;
    }
  }
}
