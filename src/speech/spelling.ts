import { endsInMark } from "../language/marks.js";
import { separator } from "../language/spacing.js";
import type { Word } from "./words.js";

/** A word, and how it is to be written once marks and capitals are restored. */
export interface SpelledWord {
  readonly text: string;
  readonly word: Word;
}

/** A word as the recogniser wrote it. */
export const givenText = ({ word, writtenAs }: Word): string => (writtenAs ?? word).trim();

/** What stands between two words. The file's spacing holds, unless a restored mark has come between them. */
export function spaceBetween(left: SpelledWord, right: SpelledWord): string {
  const given = right.word.spaceBefore;
  if (given == null || (endsInMark(left.text) && !endsInMark(givenText(left.word))))
    return separator(left.text, right.text);
  return given;
}

/** Words that are written as nothing take no space. */
export function joinSpelled(words: readonly SpelledWord[]): string {
  return words
    .filter(({ text }) => text !== "")
    .map((own, i, shown) => (i === 0 ? own.text : spaceBetween(shown[i - 1], own) + own.text))
    .join("");
}

interface SpelledSentence {
  readonly text: string;
  readonly words: readonly Word[];
}

export function spaceBetweenSentences(left: SpelledSentence, right: SpelledSentence): string {
  const [last = { word: "" }, first = { word: "" }] = [left.words.at(-1), right.words[0]];
  return spaceBetween({ text: left.text, word: last }, { text: right.text, word: first });
}

/** A label that is only a number or a letter reads badly alone. */
export const nameOfSpeaker = (speaker: string | number): string =>
  /^(\d+|[A-Z])$/.test(`${speaker}`) ? `Speaker ${speaker}` : `${speaker}`;
