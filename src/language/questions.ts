import type { QuestionOpening } from "./language-file.js";

/** A first clause of this many words, such as a name or "bueno", only leads up to the question. */
const LEAD_IN_WORDS = 2;

/**
 * The index of the word that takes a question's opening mark: a tag at the end, or else the first clause that starts
 * with a question word, or else the first that is more than a lead-in.
 */
export function questionStart(words: readonly string[], { questionWords, tags }: QuestionOpening): number {
  const plain = words.map((word) => word.toLowerCase().replace(/[^\p{L}\p{M}]/gu, ""));
  const clauses = [...words.keys()].filter((i) => i === 0 || /[,:;]$/.test(words[i - 1]));
  const last = clauses[clauses.length - 1];
  if (last === words.length - 1 && tags.split(" ").includes(plain[last])) return last;
  const asking = new Set(questionWords.split(" "));
  // A preposition or a conjunction may come first, as in "por qué".
  const asks = clauses.find((i) => asking.has(plain[i]) || (asking.has(plain[i + 1]) && !clauses.includes(i + 1)));
  return asks ?? clauses.find((i, k) => (clauses[k + 1] ?? words.length) - i > LEAD_IN_WORDS) ?? 0;
}
