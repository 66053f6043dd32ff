import { endsInTerminal } from "../../language/marks.js";
import { isSpoken } from "../../speech/caption.js";
import { markAside } from "./asides.js";
import {
  hasShortLines,
  isMarked,
  isSpeech,
  type Lines,
  lastSpoken,
  pauseAfter,
  placeOf,
  share,
  straddles,
  textOfCue,
} from "./cue-shapes.js";

// Signs, and songs without notes, show by their lack of a final mark. So only a file that has marks can have them.

/** The share of the cues that at least end in a mark: of those that are surely speech, and of all. */
const LEAST_MARKED = { ofSpeech: 0.5, ofAll: 1 / 3 };
/** A sign in ordinary letters has at most this many words, and this many seconds of silence after it. */
const SIGN = { words: 8, silence: 0.5 };

const isInCapitals = (text: string): boolean => /\p{Lu}{2}/u.test(text) && !/\p{Ll}/u.test(text);
const isItalic = (lines: Lines): boolean => lines.flat().every(({ caption }) => caption?.styles?.[0].italic);
const goesOn = (lines?: Lines): boolean => /^\P{L}*\p{Ll}/u.test(lines?.[0][0].word ?? "");
const isApart = (own: Lines, after?: Lines): boolean => !after || pauseAfter(own, after) >= SIGN.silence;

const looksLikeTitle = (own: Lines, after?: Lines): boolean =>
  /^\P{L}*\p{Lu}/u.test(own[0][0].word) &&
  own.flat().length <= SIGN.words &&
  !straddles(own) &&
  isApart(own, after) &&
  !goesOn(after);

/** What a cue without a final mark is, if it is not part of a sentence that the next cue goes on with. */
function asideAt(cues: readonly Lines[], i: number, hasSmallLetters: boolean): "sign" | "lyric" | undefined {
  const [before, own, after] = [cues[i - 1], cues[i], cues.at(i + 1)];
  const words = own.flat();
  if (!words.every(isSpoken) || words.some(({ caption }) => caption?.opensSentence || caption?.label)) return undefined;
  const isElsewhere = (other?: Lines): boolean => placeOf(own) !== placeOf(other) && placeOf(own) !== placeOf();
  const overlaps =
    (before && isElsewhere(before) && pauseAfter(before, own) < 0) ||
    (after && isElsewhere(after) && pauseAfter(own, after) < 0);
  if (overlaps) return "sign";
  if (goesOn(own)) return undefined;
  if (hasSmallLetters && isInCapitals(textOfCue(own)) && (isApart(own, after) || isElsewhere(after))) return "sign";
  if ((before && isSpeech(before) && !endsInTerminal(lastSpoken(before))) || goesOn(after)) return undefined;
  if (isElsewhere(after) || (hasSmallLetters && own.some((line) => isInCapitals(textOfCue([line]))))) return "sign";
  if (!hasShortLines(own)) return undefined;
  if (isItalic(own) && (!after || !isItalic(after) || !isMarked(after))) return "lyric";
  return looksLikeTitle(own, after) && (after || (before && isApart(before, own))) ? "sign" : undefined;
}

export function markSigns(cues: readonly Lines[]): void {
  const speech = cues.filter(isSpeech);
  const hasSmallLetters = speech.some((lines) => /\p{Ll}/u.test(textOfCue(lines)));
  const ordinary = speech.filter(
    (lines) => isMarked(lines) || !(isItalic(lines) || (hasSmallLetters && isInCapitals(textOfCue(lines)))),
  );
  const sure = ordinary.filter((lines, k) => isMarked(lines) || !looksLikeTitle(lines, ordinary[k + 1]));
  if (!(share(sure, isMarked) >= LEAST_MARKED.ofSpeech && share(ordinary, isMarked) >= LEAST_MARKED.ofAll)) return;
  cues.forEach((lines, i) => {
    // A puzzled look, after a sentence that has its own mark.
    const isMarksAlone = /^[?!？！.…]+$/.test(textOfCue(lines)) && i > 0 && endsInTerminal(textOfCue(cues[i - 1]));
    const aside = isMarksAlone ? "sign" : isMarked(lines) ? undefined : asideAt(cues, i, hasSmallLetters);
    if (aside) markAside(lines, aside, true);
  });
}
