import { type Entry, isWord, labelled, lettersOf, textOf } from "./entries.js";
import { joinPieces, wordsIn } from "./pieces.js";
import { type Passage, TOUCHING, timedWords, withoutRepeats } from "./repeats.js";
import { areTokens, areWordSized, phrasesCarrySpaces } from "./spacing-habits.js";
import { phrase } from "./tokens.js";

/** A stretch of text with times and labels, and perhaps timed pieces that point into it. */
export interface Segment extends Entry {
  readonly pieces?: readonly Entry[];
}

const GOES_ON = /^(?:\p{Ll}|\p{Lo}|\p{M}|\p{N}|['’.,-][\p{L}\p{N}])/u;

/** Puts the words of texts end to end. Where the texts bring their own spaces, one without goes on with a word. */
export function rejoined(texts: readonly Entry[], wordsOfEach: readonly Entry[][]): Entry[] {
  if (!phrasesCarrySpaces(texts)) return wordsOfEach.flat();
  const words: Entry[] = [];
  wordsOfEach.forEach((own, i) => {
    const [text, before] = [texts[i], texts[i - 1]];
    const isCut =
      before &&
      /\S$/.test(before.word) &&
      GOES_ON.test(text.word) &&
      !((text.start ?? 0) - (before.end ?? 0) > TOUCHING) &&
      own[0]?.speaker === words.at(-1)?.speaker;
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

/** The words of segments, or of single words that a file lists as segments. `wholeText` is the file's, if it has one. */
export function wordsOfSegments(segments: readonly Segment[], wholeText = ""): Entry[] {
  const spelled = segments.map(({ word, pieces = [] }) => (word.trim() ? word : textOf(pieces))).join("");
  if (!isWord(spelled))
    return phrase(isWord(wholeText) ? wholeText : spelled, segments[0]?.start, segments.at(-1)?.end);
  const isTrue = agrees(wholeText, spelled);
  if (segments.every(({ pieces }) => !pieces?.length) && (areWordSized(segments) || areTokens(segments)))
    return wordsIn(wholeText, segments);

  const passages = segments.map((segment): Passage => {
    const { start, end, pieces = [] } = segment;
    const words = labelled(pieces.length > 0 ? pointedWords(segment) : phrase(segment.word), segment);
    return { start, end, lines: words.length > 0 ? [words] : [], firstTimed: pieces.length > 0 ? 0 : undefined };
  });
  // What the whole text bears out is no repeat.
  const fresh = isTrue ? passages.map(({ lines }) => lines.flat()) : withoutRepeats(passages).fresh;
  // Words with their own times take none from their segment.
  const spans = passages.map((own) => (own.firstTimed === undefined ? own : { lines: own.lines }));
  const words = timedWords(spans, { fresh, rolls: false });
  return isTrue ? wordsIn(wholeText, words) : rejoined(segments, fresh);
}
