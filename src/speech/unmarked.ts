// Finds the ends of sentences in written text that has no mark for them.

import { endsInClauseMark, endsInTerminal } from "../language/marks.js";
import { HAN_OR_KANA } from "../language/scripts.js";
import { sigmoid } from "../learn/math.js";
import type { UnmarkedFinder, UnmarkedGap } from "../text/unmarked.js";
import { unmarkedThreshold, weighMarks } from "./mark-model.js";
import { findBareWords, readMarks } from "./marks.js";
import type { SpeechScorer } from "./model.js";
import type { Word } from "./words.js";

/** A word with the marks that cling to it. */
export interface TextWord extends Word {
  readonly from: number;
  readonly to: number;
}

/** Among punctuated sentences a false cut is worse than a missed one, so this is far above the threshold for bare text. */
const PUNCTUATED_THRESHOLD = 0.7;

const OPENING = String.raw`\p{Ps}“‘„«‹¿¡`;
/** A no-break space parts no words. */
const WHITE = String.raw`[^\S\u00a0\u202f]`;
const PIECE = new RegExp(`[${HAN_OR_KANA}]|[${OPENING}]+|(?:(?!${WHITE})[^${HAN_OR_KANA}「『（])+`, "gu");
const ONLY_OPENING = new RegExp(`^[${OPENING}]+$`, "u");
const STARTS_WORD = /^[\p{L}\p{N}]/u;
const HAS_WORD = /[\p{L}\p{N}]/u;

/** Words, or in Chinese and Japanese characters. An opening mark joins the word after it, and any other the one before. */
export function wordsOfText(text: string): TextWord[] {
  const spans: { from: number; to: number }[] = [];
  let opensAt: number | undefined;
  for (const { 0: piece, index } of text.matchAll(PIECE)) {
    const last = spans.at(-1);
    const follows = last?.to === index && opensAt === undefined;
    if (ONLY_OPENING.test(piece)) opensAt ??= index;
    else if (last && opensAt === undefined && !(follows ? STARTS_WORD : HAS_WORD).test(piece))
      last.to = index + piece.length;
    else {
      spans.push({ from: opensAt ?? index, to: index + piece.length });
      opensAt = undefined;
    }
  }
  return spans.map(({ from, to }, i) => ({
    word: text.slice(from, to),
    spaceBefore: spans[i - 1]?.to === from ? "" : " ",
    from,
    to,
  }));
}

/** 1 for the last word of each line. Undefined for a text of one line. */
export function lineEnds(text: string, words: readonly TextWord[]): Uint8Array | undefined {
  const ends = Uint8Array.from(words, ({ to }, i) =>
    Number(i + 1 < words.length && /[\n\r\u2028]/.test(text.slice(to, words[i + 1].from))),
  );
  return ends.includes(1) ? ends : undefined;
}

const CAPITALISED = /^\P{L}?\p{Lu}\p{Ll}/u;
const SMILEY = /\s?(?:\p{Extended_Pictographic}|\p{Emoji_Modifier}|\ufe0f|\u200d)|\s[:;]-?[()]+/gu;

/** The mark model would take them for dashes and brackets, after which a sentence goes on. */
const withoutSmileys = (word: string): string => word.replace(SMILEY, "");

function gapsIn(scorer: SpeechScorer, text: string, cuts: ReadonlySet<number>, language?: string): UnmarkedGap[] {
  const given = wordsOfText(text).map((own) => ({ ...own, word: withoutSmileys(own.word) }));
  if (given.length < 2) return [];
  // A cut that the text model made without a mark, as after a heading, is as good as a stop.
  const standsForStop = given.map(({ word, to }, i) => i + 1 < given.length && cuts.has(to) && !endsInTerminal(word));
  const words = given.map((own, i) => (standsForStop[i] ? { ...own, writtenAs: `${own.word}.` } : own));
  const written = readMarks(words, language);
  const speech = scorer.scoreWords(words);
  const { logOdds } = weighMarks({ words, speech, written, breaks: lineEnds(text, words), trust: "meant" });
  const bare = findBareWords(
    given,
    written.map((own, i) => (standsForStop[i] ? Number.NaN : own)),
  );
  return words.slice(0, -1).flatMap(({ word, to }, i) => {
    if (cuts.has(to) || endsInTerminal(word)) return [];
    // A title has no marks either, and a long legal sentence no terminal, but their capitals and commas show some care.
    const isPlain = bare[i] && !endsInClauseMark(word) && !CAPITALISED.test(words[i + 1].word);
    const threshold = isPlain ? unmarkedThreshold() : PUNCTUATED_THRESHOLD;
    return [{ end: to, next: words[i + 1].from, probability: sigmoid(logOdds[i]), threshold }];
  });
}

export const unmarkedFinder =
  (scorer: SpeechScorer): UnmarkedFinder =>
  (text, cuts, language) =>
    gapsIn(scorer, text, cuts, language ?? scorer.data.language);
