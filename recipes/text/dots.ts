import type { Random } from "../../src/learn/random.js";
import type { Augmentation, Sentences } from "./augment.js";
import {
  capitalised,
  contentWords,
  passages,
  phraseOf,
  replaceOne,
  simple,
  withoutMark,
  withRareOpening,
} from "./phrases.js";

// Dots that look like those of an abbreviation or of a missing space, and are not; and the other way round.

const opening = (sentence: string, random: Random): string =>
  random.chance(0.5) ? withRareOpening(sentence) : sentence;

/** Nouns that a letter may follow. Many have a capital, and then look like a first name. */
const LABEL_NOUNS: Readonly<Record<string, string>> = {
  en: "Appendix Annex Exhibit Schedule Attachment Part Section Form Plan Group Class Type Grade Block Gate Option Model",
  de: "Anlage Anhang Teil Abschnitt Gruppe Klasse Typ Variante Plan Gebäude Halle Eingang Kategorie Zone",
  ru: "приложение раздел группа класс тип вариант план блок вход категория зона литера",
};

/** A sentence that ends in a label of one letter. */
export const letterLabels: Augmentation = (sentences, random, language = "") =>
  passages(sentences, random, (first, second) => {
    if (!/\p{Ll}{4}\.$/u.test(first) || !/^\p{Lu}\p{Ll}/u.test(second)) return undefined;
    const letter = random.pick(second.match(/\p{L}/gu) ?? []).toUpperCase();
    const noun = random.chance(0.6) && LABEL_NOUNS[language] && random.pick(LABEL_NOUNS[language].split(" "));
    const before = noun ? `${phraseOf(first, "first", random.pick([2, 12]), random)} ${noun}` : withoutMark(first);
    return [`${before} ${letter}. `, opening(second, random)];
  });

const FULL_NAME = /(?<= )\p{Lu}\p{Ll}+ (\p{Lu}\p{Ll}{2,})/u;

/** Real names with an initial: between their two parts, or in the place of the first. */
export const initials: Augmentation = (sentences, random) =>
  simple(sentences)
    .filter((sentence) => FULL_NAME.test(sentence))
    .slice(0, 4)
    .map((sentence) => {
      const initial = `${random.pick(sentence.match(/\p{Ll}/gu) ?? []).toUpperCase()}.`;
      const named = sentence.replace(FULL_NAME, (name, last) =>
        random.chance(0.6) ? name.replace(" ", ` ${initial} `) : `${initial} ${last}`,
      );
      return `${named} `;
    });

/** Some are spelt like a title, or like an abbreviation that leads on. */
const UNITS =
  "ms ms ms st gen col pt ft sec min mg ml cl s m h v c oz oz lb lbs tsp tbsp qt yd mi hr hrs yrs mins in gal °C °F".split(
    " ",
  );

/** A sentence that ends in a quantity: after a number, "ms." is no title. */
export const quantities: Augmentation = (sentences, random) =>
  passages(sentences, random, (first, second) => {
    const amount = 1 + random.below(random.pick([9, 40, 900]));
    const quantity = `${random.pick(["in", "by", "to", "at", "about", "of", "is"])} ${amount} ${random.pick(UNITS)}.`;
    // No lexicon has every noun, but a plural is seldom a name.
    const unknown = opening(second, random).replace(/^(\p{Lu}\p{Ll}{2})(?=\p{Ll}+s )/u, `$1${random.pick("bgmt")}`);
    const lead = random.chance(0.3) ? phraseOf(first, "first", 3, random) : withoutMark(first);
    return first.endsWith(".") ? [`${lead} ${quantity} `, unknown] : undefined;
  });

/** A sentence that starts with a number, often after one that ends with another. */
export const numbers: Augmentation = (sentences, random) =>
  passages(sentences, random, (first, second) => {
    const number = (): number => random.pick([3 + random.below(60), random.below(900), 1900 + random.below(130)]);
    const ending = random.chance(0.6)
      ? `${withoutMark(first)} ${random.pick(["in", "at", "by", "on page"])} ${number()}.`
      : first;
    return [`${ending} `, `${number()} ${withRareOpening(second).toLowerCase()}`];
  });

