import type { Random } from "../learn/random.js";
import { type LabelledWord, type Words, withoutSpeakers } from "../speech/labels.js";

// Rewrites times as other recognisers would have written them, so that one model serves them all.

type Style = (words: Words, random: Random) => Words;

const untimed = (word: LabelledWord): LabelledWord => ({ ...word, start: undefined, end: undefined });
const pauseAfter = (words: Words, i: number): number =>
  (words[i + 1]?.start ?? Number.NaN) - (words[i]?.end ?? Number.NaN);

/** Folds pauses up to `longest` into their neighbours; the earlier word takes `earlierShare` of each. */
export function foldPauses(words: Words, longest: number, earlierShare: number): Words {
  const folded = (i: number): number => (pauseAfter(words, i) <= longest ? pauseAfter(words, i) : 0);
  return words.map((word, i) => {
    const { start, end } = word;
    return start === undefined || end === undefined
      ? word
      : { ...word, start: start - folded(i - 1) * (1 - earlierShare), end: end + folded(i) * earlierShare };
  });
}

function rounded(words: Words): Words {
  const round = (time: number | undefined): number | undefined =>
    time === undefined ? time : Math.round(time * 10) / 10;
  return words.map((word) => ({ ...word, start: round(word.start), end: round(word.end) }));
}

/** Only the first start and last end of each caption are known. */
function captioned(words: Words, random: Random): Words {
  let length = 0;
  return words.map((word, i) => {
    const start = length === 0 ? word.start : undefined;
    const ends = ++length > 12 || (pauseAfter(words, i) > 0.3 && random.chance(0.7)) || random.chance(0.04);
    if (ends) length = 0;
    return { ...word, start, end: ends ? word.end : undefined };
  });
}

const STYLES: readonly (readonly [share: number, style: Style])[] = [
  [0.46, (words) => words],
  [0.06, (words) => words.map(untimed)],
  [0.09, (words) => words.map((word) => ({ ...word, end: undefined }))],
  [0.04, rounded],
  [0.12, (words, random) => rounded(foldPauses(words, random.between(0.05, 0.35), random.next()))],
  [0.06, (words, random) => foldPauses(words, random.between(0.1, 0.8), random.next())],
  [0.07, (words, random) => foldPauses(words, Number.POSITIVE_INFINITY, random.pick([0, 0.5, 1, 1]))],
  [0.04, (words, random) => rounded(foldPauses(words, Number.POSITIVE_INFINITY, random.pick([0, 1])))],
  [
    0.02,
    (words) =>
      words.map((word) =>
        word.start === undefined || word.end === undefined
          ? word
          : { ...word, end: Math.min(word.end, word.start + 0.5) },
      ),
  ],
  [0.04, captioned],
];

/** Draws a style of times, and mostly hides the speakers. */
export function degrade(words: Words, random: Random): Words {
  let draw = random.next();
  const [, style] =
    STYLES.find(([share]) => {
      draw -= share;
      return draw < 0;
    }) ?? STYLES[0];
  const styled = style(words, random);
  return random.chance(0.25) ? styled : withoutSpeakers(styled);
}

/** Cuts a recording at sentence ends into pieces of a few words to a few thousand. */
export function pieces(words: Words, random: Random): Words[] {
  const cut: Words[] = [];
  for (let from = 0; from < words.length; ) {
    let to = Math.min(words.length, from + 1 + random.below(random.chance(0.4) ? 60 : 1500));
    while (to < words.length && !words[to - 1].eos) to++;
    cut.push(words.slice(from, to));
    from = to;
  }
  return cut;
}
