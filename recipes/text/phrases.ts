import type { Random } from "../../src/learn/random.js";
import type { Sentences } from "./augment.js";

// Takes real sentences apart, so that generated ones have real words on both sides of each gap.

export const capitalised = (text: string): string => text.replace(/\p{L}/u, (first) => first.toUpperCase());

/** Those with no quotation, bracket or inner terminal, without their white space. */
export const simple = (sentences: Sentences): string[] =>
  sentences
    .map((sentence) => sentence.trim())
    .filter((sentence) => /^\p{L}[\p{L}\p{M}\d ,，、،'’-]+[.?!。？！؟।]$/u.test(sentence));

export const withoutMark = (sentence: string): string => sentence.slice(0, -1).trimEnd();

/** The longer words in lower case, which are mostly nouns, verbs and adjectives. */
export const contentWords = (sentences: Sentences): string[] =>
  sentences.join(" ").match(/(?<= )\p{Ll}{4,}(?=[ ,.])/gu) ?? [];

/** A sentence's first or last few words. Chinese and Japanese count characters. */
export function phraseOf(sentence: string, side: "first" | "last", most: number, random: Random): string {
  const body = withoutMark(sentence).replace(/[,，、،]/g, "");
  const [parts, joint, scale] = body.includes(" ") ? [body.split(" "), " ", 1] : [[...body], "", 2];
  const count = scale + random.below(scale * most);
  return (side === "first" ? parts.slice(0, count) : parts.slice(-count)).join(joint);
}

/** Replaces one match of a global pattern, or gives undefined if there is none. */
export function replaceOne(sentence: string, place: RegExp, insert: string, random: Random): string | undefined {
  const matches = [...sentence.matchAll(place)];
  if (matches.length === 0) return undefined;
  const { index, 0: found } = random.pick(matches);
  return sentence.slice(0, index) + insert + sentence.slice(index + found.length);
}

/**
 * Many sentences open with a noun or an imperative that no corpus has seen there. This makes such an opening.
 * A German noun has a capital anyway, so its article shows it.
 */
export function withRareOpening(sentence: string): string {
  const [, rest] =
    /^(?:Die|Der|Das) (\p{Lu}\p{Ll}{4,} \p{Ll}.*)$/su.exec(sentence) ??
    /^(?:\p{L}+ ){1,2}?(\p{Ll}{5,} .*)$/su.exec(sentence) ??
    [];
  return rest ? capitalised(rest) : sentence;
}

/** Makes a few passages, each from two simple sentences, and parts them by blank lines. */
export function passages(
  sentences: Sentences,
  random: Random,
  make: (first: string, second: string) => Sentences | undefined,
): Sentences {
  const usable = simple(sentences);
  if (usable.length < 3) return [];
  return [0, 1, 2].flatMap(() => {
    const made = make(random.pick(usable), random.pick(usable)) ?? [];
    // A hard gap lies in a paragraph's first sentence, or in a later one.
    const lead = random.pick(usable);
    const before = made.length > 0 && random.chance(0.4) ? [/[。？！]$/.test(lead) ? lead : `${lead} `] : [];
    return [...before, ...made.map((sentence, i) => (i === made.length - 1 ? `${sentence.trimEnd()}\n\n` : sentence))];
  });
}