/** A sentence whose last word gives way to an abbreviation that may end one. */
export const finalAbbreviations = (sentences: Sentences, written: readonly string[], random: Random): Sentences =>
  passages(sentences, random, (first, second) =>
    first.endsWith(".") && first.length > 25 && written.length > 0
      ? [`${withoutMark(first)} ${random.pick(written)} `, opening(second, random)]
      : undefined,
  );

const CLAUSE_ENDINGS = [
  ...["U.S.", "U.S.", "U.K.", "U.S.A.", "E.U.", "U.N.", "U.A.E."].map((place) => `in the ${place}`),
  ...["D.C.", "L.A.", "N.Y.C."].map((place) => `in ${place}`),
  ...["Ph.D.", "M.A.", "B.A.", "M.B.A.", "B.Sc."].map((degree) => `for my ${degree}`),
  ...["6 a.m.", "11 p.m."].map((time) => `at ${time}`),
];
const OPENING_CLAUSE =
  /^((?:When|While|If|After|Before|Since|Once|As|Although|During|In|At|By|Until) [^,]{5,60}), (I\b.*)$/;

/** "I" has its capital anyway, so only the clause before an abbreviation tells whether a new sentence starts. */
export function clausesBeforeI(sentences: Sentences, random: Random): Sentences {
  const trimmed = sentences.map((sentence) => sentence.trim());
  const statements = trimmed.filter((sentence) => /^[A-Z][\w ']{15,70}\.$/.test(sentence));
  return trimmed.flatMap((sentence) => {
    const [, clause, main] = OPENING_CLAUSE.exec(sentence) ?? [];
    if (!clause || statements.length === 0) return [];
    const ending = random.pick(CLAUSE_ENDINGS);
    return [`${clause} ${ending} ${main}\n\n`, `${withoutMark(random.pick(statements))} ${ending} `, `${main}\n\n`];
  });
}

/** Runs of very short sentences, as in advertisements. */
export const fragments: Augmentation = (sentences, random) => {
  const words = contentWords(sentences);
  if (words.length < 10) return [];
  return passages(sentences, random, (first, second) => [
    ...Array.from({ length: 1 + random.below(3) }, () => `${capitalised(random.pick(words))}. `),
    random.pick([`${capitalised(random.pick(words))}.`, `${capitalised(phraseOf(first, "last", 3, random))}.`, second]),
  ]).slice(0, 8);
};

/** An ellipsis with no space after it: at the start, the end or in the middle of a sentence. */
export const tightEllipses: Augmentation = (sentences, random) =>
  passages(sentences, random, (first, second) => {
    const dots = random.pick(["...", "...", "...", "....", "..", "…"]);
    if (random.chance(0.1)) return [dots + second];
    if (random.chance(0.65)) return /^\p{Lu}/u.test(second) ? [withoutMark(first) + dots, second] : undefined;
    const paused = replaceOne(first, /(?<=\p{Ll}) (?=\p{Ll}|\p{Lu}\p{Ll})/gu, dots, random);
    return paused ? [paused] : undefined;
  });

/** A final mark with the space after it forgotten, in a script without case. */
export const tightStops: Augmentation = (sentences, random) =>
  passages(sentences, random, (first, second) =>
    /[\p{Lo}\p{M}]{2}[.?!؟]$/u.test(first) ? [first, second] : undefined,
  );

/** A lead-in with a colon stays with the first item of a list within a line. */
export const inlineLists: Augmentation = (sentences, random) =>
  passages(sentences, random, (first, second) => {
    const mark = random.pick("..)");
    return first.includes(" ")
      ? [`${phraseOf(second, "first", 5, random)}: 1${mark} ${first} `, `2${mark} ${second}`]
      : undefined;
  });
