import { endsInMark, endsInTerminal } from "../../language/marks.js";
import { isSpoken } from "../../speech/caption.js";
import { positionKey } from "../looks.js";
import { type Lines, markAside } from "./asides.js";
import { pauseBetween } from "./entries.js";
import { writtenOut } from "./pieces.js";
import { addToCaption } from "./styled-words.js";

// Tells subtitles that a person laid out from a recogniser's, and finds the signs among them.

/** Few subtitlers write a longer line. A Han character, a kana or a Hangul syllable counts as two. */
const LONGEST_LINE = 50;
const WIDE = /[\u3000-\ud7a3\uff00-\uff60]/g;
/** The shares of a person's cues that at least have short lines, and end in a mark. */
const LEAST_SHORT = 0.75;
const LEAST_MARKED = 0.5;
/** The share of them that at most go on past a sentence's end and stop in mid-phrase. */
const MOST_STRADDLING = 0.1;
/** Fewer cues than this may meet those shares by chance. */
const LEAST_CUES = 10;
/** A sign in ordinary letters has at most this many words, and this many seconds of silence after it. */
const SIGN = { words: 8, silence: 0.5 };

const share = (cues: readonly Lines[], test: (lines: Lines) => boolean): number =>
  cues.filter(test).length / cues.length;
const textOfCue = (lines: Lines): string => writtenOut(lines.flat());
const isSpeech = (lines: Lines): boolean => lines.some((line) => line.some(isSpoken));
const lastSpoken = (lines: Lines): string => lines.flat().findLast(isSpoken)?.word ?? "";
const isMarked = (lines: Lines): boolean => endsInMark(lastSpoken(lines)) || /[-–]$/.test(lastSpoken(lines));
const hasShortLines = (lines: Lines): boolean =>
  lines.every((line) => writtenOut(line).replace(WIDE, "$&$&").length <= LONGEST_LINE);
const straddles = (lines: Lines): boolean =>
  !isMarked(lines) && lines.some((line) => line.slice(0, -1).some(({ word }) => endsInTerminal(word)));
const isInCapitals = (text: string): boolean => /\p{Lu}{2}/u.test(text) && !/\p{Ll}/u.test(text);
const isItalic = (lines: Lines): boolean => lines.flat().every(({ caption }) => caption?.styles?.[0].italic);
const placeOf = (lines?: Lines): string => positionKey(lines?.[0][0].caption?.position);
const goesOn = (lines?: Lines): boolean => /^\P{L}*\p{Ll}/u.test(lines?.[0][0].word ?? "");

/** What a cue without a final mark is, if it is not the start of a sentence that the next cue goes on with. */
function asideAt(cues: readonly Lines[], i: number, hasSmallLetters: boolean): "sign" | "lyric" | undefined {
  const [before, own, after] = [cues[i - 1], cues[i], cues.at(i + 1)];
  const words = own.flat();
  if (goesOn(own) || !words.every(isSpoken) || words.some(({ caption }) => caption?.opensTurn || caption?.label))
    return undefined;
  const followsEnd = !before || !isSpeech(before) || endsInTerminal(lastSpoken(before));
  const isApart = !after || pauseBetween(words[words.length - 1], after[0][0]) >= SIGN.silence;
  const isElsewhere = placeOf(own) !== placeOf(after) && placeOf(own) !== placeOf();
  const hasCapitals = hasSmallLetters && own.some((line) => isInCapitals(writtenOut(line)));
  if (hasSmallLetters && isInCapitals(textOfCue(own)) && (isApart || isElsewhere)) return "sign";
  if (!followsEnd || goesOn(after)) return undefined;
  if (hasCapitals || isElsewhere) return "sign";
  if (!hasShortLines(own)) return undefined;
  if (isItalic(own) && (!after || !isItalic(after) || !isMarked(after))) return "lyric";
  const hasCase = /\p{Lu}/u.test(words[0].word);
  return after && isApart && hasCase && words.length <= SIGN.words && !straddles(own) ? "sign" : undefined;
}

/** Signs, and songs without notes, show by their lack of a mark, so only a file that has marks can have them. */
function markSigns(cues: readonly Lines[]): void {
  const hasSmallLetters = cues.some((lines) => isSpeech(lines) && /\p{Ll}/u.test(textOfCue(lines)));
  const ordinary = cues.filter(
    (lines) =>
      isSpeech(lines) && (isMarked(lines) || !(isItalic(lines) || (hasSmallLetters && isInCapitals(textOfCue(lines))))),
  );
  if (!(share(ordinary, isMarked) >= LEAST_MARKED)) return;
  cues.forEach((lines, i) => {
    const aside = isMarked(lines) ? undefined : asideAt(cues, i, hasSmallLetters);
    if (aside) markAside(lines, aside, true);
  });
}

const isOneSentence = ([line, ...more]: Lines): boolean =>
  more.length === 0 && line.findIndex(({ word }) => endsInTerminal(word)) === line.length - 1;

/** `hasCraft` says that the file has styles, dashes or asides. */
function isAuthored(cues: readonly Lines[], hasCraft: boolean): boolean {
  const speech = cues.filter(isSpeech);
  return (
    share(speech, hasShortLines) >= LEAST_SHORT &&
    share(speech, isMarked) >= (hasCraft || speech.length >= LEAST_CUES ? LEAST_MARKED : 1) &&
    share(speech, straddles) <= MOST_STRADDLING
  );
}

/** Marks the signs, and the cues and lines if a person laid them out. Returns whether one did. */
export function markAuthored(cues: readonly Lines[], hasLooks: boolean): boolean {
  markSigns(cues);
  const hasCraft = hasLooks || cues.some((lines) => lines.some(([first]) => first.caption));
  if (!isAuthored(cues, hasCraft)) return false;
  // The writers would lay these out in the same way.
  if (!hasCraft && cues.every(isOneSentence)) return true;
  for (const lines of cues)
    for (const [k, [first]] of lines.entries()) addToCaption(first, { opens: k === 0 ? "cue" : "line" });
  return true;
}
