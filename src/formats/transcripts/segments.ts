import { BLANK_AUDIO, markConventions } from "./asides.js";
import { type Entry, isWord, LONGEST_PAUSE_IN_WORD, labelled, lettersOf, pauseBetween, textOf } from "./entries.js";
import { joinPieces, wordsIn } from "./pieces.js";
import { type Passage, TOUCHING, timedWords, withoutRepeats } from "./repeats.js";
import { areTokens, areWordSized, isMostlyUnspaced, phrasesCarrySpaces } from "./spacing-habits.js";
import { phrase } from "./tokens.js";
import { checkWordSigns, RUNNING_WORD } from "./word-limit.js";

/** A stretch of text with times and labels, and perhaps timed pieces that point into it. */
export interface Segment extends Entry {
  readonly pieces?: readonly Entry[];
}

const GOES_ON = /^(?:\p{Ll}|\p{Lo}|\p{M}|\p{N}|['’.,-][\p{L}\p{N}])/u;
/** A tool that cuts words does so often. An editor who retyped a cue leaves out one space. */
const LEAST_CUTS = 2;
const LEAST_CUT_SHARE = 0.03;

const goesOn = (before: Entry, text: Entry): boolean =>
  /[\p{L}\p{N}\p{M}'’-]$/u.test(before.word) && GOES_ON.test(text.word) && !(pauseBetween(before, text) > TOUCHING);

/** Puts the words of texts end to end. Where the texts bring their own spaces, one without goes on with a word. */
export function rejoined(texts: readonly Entry[], wordsOfEach: readonly Entry[][]): Entry[] {
  if (!phrasesCarrySpaces(texts)) return wordsOfEach.flat();
  const cuts = texts.map((text, i) => i > 0 && goesOn(texts[i - 1], text));
  const cutsWords = cuts.filter(Boolean).length >= Math.max(LEAST_CUTS, LEAST_CUT_SHARE * texts.length);
  const words: Entry[] = [];
  wordsOfEach.forEach((own, i) => {
    const text = texts[i];
    const isCut = cutsWords && cuts[i] && own[0]?.speaker === words.at(-1)?.speaker;
    const last = isCut && own.length > 0 ? words.pop() : undefined;
    const first = last ? joinPieces([last, own[0]]) : own.slice(0, 1);
    if (first[0]) first[0].spaceBefore = last ? last.spaceBefore : /^ /.test(text.word) ? " " : undefined;
    for (const word of [...first, ...own.slice(1)]) words.push(word);
  });
  return words;
}

/** Untimed words at a segment's edges lie within it, not somewhere in the silence around it. */
function pointedWords({ word: text, pieces = [], start, end }: Segment): Entry[] {
  const words = wordsIn(text, pieces);
  const isUntimed = (word?: Entry): boolean => word !== undefined && word.start === undefined && word.end === undefined;
  const [opens, closes] = [isUntimed(words[0]), isUntimed(words.at(-1))];
  if (opens && start !== undefined) Object.assign(words[0], { start, estimated: "both" });
  if (closes && end !== undefined) Object.assign(words[words.length - 1], { end, estimated: "both" });
  return words;
}

const withoutSpaces = (text: string): string => text.replace(/\s+/g, "");

/** Editors change a file's segments and leave its whole text as it was, so that counts only if it agrees with them. */
const agrees = (wholeText: string, spelled: string): boolean =>
  lettersOf(wholeText) === lettersOf(spelled) && withoutSpaces(wholeText).length >= withoutSpaces(spelled).length;

const LATIN_PAIR = /^[a-z\d]{2}$/i;

/** Whisper's whole text is its segments end to end. In Chinese that runs "25" and "30" together, across any pause. */
function partedAtPauses(wholeText: string, segments: readonly Segment[]): string {
  if (wholeText.trim() !== textOf(segments).trim() || !isMostlyUnspaced(segments)) return wholeText;
  const runsIn = (before: Segment | undefined, own: Segment): boolean =>
    before !== undefined &&
    LATIN_PAIR.test(before.word.slice(-1) + own.word[0]) &&
    pauseBetween(before, own) > LONGEST_PAUSE_IN_WORD;
  return segments.map((own, i) => (runsIn(segments[i - 1], own) ? ` ${own.word}` : own.word)).join("");
}

/** The words of segments, or of single words that a file lists as segments. `wholeText` is the file's, if it has one. */
export function wordsOfSegments(segments: readonly Segment[], wholeText = ""): Entry[] {
  const spelled = segments.map(({ word, pieces = [] }) => (word.trim() ? word : textOf(pieces))).join("");
  checkWordSigns(spelled, RUNNING_WORD);
  if (!isWord(spelled))
    return phrase(isWord(wholeText) ? wholeText : spelled, segments[0]?.start, segments.at(-1)?.end);
  if (segments.every(({ pieces }) => !pieces?.length) && (areWordSized(segments) || areTokens(segments)))
    return wordsIn(wholeText, segments);

  const passages = segments.map((segment): Passage => {
    const { start, end, pieces = [] } = segment;
    const words = labelled(pieces.length > 0 ? pointedWords(segment) : phrase(segment.word), segment);
    return {
      start,
      end,
      lines: words.length > 0 && segment.word.trim() !== BLANK_AUDIO ? [words] : [],
      firstTimed: pieces.length > 0 ? 0 : undefined,
    };
  });
  // What the whole text bears out is no repeat.
  const isTrue = agrees(wholeText, spelled);
  const fresh = isTrue ? passages.map(({ lines }) => lines.flat()) : withoutRepeats(passages).fresh;
  // Words with their own times take none from their segment.
  const spans = passages.map((own) => (own.firstTimed === undefined ? own : { lines: own.lines }));
  const words = timedWords(spans, { fresh, rolls: false });
  markConventions(fresh.filter(({ length }) => length > 0).map((line) => [line]));
  // The whole text does not show to which segment a note or a dash belongs.
  const followsText = isTrue && !words.some(({ caption }) => caption);
  return followsText ? wordsIn(partedAtPauses(wholeText, segments), words) : rejoined(segments, fresh);
}
