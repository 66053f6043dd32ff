import type { Random } from "../../src/learn/random.js";
import { type Augmentation, endingWith, endsLine, isMarked, type Sentences } from "./augment.js";

// Hard-wrapped text, as editors, mail programs and PDF extractors lay it out.

const WIDE = String.raw`[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}]`;
const HAS_WIDE_CHARACTERS = new RegExp(WIDE, "u");
/** A line may end at a space, or before any Chinese or Japanese character. */
const UNBREAKABLE = new RegExp(String.raw`\S(?:(?!${WIDE})\S)*\s*`, "gu");

/** A sentence without a final mark gets a line of its own, as a heading would have. */
function wrap(sentences: Sentences, random: Random): Sentences {
  const columns = random.pick([28, 36, 44, 52, 60, 66, 72, 72, 78, 80, 100]);
  const width = HAS_WIDE_CHARACTERS.test(sentences[0] ?? "") ? columns / 2 : columns;
  const slack = random.pick([0, 0, 6, 14]);
  const hyphenates = random.chance(0.2);
  const wrapped: string[] = [];
  let column = 0;
  for (const sentence of sentences) {
    let text = "";
    const whole = isMarked(sentence) || endsLine(sentence) ? sentence : endingWith(sentence, "\n");
    for (const word of whole.match(UNBREAKABLE) ?? []) {
      const overflows = column > 0 && column + word.trimEnd().length > width - random.below(slack + 1);
      const cut = overflows && hyphenates && /^\p{Ll}{7}/u.test(word) ? 3 + random.below(2) : 0;
      if (cut > 0) text += `${word.slice(0, cut)}-\n`;
      else if (overflows && text) text = endingWith(text, "\n");
      else if (overflows) wrapped.push(endingWith(wrapped.pop() ?? "", "\n"));
      text += word.slice(cut);
      column = word.includes("\n") ? 0 : (overflows ? 0 : column) + word.length - cut;
    }
    wrapped.push(text);
  }
  return wrapped;
}

/** What stands before a paragraph's first line, and before its others. */
const MARGINS = [
  ...Array<string[]>(5).fill(["", ""]),
  ...["  ", "    ", "\t", "> "].map((margin) => [margin, margin]),
  ["", "  "],
  ["", "    "],
  ["   ", ""],
];

/** Indents the lines in one of the usual ways. */
export const indented: Augmentation = (sentences, random) => {
  const [first, rest] = random.pick(MARGINS);
  return sentences.map(
    (sentence, i) =>
      (i === 0 ? first : "") + sentence.replace(/\n+/g, (breaks) => breaks + (breaks.length > 1 ? first : rest)),
  );
};

export const hardWrap: Augmentation = (sentences, random) => indented(wrap(sentences, random), random);

/** A short paragraph that happens to wrap before names and numbers, which is when a wrap looks most like an end. */
export const wrapBeforeNames: Augmentation = (sentences, random) => {
  const line = new RegExp(String.raw`([^\n]{${25 + random.below(40)},75}?[\p{L},]) (?=\p{Lu}|\d[\d.]*\b |[("“])`, "gu");
  const wrapped = sentences
    .filter(isMarked)
    .map((sentence) => sentence.replace(line, "$1\n"))
    .filter((sentence) => sentence.trim().includes("\n"))
    .slice(0, 4)
    .map((sentence) => endingWith(sentence, random.pick([" ", "\n\n", "\n\n"])));
  return indented(wrapped, random);
};
