import { badInput } from "../errors.js";
import type { CorpusDocument, Token } from "../formats/corpora/document.js";
import { hashText, mix } from "../learn/math.js";
import { createExamples, type Examples } from "../learn/rows.js";

// The text paper's own features. It labels every token of a treebank, from the tokens on either side.

type Feature = (previous: Token, current: Token, next: Token) => boolean | number | string | undefined;

const isOneOf = ({ word }: Token, choices: string): boolean => choices.split(" ").includes(word);
const isEnder = (token: Token): boolean => isOneOf(token, ". ? !");
const isCapitalised = ({ word }: Token): boolean => /^\p{Lu}/u.test(word);

const TABLE_2: readonly Feature[] = [
  (previous) => isCapitalised(previous),
  (_, __, next) => isCapitalised(next),
  (previous) => /^\p{Lu}+$/u.test(previous.word),
  (previous) => previous.word.length,
  (_, __, next) => next.word.length,
  (_, current) => isOneOf(current, ": -- ...") && current.word,
  (_, __, next) => next.word === "$",
  (_, __, next) => /^\d+$/.test(next.word),
  (previous) => /\p{L}\./u.test(previous.word),
  (_, current, next) => isEnder(current) && isOneOf(next, "-- “"),
  (_, current, next) => isEnder(current) && next.word !== "“",
  (previous, current, next) =>
    isEnder(previous) && isOneOf(current, "' ’ ”") && (next.word === "“" || isCapitalised(next)),
];

const TABLE_3: readonly Feature[] = [
  (_, current) => isCapitalised(current),
  (previous) => isEnder(previous),
  (_, current) => isOneOf(current, ". ? ! !! ?? ) ' ’ “ ”") && current.word,
  (_, __, next) => isOneOf(next, "( ' ’ “ ”") && next.word,
];

const TAGS: readonly Feature[] = [
  (previous) => previous.tag,
  (_, current) => current.tag,
  (_, __, next) => next.tag,
  (previous, current, next) => `${previous.tag} ${current.tag} ${next.tag}`,
];

export const PAPER_FEATURES: Readonly<Record<string, readonly Feature[]>> = {
  "table-2": TABLE_2,
  "table-2+table-3": [...TABLE_2, ...TABLE_3],
  "table-2+tags": [...TABLE_2, ...TAGS],
};

const EDGE: Token = { word: "", spaceAfter: true };

export function tokenExamples(documents: readonly CorpusDocument[], features: readonly Feature[]): Examples {
  if (documents.some(({ tokens }) => !tokens))
    throw badInput("the text paper's features need tokens: CoNLL-U, Penn brackets or word/TAG files");
  // As in the paper, all sentences are joined into one sequence.
  const labelled = documents.flatMap(({ tokens = [] }) =>
    tokens.flatMap((sentence) => sentence.map((token, i) => ({ ...token, ends: i === sentence.length - 1 }))),
  );
  // The paper's treebank tells left quotes from right ones; spacing does here.
  const tokens = labelled.map((token, i) =>
    token.word === '"'
      ? { ...token, word: labelled[i - 1]?.spaceAfter !== false && !token.spaceAfter ? "“" : "”" }
      : token,
  );
  const examples = createExamples(tokens.length, features.length, 0);
  examples.weights.fill(1);
  tokens.forEach((token, row) => {
    examples.labels[row] = Number(token.ends);
    features.forEach((feature, k) => {
      examples.ids[row * features.length + k] = mix(
        hashText(`${feature(tokens[row - 1] ?? EDGE, token, tokens[row + 1] ?? EDGE)}`) + mix(k),
      );
    });
  });
  return examples;
}
