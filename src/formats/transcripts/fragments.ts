import { runsOf } from "../../lists.js";
import { partedByCaption } from "../../speech/caption.js";
import { sameTrack } from "../../speech/words.js";
import { type Entry, LONGEST_PAUSE_IN_WORD, pauseBetween, textOf } from "./entries.js";
import { isMostlyUnspaced } from "./spacing-habits.js";

// A tool that trims its pieces leaves no evidence of which belong together. Some are plainly parts of one word.

/** Whisper cuts before a mark within a word: "2" ".5", "l" "'eau", "avez" "-vous". A bar stands for the cut. */
const CUT_BEFORE_MARK = /\d\|[.,:]\d|(?:(?<!\p{L})[cdjlmnstCDJLMNST]|qu|ll)\|['’]\p{L}|\p{L}\|-\p{Ll}/u;
/** Among Chinese or Japanese: a lone letter that is no word, a lone hyphen, or a number that goes on. */
const LATIN_FRAGMENT = /(?:^|\|)[B-HJ-Zb-z](?:\||$)|\|-\||\d\|?[.,:]?\|\d/;

const mayGoOn = (left: Entry, right: Entry): boolean =>
  right.spaceBefore === undefined &&
  !partedByCaption(left, right) &&
  left.speaker === right.speaker &&
  sameTrack(left, right) &&
  !(pauseBetween(left, right) > LONGEST_PAUSE_IN_WORD);

const merged = (run: readonly Entry[]): Entry =>
  run.length === 1 ? run[0] : { ...run[0], word: textOf(run), end: run[run.length - 1].end };

export function withFragmentsJoined(pieces: readonly Entry[]): Entry[] {
  // In a text without capitals, a hyphen may as well open a speaker's turn.
  const hasCapitals = pieces.some(({ word }) => /\p{Lu}/u.test(word));
  const words = runsOf(
    pieces,
    (a, b) =>
      mayGoOn(a, b) &&
      (hasCapitals || !b.word.startsWith("-")) &&
      CUT_BEFORE_MARK.test(`${a.word.slice(-2)}|${b.word.slice(0, 2)}`),
  ).map(merged);
  if (!isMostlyUnspaced(words)) return words;
  return runsOf(words, (a, b) => mayGoOn(a, b) && /^[!-~]{2}$/.test(a.word.slice(-1) + b.word[0])).flatMap((run) =>
    LATIN_FRAGMENT.test(run.map(({ word }) => word).join("|")) ? merged(run) : run,
  );
}
