// Writes labelled words as recognisers and careless writers might have, for the mark model to learn from.

import { endsInTerminal } from "../../src/language/marks.js";
import type { Random } from "../../src/learn/random.js";
import type { LabelledWord, Words } from "../../src/speech/labels.js";

const upperFirst = (text: string): string => text.replace(/\p{L}/u, (letter) => letter.toUpperCase());
const lowerFirst = (text: string): string => text.replace(/^\P{L}*\p{Lu}(?!\p{Lu})/u, (start) => start.toLowerCase());
const withoutMarks = (text: string): string => text.replace(/^[^\p{L}\p{N}]+|[^\p{L}\p{M}\p{N}%]+$/gu, "") || text;
const withoutTerminal = (text: string): string => text.replace(/\s?\p{Sentence_Terminal}+(?=\P{L}{0,2}$)/u, "") || text;

/** Gives words marks, and capitals for names and after each terminal. */
function written(words: Words, marks: readonly string[]): Words {
  return words.map((word, i) => {
    const opened = i === 0 || words[i - 1].eos;
    const own = word.cased && opened && word.word !== "i" ? lowerFirst(word.cased) : (word.cased ?? word.word);
    return { ...word, word: (i === 0 || endsInTerminal(marks[i - 1]) ? upperFirst(own) : own) + marks[i] };
  });
}

const terminalOf = ({ eos }: LabelledWord): string => (eos === "?" ? "?" : ".");

export const asLabelled = (words: Words): Words =>
  written(
    words,
    words.map((word) => (word.eos ? terminalOf(word) : word.comma ? "," : "")),
  );

/**
 * As a recogniser of some skill would punctuate. It errs where our own model is unsure, since it hears the same pauses
 * and words: `logOdds` are that model's. Errors drawn without regard to them would teach the mark model too much trust.
 */
export function asRecognised(words: Words, logOdds: Float32Array, random: Random): Words {
  const skill = random.between(0.3, 2.2);
  const reluctance = random.between(-1.5, 0.5);
  const commaChance = random.between(0.5, 0.9);
  const marks = words.map((word, i) => {
    const belief = (word.eos ? skill : -skill) + 0.8 * logOdds[i] + 1.3 * random.normal();
    if (belief > reluctance) return terminalOf(word);
    return random.chance(word.eos || word.comma ? commaChance : belief > reluctance - 4 ? 0.2 : 0.01) ? "," : "";
  });
  return written(words, marks);
}

type Lapse = (words: Words, random: Random) => Words;

const rewritten = (words: Words, rewrite: (word: LabelledWord, i: number) => string): Words =>
  words.map((word, i) => ({ ...word, word: rewrite(word, i) }));

export const bare: Lapse = (words) => rewritten(words, ({ word }) => withoutMarks(word).toLowerCase());

const namesOnly: Lapse = (words) =>
  rewritten(words, ({ word }, i) => {
    const opened = i > 0 && endsInTerminal(words[i - 1].word) && !/^I\b/.test(word);
    return withoutMarks(opened ? lowerFirst(word) : word);
  });

/** As in headlines, lists and poor scans. */
const stopsMissing: Lapse = (words, random) => {
  const share = random.pick([0.1, 0.3, 0.6, 1]);
  return rewritten(words, ({ word, eos }) => (eos && random.chance(share) ? withoutTerminal(word) : word));
};

const chat: Lapse = (words, random) => {
  const share = random.next();
  return rewritten(words, ({ word }) => (random.chance(share) ? withoutMarks(word) : word).toLowerCase());
};

/** Whisper, for one, stops punctuating now and then. */
const bareStretch: Lapse = (words, random) => {
  const from = random.below(words.length);
  const to = from + 20 + random.below(150);
  return [...words.slice(0, from), ...bare(words.slice(from, to), random), ...words.slice(to)];
};

const shouted: Lapse = (words, random) =>
  rewritten(random.chance(0.5) ? bare(words, random) : words, ({ word }) => word.toUpperCase());

const LAPSES: readonly Lapse[] = [bare, bare, namesOnly, stopsMissing, stopsMissing, chat, chat, bareStretch, shouted];

/** Loses marks or capitals in one of the ways that are common. */
export const withLapse: Lapse = (words, random) => random.pick(LAPSES)(words, random);

/** 1 after the last word of each line: of wrapped text, or of lyrics or segments that mostly end where the sense does. */
export function drawBreaks(words: Words, random: Random): Uint8Array {
  const followsSense = random.chance(0.6);
  const [atEnd, atComma] = followsSense
    ? [random.between(0.4, 1), random.between(0.1, 0.7)]
    : [random.pick([0, 0.3]), 0];
  const width = followsSense ? 50 + random.below(70) : 30 + random.below(60);
  let length = 0;
  return Uint8Array.from(words, ({ word, eos, comma }, i) => {
    length += word.length + 1;
    const isFull = length + (words[i + 1]?.word.length ?? 0) > width;
    const breaks = isFull || random.chance(eos ? atEnd : comma && length > width / 4 ? atComma : 0);
    if (breaks) length = 0;
    return Number(breaks);
  });
}

/** Keeps only the first start and the last end of each segment. Some recognisers' segments abut. */
export function timedBySegment(words: Words, breaks: Uint8Array, random: Random): Words {
  const abuts = random.chance(0.5);
  return words.map((word, i) => ({
    ...word,
    start: i === 0 || breaks[i - 1] ? word.start : undefined,
    end: breaks[i] ? ((abuts ? words[i + 1]?.start : undefined) ?? word.end) : undefined,
  }));
}
