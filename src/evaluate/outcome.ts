import type { CorpusDocument } from "../formats/corpora/document.js";
import { goldEnds } from "../formats/corpora/document.js";
import { endsInComma, endsInQuestion } from "../language/marks.js";
import { sigmoid } from "../learn/math.js";
import type { Recording } from "../speech/labels.js";
import { type SpeechOptions, segmentSpeech, type WrittenWord, writtenWords } from "../speech/segment.js";
import type { SegmentOptions } from "../text/options.js";
import { segmentObserved } from "../text/segment.js";
import type { Counts } from "./metrics.js";

/** One place where a sentence ends, might have, or was said to. */
export interface Point {
  readonly position: number;
  readonly probability: number;
  readonly found: boolean;
  readonly gold: boolean;
}

export type Restored = "comma" | "question mark" | "capital";

/** What a model made of one labelled document. Its end is not a decision. */
export interface Outcome {
  readonly id: string;
  readonly points: readonly Point[];
  /** Gaps between words, and positions that a block of the bootstrap spans. */
  readonly gaps: number;
  readonly blockLength: number;
  readonly length: number;
  context(position: number): string;
  readonly restored?: Partial<Record<Restored, Counts>>;
}

export function countPoints(points: readonly Pick<Point, "found" | "gold">[]): Counts {
  const count = (found: boolean, gold: boolean): number =>
    points.filter((point) => point.found === found && point.gold === gold).length;
  return { hits: count(true, true), inserted: count(true, false), missed: count(false, true) };
}

export function textOutcome(
  { id = "", sentences = [], language, format }: CorpusDocument,
  options: SegmentOptions,
): Outcome {
  const text = sentences.join("");
  const gold = goldEnds(sentences);
  const result = segmentObserved(
    text,
    { language, format, ...options },
    ({ offset, logOdds }) => [offset, sigmoid(logOdds)] as const,
  );
  const found = new Set(result.sentences.slice(0, -1).map(({ end }) => end));
  const probabilities = new Map(result.gaps);
  const positions = [...new Set([...probabilities.keys(), ...gold, ...found])].sort((a, b) => a - b);
  return {
    id,
    points: positions.map((position) => ({
      position,
      probability: probabilities.get(position) ?? Number(found.has(position)),
      found: found.has(position),
      gold: gold.has(position),
    })),
    gaps: Math.max(positions.length, text.split(/\s+/).length - 1),
    blockLength: 3000,
    length: text.length,
    context: (position) => `${text.slice(Math.max(0, position - 45), position)}|${text.slice(position, position + 45)}`,
  };
}

export function speechOutcome(id: string, { words, audio }: Recording, options: SpeechOptions): Outcome {
  const input = words.map(({ word, start, end, speaker, estimated, recording, channel }) => ({
    word,
    start,
    end,
    speaker,
    estimated,
    recording,
    channel,
  }));
  const scored = segmentSpeech(input, { ...options, audio }).flatMap((sentence) =>
    writtenWords(sentence).map((word, i, all) => ({ ...word, isLast: i === all.length - 1 })),
  );
  const marks = (
    found: (word: WrittenWord) => boolean,
    gold: (word: (typeof words)[number], i: number) => boolean,
  ): Counts | undefined =>
    words.some(gold)
      ? countPoints(scored.map((word, i) => ({ found: found(word), gold: gold(words[i], i) })))
      : undefined;
  const spelled = (from: number, to: number): string =>
    words
      .slice(Math.max(0, from), to)
      .map(({ word }) => word)
      .join(" ");
  const hasCase = words.some(({ cased }) => cased);
  return {
    id,
    points: scored.slice(0, -1).map(({ probability, isLast }, position) => ({
      position,
      probability,
      found: isLast,
      gold: Boolean(words[position].eos),
    })),
    gaps: Math.max(0, words.length - 1),
    blockLength: 500,
    length: words.length,
    context: (position) => `${spelled(position - 7, position + 1)} | ${spelled(position + 1, position + 9)}`,
    restored: {
      comma: marks(
        ({ text }) => endsInComma(text),
        ({ comma }) => Boolean(comma),
      ),
      "question mark": marks(
        ({ text }) => endsInQuestion(text),
        ({ eos }) => eos === "?",
      ),
      capital: marks(
        ({ text }) => text !== text.toLowerCase(),
        ({ cased }) => hasCase && Boolean(cased),
      ),
    },
  };
}
