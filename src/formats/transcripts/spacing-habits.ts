import { HAN_OR_KANA, PHRASAL_SCRIPTS } from "../../language/scripts.js";
import { givenText, spaceBetween } from "../../speech/spelling.js";
import { type Entry, isWord, lettersOf, textOf } from "./entries.js";

// What the spaces in a file mean. One tool's open words, another's part its tokens, and a third's are strays.

const UNSPACED_SCRIPT = new RegExp(`[${HAN_OR_KANA}${PHRASAL_SCRIPTS}]`, "u");
const HAN_OR_KANA_LETTER = new RegExp(`[${HAN_OR_KANA}]`, "gu");
const TWO_CHARACTERS = new RegExp(`[${HAN_OR_KANA}]{2}`, "u");
const STARTS_HAN_OR_KANA = new RegExp(`^[${HAN_OR_KANA}]`, "u");
const ENDS_HAN_OR_KANA = new RegExp(`[${HAN_OR_KANA}]$`, "u");

/** A word is cut into at most about this many tokens, even in Tamil. */
const TOKENS_A_WORD = 16;
/** One space is a stray, unless the pieces are few and last no longer than this. */
const BRIEF_SECONDS = 2;
/** Phrases show a habit if this many, and this share of them, open with a space. */
const LEAST_SPACED_PHRASES = 4;
const LEAST_SPACED_SHARE = 2 / 3;

const opensWithSpace = ({ word }: Entry): boolean => /^\s/.test(word);
const holdsSeveralWords = ({ word }: Entry): boolean => word.trim().split(/\s+/).filter(isWord).length > 1;
const count = (pieces: readonly Entry[], test: (piece: Entry) => boolean): number =>
  pieces.reduce((sum, piece) => sum + Number(test(piece)), 0);

export function isMostlyUnspaced(pieces: readonly Entry[]): boolean {
  return count(pieces, ({ word }) => UNSPACED_SCRIPT.test(word)) > count(pieces, ({ word }) => /\p{L}/u.test(word)) / 2;
}

/** Whether a list's pieces bring their own spaces, so that one without a space goes on with the same word. */
export function carriesSpaces(pieces: readonly Entry[]): boolean {
  // No word starts with a vowel sign or a tone mark.
  if (pieces.some(({ word }) => /^\p{M}/u.test(word) && UNSPACED_SCRIPT.test(word[0]))) return true;
  const spaceable = count(pieces, ({ word }) => isWord(word) && !UNSPACED_SCRIPT.test(word));
  const spaced = count(pieces, opensWithSpace);
  const withSpace = count(pieces, ({ word }) => /\s/.test(word));
  const isBrief = pieces.length <= 3 && !((pieces.at(-1)?.end ?? 0) - (pieces[0]?.start ?? 0) > BRIEF_SECONDS);
  const isHabit = withSpace > 1 || isBrief || isMostlyUnspaced(pieces);
  if (spaced > 0 && isHabit && withSpace * TOKENS_A_WORD >= spaceable) return true;
  return count(pieces, ({ word }) => /\S\s$/.test(word)) > Math.max(1, spaceable / 2);
}

/** Pieces of a script without spaces have at most this many characters on average, and phrases have more. */
const CHARACTERS_A_PIECE = 3;

export const areWordSized = (pieces: readonly Entry[]): boolean =>
  !pieces.some(holdsSeveralWords) &&
  (!isMostlyUnspaced(pieces) || lettersOf(textOf(pieces)).length <= CHARACTERS_A_PIECE * pieces.length);

/** Cues this short on average are no phrases, even if a space falls inside some. */
const CHARACTERS_A_TOKEN = 6;
/** If this share of the cues open with a space, the first need not. */
const MORE_THAN_STRAYS = 1 / 3;

/** Whether cues or rows are a recogniser's tokens, as whisper.cpp writes them with `--max-len 1`. */
export function areTokens(cues: readonly Entry[]): boolean {
  const areShort = textOf(cues).length <= CHARACTERS_A_TOKEN * cues.length;
  if (cues.length < 2 || !(areWordSized(cues) || (areShort && opensWithSpace(cues[0])))) return false;
  if (!isMostlyUnspaced(cues)) {
    const areManySpaced = count(cues, opensWithSpace) >= Math.max(LEAST_SPACED_PHRASES, MORE_THAN_STRAYS * cues.length);
    return (areManySpaced || opensWithSpace(cues.find(({ word }) => word !== "") ?? cues[0])) && carriesSpaces(cues);
  }
  // Scripts without spaces show it by lone marks, or by some spaces.
  return carriesSpaces(cues) || cues.some(({ word }) => /^\p{P}+$/u.test(word));
}

/** Whether phrases bring their own spaces, as whisper.cpp's do when a length limit may cut a word in two. */
export function phrasesCarrySpaces(phrases: readonly Entry[]): boolean {
  const spaced = count(phrases, opensWithSpace);
  return spaced >= Math.max(LEAST_SPACED_PHRASES, LEAST_SPACED_SHARE * phrases.length) && opensWithSpace(phrases[0]);
}

/** Words of Chinese and Japanese have two characters or so, and phrases at least twice as many. */
const CHARACTERS_A_WORD = 3;
const LEAST_TOKEN_SPACES = 2;
/** A particle between spaces, which no writer would leave so. */
const LONE_PARTICLE = / [的了是在はのをにがとでも] /;

/** Forgets a text's spaces, for a recogniser that puts one between all its tokens in every script. */
export const withGuessedSpaces = (words: readonly Entry[]): Entry[] =>
  words.map((word) => (word.spaceBefore === " " ? { ...word, spaceBefore: undefined } : word));

/** Whether Chinese or Japanese has about as many spaces as words. */
export function isDenselySpaced(words: readonly Entry[], leastSpaces = LEAST_TOKEN_SPACES): boolean {
  const spaces = words.filter(
    ({ word, spaceBefore }, i) =>
      spaceBefore === " " && STARTS_HAN_OR_KANA.test(word) && ENDS_HAN_OR_KANA.test(words[i - 1]?.word.slice(-2) ?? ""),
  ).length;
  return spaces >= leastSpaces && spaces * CHARACTERS_A_WORD >= (textOf(words).match(HAN_OR_KANA_LETTER)?.length ?? 0);
}

/** Whether those spaces part a recogniser's tokens, which no reader would want, and not short phrases. */
function isTokenised(words: readonly Entry[]): boolean {
  if (!isDenselySpaced(words)) return false;
  const text = words.map(({ word, spaceBefore = " " }) => spaceBefore + word).join("");
  return LONE_PARTICLE.test(`${text} `) || !TWO_CHARACTERS.test(text);
}

/** Keeps a word's spacing only where a guess would differ. */
export function withTellingSpaces(track: readonly Entry[]): Entry[] {
  let last: Entry | undefined;
  return (isTokenised(track) ? withGuessedSpaces(track) : track).map((word) => {
    const before = last;
    if (word.writtenAs !== "") last = word;
    if (word.spaceBefore === undefined) return word;
    const own = { ...word, spaceBefore: undefined };
    if (!before) return own;
    const guess = spaceBetween({ word: before, text: givenText(before) }, { word: own, text: givenText(own) });
    return guess === word.spaceBefore ? own : word;
  });
}
