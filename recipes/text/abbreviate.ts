import type { Random } from "../../src/learn/random.js";
import type { Abbreviation } from "../../src/train/lexicon.js";
import type { Sentences } from "./augment.js";
import { replaceOne } from "./phrases.js";

/** Puts `insert` at one of the spaces that `place` matches. */
const insertAt = (sentence: string, place: RegExp, insert: string, random: Random): string =>
  replaceOne(sentence, place, ` ${insert} `, random) ?? sentence;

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
    // As in "ex-U.S. envoy".
    if (/^(?:[A-Z]\.){2}$/.test(written) && random.chance(0.2))
      return insertAt(sentence, BEFORE_WORD, `${random.pick(sentence.match(/\p{L}+/gu) ?? [])}-${written}`, random);
    const [aside] = sentence.match(/(?<= )\p{Ll}+ \p{L}+/u) ?? [];
    if (aside && random.chance(0.1)) return insertAt(sentence, BEFORE_WORD, `${written} (${aside})`, random);
    if (random.chance(0.65)) return insertAt(sentence, random.chance(0.2) ? BEFORE_NAME : BEFORE_WORD, written, random);
    return sentence.replace(/(?<=\p{L})\.(?=\s+$)/u, ` ${written}`);
  });
}
