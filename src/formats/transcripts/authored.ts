import { endsInTerminal } from "../../language/marks.js";
import { isSpoken, partedByCaption } from "../../speech/caption.js";
import { styleKey } from "../looks.js";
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
import { pauseBetween } from "./entries.js";
import { markSigns } from "./signs.js";
import { addToCaption } from "./styled-words.js";

// Tells subtitles that a person laid out from a recogniser's.

const MOST = 0.5;
/** The shares of a person's cues that at least have short lines, and end in a mark. */
const LEAST_SHORT = 0.75;
const LEAST_MARKED = 0.5;
/** The share of them that at most go on past a sentence's end and stop in mid-phrase. */
const MOST_STRADDLING = 0.1;
/** Fewer cues than this may meet those shares by chance. */
export const LEAST_CUES = 10;
/** In seconds. The writers may join a shorter cue to another. */
const BRIEF = 1;
/** In seconds. Cues that are closer than this follow straight on. */
const LEAST_PAUSE = 0.5;

/** Chinese, Japanese, Korean and Thai subtitles have no full stops, by custom. */
const STOPLESS_SCRIPT = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Hangul}\p{sc=Thai}]/u;
const FULL_STOP = /。|(?<!\.)\.$/;
const OTHER_PUNCTUATION = /[?!？！…⋯\u3000]|\.\.\./;

/** What no recogniser writes: styles or places that vary, and two speakers' dashes in one cue. */
function showsHand(cues: readonly Lines[]): boolean {
  const styles = new Set(cues.flat(2).map(({ caption }) => styleKey(caption?.styles?.[0])));
  return (
    styles.size > 1 ||
    new Set(cues.map(placeOf)).size > 1 ||
    cues.some((lines) => lines.slice(1).some(([first]) => first.caption?.opensSentence))
  );
}

const isInStoplessScript = (speech: readonly Lines[]): boolean =>
  share(speech, (lines) => STOPLESS_SCRIPT.test(textOfCue(lines))) > MOST;

/** Without a sign of punctuation or layout, and where each cue touches the next, it is a recogniser that left them out. */
function leavesOutStops(speech: readonly Lines[]): boolean {
  const texts = speech.map(textOfCue);
  return (
    isInStoplessScript(speech) &&
    !texts.some((text) => FULL_STOP.test(text)) &&
    speech.some((lines, i) => lines.length > 1 || OTHER_PUNCTUATION.test(texts[i])) &&
    share(speech, (lines, i) => i + 1 === speech.length || pauseAfter(lines, speech[i + 1]) > 0) > MOST
  );
}

function followsSense(speech: readonly Lines[], hasLayout: boolean): boolean {
  return (
    share(speech, isMarked) >= (hasLayout || speech.length >= LEAST_CUES ? LEAST_MARKED : 1) &&
    share(speech, straddles) <= MOST_STRADDLING
  );
}

/** Whether the writers would make the same cue of it without being told. */
function isPlain(lines: Lines, i: number, cues: readonly Lines[]): boolean {
  const [line] = lines;
  const isOneSentence = line.findIndex(({ word }) => endsInTerminal(word)) === line.length - 1;
  const isUnhurried = -pauseBetween(line[line.length - 1], line[0]) >= BRIEF;
  return isOneSentence && isUnhurried && !(i > 0 && pauseAfter(cues[i - 1], lines) < 0);
}

/** Whether a cue goes straight on with the sentence of the one before. */
function runsOn(before: Lines, own: Lines): boolean {
  const [last, first] = [before.flat().at(-1) ?? before[0][0], own[0][0]];
  const isSameTurn = last.speaker === first.speaker && !partedByCaption(last, first) && isSpoken(first);
  return isSameTurn && !endsInTerminal(lastSpoken(before)) && Math.abs(pauseAfter(before, own)) < LEAST_PAUSE;
}

/** Marks the signs, and the cues and lines if a person laid them out. Returns whether one did. */
export function markAuthored(cues: readonly Lines[], seemsMeeting: boolean): boolean {
  const hasHand = showsHand(cues);
  if (seemsMeeting && !hasHand) return false;
  markSigns(cues);
  const speech = cues.filter(isSpeech);
  const hasLayout = cues.some((lines) => lines.length > 1 || lines[0][0].caption);
  const isLaidOut =
    share(speech, hasShortLines) >= LEAST_SHORT && (leavesOutStops(speech) || followsSense(speech, hasLayout));
  if (!hasHand && !isLaidOut) return false;
  if (!hasHand && !hasLayout && cues.every(isPlain)) return true;
  // Without full stops, only the cues tell where sentences end.
  const endsAtCues =
    !speech.some((lines) => FULL_STOP.test(textOfCue(lines))) &&
    (isInStoplessScript(speech) || share(speech, isMarked) < LEAST_MARKED);
  cues.forEach((lines, i) => {
    // A few cues do not show that a break within a sentence was meant.
    const isOpen = !endsAtCues && speech.length < LEAST_CUES && i > 0 && runsOn(cues[i - 1], lines);
    for (const [k, [first]] of lines.entries())
      if (k > 0 || !isOpen) addToCaption(first, { opens: k === 0 ? "cue" : "line" });
    if (endsAtCues) addToCaption(lines[0][0], { opensSentence: true });
  });
  return true;
}
