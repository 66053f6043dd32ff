import type { Random } from "../../src/learn/random.js";
import type { Sentences } from "./augment.js";
import { capitalised, passages, phraseOf, replaceOne, simple, withoutMark } from "./phrases.js";

// Titles and names in mid-sentence, and the quoted speech that they must be told from.

interface Style {
  readonly titleMarks: readonly string[];
  readonly speechMarks: readonly string[];
  /** What a title takes the place of. */
  readonly place: RegExp;
  readonly terminals: string;
  readonly space: string;
}

const SPACED: Style = {
  titleMarks: ["“”", '""', "«»", "„“", "‘’", "''"],
  speechMarks: ["“”", '""', "«»", "„“"],
  place: /(?<=[\p{L}\p{M}] )(?:[\p{L}\p{M}]{4,})(?=[ ,.])/gu,
  terminals: "??!",
  space: " ",
};
const ARABIC_SCRIPT: Style = { ...SPACED, titleMarks: ["«»", '""'], speechMarks: ["«»", '""'], terminals: "؟؟!" };
const STYLES: Readonly<Record<string, Style>> = {
  en: { ...SPACED, titleMarks: ["“”", "“”", '""', '""', "‘’", "''"], speechMarks: ["“”", '""'] },
  ar: ARABIC_SCRIPT,
  fa: ARABIC_SCRIPT,
  // A particle clings to a Korean or Japanese title.
  ko: {
    ...SPACED,
    titleMarks: ["<>", "<>", "〈〉", "《》", "『』", "「」", "‘’", "''"],
    speechMarks: ["“”", '""'],
    place: /(?<=^| )\p{sc=Hangul}{2,}?(?=(?:[을를이가은는의에와과도]|에서|이다|라는|라고)[ .])/gu,
  },
  ja: {
    titleMarks: ["『』", "「」", "「」"],
    speechMarks: ["「」"],
    place: /[\p{sc=Han}\p{sc=Katakana}ー]{2,}(?=[をがはのにとでもだ]|って|など|から)/gu,
    terminals: "？！",
    space: "",
  },
  zh: {
    titleMarks: ["《》", "《》", "《》", "〈〉", "“”"],
    speechMarks: ["“”", "「」"],
    place: /(?<=\p{sc=Han})\p{sc=Han}{2}/gu,
    terminals: "？！",
    space: "",
  },
};

const styleOf = (language = ""): Style => STYLES[language.split("-")[0]] ?? SPACED;
const inTitleCase = (phrase: string): string => phrase.replace(/\S{3,}/g, capitalised);

/** Quoted titles with a question or a cry in them, which end no sentence. */
export function quotedTitles(sentences: Sentences, random: Random, language?: string): Sentences {
  const { titleMarks, place, terminals, space } = styleOf(language);
  const usable = simple(sentences);
  return passages(sentences, random, (host) => {
    const casing = language === "en" && random.chance(0.75) ? inTitleCase : (phrase: string): string => phrase;
    const part = (side: "first" | "last", most: number): string =>
      capitalised(casing(phraseOf(random.pick(usable), side, most, random)));
    const cry = (): string => part("first", 4) + random.pick(terminals);
    const parts = random.pick([
      [cry(), part("last", 5)],
      [cry(), part("first", 5)],
      [cry(), cry()],
      [cry(), cry(), cry()],
      [cry()],
    ]);
    const [open, close] = random.pick(titleMarks);
    const title = open + parts.join(space) + close;
    const titled = replaceOne(host, place, title, random);
    // In Japanese, only a particle shows that a sentence goes on after an opening quotation.
    return titled
      ? [language === "ja" && random.chance(0.4) ? titled.slice(titled.indexOf(title)) : titled]
      : undefined;
  });
}

/** Quoted speech of two sentences, of which the first is a question or a cry. */
export function quotedSpeech(sentences: Sentences, random: Random, language?: string): Sentences {
  const { speechMarks, terminals, space } = styleOf(language);
  const usable = simple(sentences);
  return passages(sentences, random, (first, second) => {
    const [open, close] = random.pick(speechMarks);
    const joint = space === "" ? "：" : language === "en" ? random.pick([", ", ", ", ": "]) : ": ";
    const lead =
      language === "ja" || random.chance(0.4) ? "" : phraseOf(random.pick(usable), "first", 5, random) + joint;
    const cry =
      (random.chance(0.5) ? phraseOf(first, "first", 4, random) : withoutMark(first)) + random.pick(terminals);
    return [lead + open + cry + space, second + close];
  });
}

/** Questions and cries as short as those of titles, in no quotation. Without these, being short would pass for a title. */
export function plainCries(sentences: Sentences, random: Random, language?: string): Sentences {
  const { terminals, space } = styleOf(language);
  return passages(sentences, random, (first, second) => {
    const cry =
      capitalised(phraseOf(first, random.pick(["first", "last"] as const), 5, random)) +
      random.pick(terminals + first.at(-1));
    const answer = random.chance(0.5) ? capitalised(phraseOf(second, "last", 4, random)) + second.at(-1) : second;
    return [cry + (!cry.endsWith(".") && random.chance(0.08) ? "" : space), answer];
  });
}

const DEFINED_TERMS = /(?<=[a-z,] )(?:you|your|we|us|our|this|such)\b/g;

/** The capitalised pronouns of contracts. */
export const definedTerms = (sentences: Sentences): Sentences =>
  simple(sentences)
    .filter((sentence) => sentence.search(DEFINED_TERMS) >= 0)
    .slice(0, 4)
    .map((sentence) => `${sentence.replace(DEFINED_TERMS, capitalised)} `);

/** Names that open as a sentence would, with an article or a pronoun. */
export const unquotedTitles = (sentences: Sentences, random: Random): Sentences =>
  passages(sentences, random, (host, other) => {
    const phrase = phraseOf(other, "first", 3, random);
    const name = random.chance(0.7) ? inTitleCase(phrase) : phrase;
    const named = phrase.includes(" ") && replaceOne(host, /(?<=\p{Ll}{3}) (?=\p{Ll})/gu, ` ${name} `, random);
    return named ? [named] : undefined;
  });

/** A label, a dash or colon, and a sentence that explains it. */
export const labelledSentences = (sentences: Sentences, random: Random): Sentences =>
  passages(sentences, random, (label, explanation) => [
    capitalised(phraseOf(label, "last", 3, random)) + random.pick([" - ", " - ", " – ", " — ", ": "]) + explanation,
  ]);

/** A question or a cry in brackets, after which the sentence goes on. */
export function asides(sentences: Sentences, random: Random, language?: string): Sentences {
  const { place, terminals, space } = styleOf(language);
  const [open, close] = space === "" ? "（）" : "()";
  return passages(sentences, random, (host, other) => {
    const [word] = host.match(place) ?? [];
    const aside = open + phraseOf(other, "first", 4, random) + random.pick(terminals) + close;
    return word ? [host.replace(word, word + (language === "ko" ? "" : space) + aside)] : undefined;
  });
}
