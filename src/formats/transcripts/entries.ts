import { BURMESE, HAN_OR_KANA, THAI_AND_LAO } from "../../language/scripts.js";
import type { Word } from "../../speech/words.js";

/** A word as a reader makes it, before missing times are estimated. */
export type Entry = { -readonly [Key in keyof Word]: Word[Key] };

/** What a reader finds in one file or one JSON value. */
export interface Reading {
  readonly words: Entry[];
  readonly language?: string;
  /** A recording of its own, even if its times follow on from the last one's. */
  readonly separate?: boolean;
  /** Perhaps a live result that the next one extends. */
  readonly interim?: boolean;
}

const UNSPACED = `[${HAN_OR_KANA}]`;
const UNSPACED_START = new RegExp(`^\\p{P}*${UNSPACED}`, "u");
const UNSPACED_END = new RegExp(`${UNSPACED}\\p{P}*$`, "u");
const TOKEN = new RegExp(`${UNSPACED}[\\p{Po}\\p{Pe}\\p{Pf}]*|(?:(?!${UNSPACED})\\S)+`, "gu");
/** Scripts whose recognisers mark no word starts with a space. */
const PHRASAL_START = new RegExp(`^[${THAI_AND_LAO}${BURMESE}]`);

export const isWord = (token: string): boolean => /[\p{L}\p{N}]/u.test(token);

/** Cuts at white space, and round each Chinese or Japanese character. */
const tokensOf = (text: string): string[] => text.match(TOKEN) ?? [];

export const withoutSoundTags = (text: string): string => text.replace(/\[[^\][]{0,60}\]|>>/g, " ");

/** The words of a caption or phrase. Only its first start and last end are known. */
export function phrase(
  text: string,
  start: number | undefined,
  end: number | undefined,
  speaker?: Word["speaker"],
): Entry[] {
  const words = attachMarks(tokensOf(text).map((word) => ({ word, speaker })));
  return words.map((word, i) => ({
    ...word,
    start: i === 0 ? start : undefined,
    end: i === words.length - 1 ? end : undefined,
  }));
}

/** A lone mark joins the word before it, or the next if it opens something. It never moves a word's times. */
export function attachMarks(entries: readonly Entry[]): Entry[] {
  const words: Entry[] = [];
  let opening = "";
  for (const entry of entries) {
    const word = entry.word.trim();
    const last = words.at(-1);
    if (word === "") continue;
    if (isWord(word)) words.push({ ...entry, word: opening + word });
    else if (!last || opening || /^[\p{Ps}\p{Pi}¿¡]+$/u.test(word))
      opening += /[\p{Ps}\p{Pi}¿¡]$/u.test(word) ? word : `${word} `;
    else last.word += /^[\p{Term}\p{Pe}\p{Pf}%…]+$/u.test(word) ? word : ` ${word}`;
    if (isWord(word)) opening = "";
  }
  if (opening) words.push({ ...entries[entries.length - 1], word: opening.trim() });
  return words;
}

/** Joins word pieces, of which one that opens a word starts with a space. */
export function joinPieces(pieces: readonly Entry[]): Entry[] {
  const words: Entry[] = [];
  let lastText = " ";
  for (const piece of pieces) {
    const last = words.at(-1);
    const spoken = isWord(piece.word);
    const unspaced =
      spoken &&
      (UNSPACED_START.test(piece.word) || UNSPACED_END.test(lastText.slice(-4)) || PHRASAL_START.test(piece.word));
    if (!last || unspaced || /^\s/.test(piece.word)) words.push({ ...piece });
    else {
      last.word += piece.word;
      if (spoken) last.end = piece.end;
    }
    lastText = piece.word;
  }
  return words;
}

/** Some tables and lists are in milliseconds and do not say so. Nobody takes half a minute over a word. */
export function seemMilliseconds(spans: readonly Entry[]): boolean {
  const paces = spans.flatMap(({ word, start, end }, i) => {
    const until = end ?? spans[i + 1]?.start;
    if (start === undefined || until === undefined) return [];
    return Number.isInteger(start) ? (until - start) / Math.max(1, tokensOf(word).length) : 0;
  });
  return paces.filter((pace) => pace >= 30).length > paces.length / 2;
}

export const inSeconds = (entry: Entry): Entry => ({
  ...entry,
  start: entry.start && entry.start / 1000,
  end: entry.end && entry.end / 1000,
});
