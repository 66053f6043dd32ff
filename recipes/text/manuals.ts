import type { Random } from "../../src/learn/random.js";
import { type Augmentation, upperCase } from "./augment.js";
import { hardWrap } from "./layouts.js";
import { capitalised, contentWords, passages, phraseOf, replaceOne, simple, withoutMark } from "./phrases.js";

// What manuals, papers and licences have in them.

const PARTS = "Section Chapter Article Part Table Figure Step Appendix Exhibit Clause Rule Example".split(" ");
const BETWEEN_WORDS = /(?<=\p{Ll}) (?=\p{Ll})/gu;

function partNumber(random: Random): string {
  const number = (): number => 1 + random.below(random.pick([2, 9, 30]));
  return `${random.pick(PARTS)} ${random.chance(0.6) ? number() : `${number()}.${random.below(12)}`}`;
}

/** Names from code, such as a module and its class, in the place of a word. */
export const identifiers: Augmentation = (sentences, random) => {
  const words = contentWords(sentences).filter((word) => /^[a-z]+$/.test(word));
  if (words.length < 10) return [];
  const rare = words.filter((word) => word.length > 5 || random.chance(0.2));
  const part = (): string => random.pick(rare.length > 0 ? rare : words);
  return passages(sentences, random, (host) => {
    const owner = random.pick([
      part(),
      part(),
      part() + part(),
      part().slice(0, 3),
      `${part()}lib`,
      part().toUpperCase(),
      capitalised(part()),
    ]);
    const word = capitalised(part());
    const member = random.pick([
      word,
      word,
      word[0] + part(),
      word + capitalised(part()),
      word.toUpperCase(),
      `${word}()`,
    ]);
    const code = random.chance(0.15)
      ? `${part()} ${random.pick(["=", "!=", "=="])} ${random.below(99)}`
      : `${owner}.${member}`;
    if (random.chance(0.1)) return [random.pick([code, `${part()} = ${code}`])];
    const named = replaceOne(host, /(?<=(?:^| )\p{L}{1,5} )\p{Ll}{4,}(?=[ ,.])/gu, code, random);
    return named ? [named] : undefined;
  });
};

/** A numbered part: as a heading, at a sentence's end, or wrapped before its number. */
export const references: Augmentation = (sentences, random) =>
  passages(sentences, random, (first, second) => {
    const part = partNumber(random);
    const cited = `${withoutMark(first)} ${random.pick(["in", "under", "of", "see"])} ${part}`;
    const wrapped = `${cited.replace(/^.* (?=.{60})/, "").replace(/ (?=\S+$)/, "\n")} of the`;
    return random.pick([
      [`${part}. ${capitalised(phraseOf(first, "last", 5, random))}\n\n`, second],
      [`${part}. ${capitalised(phraseOf(first, "first", 9, random))}\n\n`, second],
      [`${cited}. `, second],
      [`${capitalised(wrapped)} ${phraseOf(second, "last", 6, random)}.`],
    ]);
  });

/** An author and a year in mid-sentence. */
export const authors: Augmentation = (sentences, random) =>
  passages(sentences, random, (host, other) => {
    const year = `${1950 + random.below(75)}${random.pick(["", "", "a", "b"])}`;
    const name = capitalised(phraseOf(other, "last", 1, random));
    const cited = replaceOne(host, BETWEEN_WORDS, ` ${name} et al. (${year}) `, random);
    return cited ? [cited] : undefined;
  });

/** The rule under a heading belongs to it. */
export const underlinedHeadings: Augmentation = (sentences, random) =>
  passages(sentences, random, (first, second) => {
    const heading =
      random.pick(["", "", `${1 + random.below(12)}. `]) + capitalised(phraseOf(first, "last", 5, random));
    return [`${heading}\n${random.pick("--==~^*").repeat(heading.length)}${random.pick(["\n", "\n\n"])}`, second];
  });

/** A wrapped paragraph in capitals. */
export const disclaimers: Augmentation = (sentences, random) =>
  hardWrap(
    upperCase(
      simple(sentences)
        .filter((own) => own.length > 80)
        .map((own) => `${own} `),
      random,
    ),
    random,
  );
