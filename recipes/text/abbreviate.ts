import type { Random } from "../../src/learn/random.js";
import type { Abbreviation } from "../../src/train/lexicon.js";
import type { Sentences } from "./augment.js";

/** Puts `insert` at one of the spaces that `place` matches. */
function insertAt(sentence: string, place: RegExp, insert: string, random: Random): string {
  const spaces = [...sentence.matchAll(place)];
  if (spaces.length === 0) return sentence;
  const { index } = random.pick(spaces);
  return `${sentence.slice(0, index)} ${insert}${sentence.slice(index)}`;
}

const BEFORE_NAME = /(?<=[\p{Ll},]) (?=\p{Lu}\p{Ll})|(?<=[\p{Lo}\p{M}]) (?=\p{Lo})/gu;
const BEFORE_WORD = /(?<=[\p{L}\p{M}]) (?=[\p{Ll}\p{Lo}])/gu;

/** Writes a language's listed abbreviations and some initials into its sentences, where each kind would stand. */
export function abbreviate(sentences: Sentences, own: readonly Abbreviation[], random: Random): Sentences {
  return sentences.map((sentence) => {
    const { kind, written } = random.pick(own);
    if (random.chance(0.2)) {
      const capitals = sentence.match(/\p{Lu}/gu) ?? [];
      const initials = Array.from({ length: 1 + random.below(2) }, () => `${random.pick(capitals)}.`).join(
        random.pick(["", " "]),
      );
      return capitals.length === 0 ? sentence : insertAt(sentence, BEFORE_NAME, initials, random);
    }
    if (kind === "numeric")
      return insertAt(
        sentence,
        BEFORE_WORD,
        `${written} ${random.pick([1 + random.below(30), random.below(2000), `${1 + random.below(9)}${random.pick("abAB")}`, "IV"])}`,
        random,
      );
    if (kind === "leading") return insertAt(sentence, random.chance(0.85) ? BEFORE_NAME : BEFORE_WORD, written, random);
    if (random.chance(0.6)) return insertAt(sentence, BEFORE_WORD, written, random);
    return sentence.replace(/(?<=\p{L})\.(?=\s+$)/u, ` ${written}`);
  });
}

/** Units, most of them spelt like a title or like an abbreviation that leads on. */
const UNITS = "ms ms ms st gen col pt ft sec min mg ml cl s m h v c".split(" ");

/** Ends some sentences in a quantity: after a number, "ms." is no title. */
export const endInUnits = (sentences: Sentences, random: Random): Sentences =>
  sentences.map((sentence) => {
    if (!random.chance(0.3)) return sentence;
    const quantity = `${random.pick(["in", "by", "to", "at", "after", "of"])} ${1 + random.below(900)} ${random.pick(UNITS)}`;
    return sentence.replace(/(?<=\p{Ll}{3})(?=\.\s+$)/u, ` ${quantity}`);
  });
