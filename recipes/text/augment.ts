import { inGroups } from "../../src/formats/corpora/document.js";
import type { Random } from "../../src/learn/random.js";

// Each function rewrites a document as it might also have been typed, laid out or pasted, and keeps its boundaries.

export type Sentences = readonly string[];
export type Augmentation = (sentences: Sentences, random: Random, language?: string) => Sentences;

const MAX_SENTENCES = 40;
/** A long document is rewritten in parts. */
export const partsOf = (sentences: Sentences): Sentences[] => inGroups(sentences, MAX_SENTENCES);

const MARKED = /[\p{Sentence_Terminal}…][\p{Pf}\p{Pi}\p{Pe}"']*\s*$/u;
export const isMarked = (sentence: string): boolean => MARKED.test(sentence);
export const endingWith = (sentence: string, white: string): string => sentence.trimEnd() + white;
export const endsLine = (sentence: string): boolean => /\n\s*$/.test(sentence);

export const oneALine: Augmentation = (sentences, random) => {
  const share = random.pick([0.3, 1]);
  return sentences.map((sentence) =>
    endsLine(sentence) || !isMarked(sentence) || random.chance(share) ? endingWith(sentence, "\n") : sentence,
  );
};

export const withoutBlankLines: Augmentation = (sentences) =>
  sentences.map((sentence) => (endsLine(sentence) ? endingWith(sentence, "\n") : sentence));

/** Headings run into their first sentence, as they do in text taken from a page. */
export const runTogether: Augmentation = (sentences) =>
  sentences.map((sentence) => (endsLine(sentence) ? endingWith(sentence, " ") : sentence));

export const lowerCase: Augmentation = (sentences) => sentences.map((sentence) => sentence.toLowerCase());

export const upperCase: Augmentation = (sentences) =>
  sentences.slice(0, 6).map((sentence) => (isMarked(sentence) ? sentence : endingWith(sentence, "\n")).toUpperCase());

export const doubleSpaces: Augmentation = (sentences) =>
  sentences.map((sentence) => (isMarked(sentence) ? sentence.replace(/ $/, "  ") : sentence));

export const missingSpaces: Augmentation = (sentences, random) =>
  sentences.map((sentence, i) =>
    /\p{Ll}{2}[.?!] $/u.test(sentence) && /^[¿¡]?\p{Lu}[\p{Ll} ']/u.test(sentences[i + 1] ?? "") && random.chance(0.4)
      ? sentence.trimEnd()
      : sentence,
  );

const QUOTE_STYLES = ['""', "“”", "‘’", "''", "«»", "„“", "»«"];

export const otherQuotes: Augmentation = (sentences, random) => {
  const [open, close] = random.pick(QUOTE_STYLES);
  return sentences.map((sentence) =>
    sentence.replace(/(?<=^|[\s(])["“„«](?=\S)/g, open).replace(/(?<=\S)["”»](?!\p{L})/gu, close),
  );
};

/** A quotation that ends with an inner one, with the space that typesetters put between the two marks. */
export const nestedQuotes: Augmentation = (sentences, random) => {
  const [inner, outer] = random.pick([
    ["‘’", "“”"],
    ["''", '""'],
  ]);
  const space = random.pick([" ", " ", "\u00a0", "\u2009"]);
  const quoted = `${outer[0]}$1 ${inner[0]}$2${inner[1]}${space}${outer[1]} `;
  return sentences
    .filter((sentence) => /^\p{Lu}[^"“”«»\n]*[.?] $/u.test(sentence))
    .slice(0, 4)
    .map((sentence, i) => (i % 2 === 0 ? sentence.replace(/^(.+) (\S+ \S+) $/, quoted) : sentence));
};

function appending(mark: (random: Random) => string): Augmentation {
  return (sentences, random) =>
    sentences.map((sentence) =>
      isMarked(sentence) && random.chance(0.4) ? sentence.replace(/\s*$/, (white) => mark(random) + white) : sentence,
    );
}

export const citations = appending((random) => {
  const [a, b] = [1 + random.below(60), 1 + random.below(9)];
  return random.pick([
    `[${a}]`,
    `[${a}]`,
    ` [${a}]`,
    ` [${b}]`,
    `[${b}][${a}]`,
    `[${b},${a}]`,
    `(${b})`,
    "[a]",
    "[citation needed]",
    random.pick("¹²³⁴⁷†"),
    "¹⁸",
  ]);
});

const EMOJI = ["😀", "😂", "🙏", "👍🏽", "❤️", "🔥", "✨", "🎂", "😅😅", "🇧🇷", "👩‍🔬", "☕", ":)", ":-)", ";)", ":("];

export const emoji: Augmentation = (sentences, random) =>
  appending(() => ` ${random.pick(EMOJI)}`)(sentences, random).map((sentence) =>
    random.chance(0.15) ? sentence.replace(/(?<=\p{Ll}) (?=\p{Ll})/u, ` ${random.pick(EMOJI)} `) : sentence,
  );

const ROMAN = ["i", "ii", "iii", "iv", "v", "vi"];
const LABELS: readonly ((item: number) => string)[] = [
  ...["-", "-", "•", "*", "–", "◦"].map((bullet) => () => bullet),
  ...[".", ".", ".", ")", ".)"].map((mark) => (item: number) => `${item + 1}${mark}`),
  ...[".", ")"].flatMap((mark) => ["abcdef", "ABCDEF", ROMAN].map((letters) => (item: number) => letters[item] + mark)),
  (item) => `(${item + 1})`,
  (item) => `(${"abcdef"[item]})`,
  (item) => `2.${item + 1}`,
  (item) => `${1 + (item >> 1)}.${1 + (item & 1)}.`,
  (item) => `${item + 9}.`,
];

/** Makes a list of a few sentences or of their last words: one item a line, or numbered within a line. */
export const asList: Augmentation = (sentences, random) => {
  const label = random.pick(LABELS);
  const inline = /^(1|•|a\))/.test(label(0)) && random.chance(0.3);
  const [clipped, lower] = [random.chance(0.5), !inline && random.chance(0.3)];
  const usable = sentences.filter(
    (sentence) => isMarked(sentence) && /^\p{L}/u.test(sentence) && !sentence.trim().includes("\n"),
  );
  const from = random.below(Math.max(1, usable.length - 6));
  const [lead, last, ...items] = usable.slice(from, from + 4 + random.below(4));
  if (!last) return [];
  // A sentence's last words make a likelier item than its first, which may stop at "from" or "the".
  const fragment = (sentence: string): string =>
    sentence
      .trim()
      .replace(/\P{L}+$/u, "")
      .split(" ")
      .slice(-1 - random.below(5))
      .join(" ")
      .replace(/^\P{L}*(.)/u, (_, first) => first.toUpperCase());
  const white = inline ? " " : random.pick(["\n", "\n", "\n  "]);
  const rows = items.map(
    (item, i) =>
      `${label(i)} ${clipped ? (lower ? fragment(item).toLowerCase() : fragment(item)) : item.trim()}${i === items.length - 1 ? "\n" : white}`,
  );
  const opening = random.pick([[], [endingWith(lead, white)], inline ? [] : [`${fragment(lead)}:${white}`]]);
  return [...opening, ...rows, last];
};

/** Numbered clauses that follow one another within a paragraph, as in laws and licences. */
export const asClauses: Augmentation = (sentences, random) => {
  const label = random.pick([
    (n: number) => `(${n})`,
    (n: number) => `(${n})`,
    (n: number) => `${n}.`,
    (n: number) => `(${"abcdefgh"[n % 8]})`,
    (n: number) => `${n})`,
  ]);
  let number = random.pick([0, 0, 1, random.below(30)]);
  const usable = sentences.filter((sentence) => /^\p{Lu}[^\n]*\p{Ll}{3}\.\s*$/u.test(sentence)).slice(0, 6);
  return usable.map((sentence) => `${random.chance(0.6) ? `${label(++number)} ` : ""}${endingWith(sentence, " ")}`);
};

/** Turns sentences into questions, each with an answer of one word. */
export const shortAnswers: Augmentation = (sentences, random) =>
  sentences
    .flatMap((sentence) => {
      const [, body, word, stop] = /^([^\n"“«„()]{8,70}) ([\p{L}\p{M}]{2,7})([.।۔]) $/u.exec(sentence) ?? [];
      const mark = /\p{sc=Arabic}/u.test(word) ? "؟" : random.pick("???!");
      return body && /[\p{L}\p{M}]$/u.test(body)
        ? [`${body}${mark} `, `${word[0].toUpperCase()}${word.slice(1)}${stop} `]
        : [];
    })
    .slice(0, random.pick([2, 4]));

/** Ends sentences with terminals that no corpus has. */
export const rareTerminals: Augmentation = (sentences, random) => {
  const terminal = random.pick(
    ["᙮", "꓿", "꘎", "᱾", "꧉", "᠃", "܂", "⸮", "𑁇", "𑅁", "‽", "⁇", "｡"].filter((mark) =>
      /\p{Sentence_Terminal}/u.test(mark),
    ),
  );
  return sentences.slice(0, 6).map((sentence) => sentence.replace(/[.。।](?=\s*$)/, terminal));
};
