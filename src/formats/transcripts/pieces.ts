import { PHRASAL_SCRIPTS } from "../../language/scripts.js";
import { runsOf } from "../../lists.js";
import { givenText, joinSpelled } from "../../speech/spelling.js";
import { type Place, placesOf } from "./align.js";
import { type Entry, isWord, labelled, lettersOf, textOf } from "./entries.js";
import { withFragmentsJoined } from "./fragments.js";
import { attachMarks } from "./lone-marks.js";
import { carriesSpaces } from "./spacing-habits.js";
import { phrase, tokensOf } from "./tokens.js";

// A recogniser's text gives the words. Its timed pieces point into that text, and give times and labels only.

interface Placed extends Place {
  readonly piece: Entry;
}

/** A token of the text, with the pieces that hold any of its letters. */
interface Token {
  readonly entry: Entry;
  readonly from: number;
  readonly to: number;
  readonly pieces: readonly Placed[];
}

/** Pieces with more tokens than this on average are phrases. */
const TOKENS_IN_A_WORD = 4;
const ENDS_PHRASAL = new RegExp(`[${PHRASAL_SCRIPTS}]$`);
/** Surely one word: no space, and no script that does without them. */
const PLAIN_WORD = /^[!-~\u00a1-\u0dff]+$/;
const ENDS_IN_LETTER = /[\p{L}\p{N}\p{M}]$/u;

function pointInto(text: string, pieces: readonly Entry[]): Token[] {
  const entries = tokensOf(text, true);
  const letters = entries.map(({ word }) => lettersOf(word));
  const spoken = pieces.map((piece) => ({ piece, own: lettersOf(piece.word) })).filter(({ own }) => own !== "");
  const placed = placesOf(
    letters,
    spoken.map(({ own }) => own),
  ).flatMap((place, i) =>
    place ? { from: place.from, to: place.to, isExact: place.isExact, piece: spoken[i].piece } : [],
  );
  // Where pieces share a place that runs past a token, the first alone stands for them, which keeps the work linear.
  const shared = runsOf(placed, (a, b) => a.from === b.from);
  let [to, first] = [0, 0];
  return entries.map((entry, i) => {
    const from = to;
    to += letters[i].length;
    while (shared[first]?.[0].to <= from) first++;
    const own: Placed[] = [];
    for (let k = first; from < to && shared[k]?.[0].from < to; k++)
      for (const place of shared[k][0].to <= to ? shared[k] : [shared[k][0]]) own.push(place);
    return { entry, from, to, pieces: own };
  });
}

/** Characters that one piece holds stay together, if the piece is a word. A Thai phrase is cut only between pieces. */
function grouped(tokens: readonly Token[], pieceCount: number): Token[][] {
  const areWords = tokens.length <= TOKENS_IN_A_WORD * pieceCount;
  return runsOf(tokens, (left, right) => {
    const [last, next] = [left.pieces.at(-1), right.pieces[0]];
    const ending = left.entry.word.slice(-2);
    if (right.entry.spaceBefore !== "") return false;
    if (ENDS_PHRASAL.test(ending) && ENDS_PHRASAL.test(right.entry.word[0]))
      return last?.to !== left.to && next?.from !== right.from;
    return areWords && last !== undefined && last === next && last.isExact && ENDS_IN_LETTER.test(ending);
  });
}

function timed(tokens: readonly Token[], pieces: readonly Entry[]): Entry[] {
  let speaking = pieces[0];
  const words = grouped(tokens, pieces.length).map((run): Entry => {
    const [head, tail] = [run[0], run[run.length - 1]];
    const [first, last, before] = [head.pieces[0], tail.pieces.at(-1), speaking];
    speaking = first?.piece ?? speaking;
    const opening = first?.from >= head.from ? first.piece : undefined;
    const closing = last && last.to <= tail.to ? last.piece : undefined;
    return {
      word: textOf(run.map(({ entry }) => entry)),
      // In a text that interleaves channels, the space stood after another channel's word.
      spaceBefore: before?.channel === speaking?.channel ? head.entry.spaceBefore : undefined,
      start: opening?.start,
      end: closing?.end,
      estimated: opening?.estimated ?? closing?.estimated,
      speaker: speaking?.speaker,
      channel: speaking?.channel,
      recording: speaking?.recording,
    };
  });
  return attachMarks(words);
}

/** The words of pieces that make up a text when they are put end to end. */
export const joinPieces = (pieces: readonly Entry[]): Entry[] => timed(pointInto(textOf(pieces), pieces), pieces);

/** Each entry is a word, or else a phrase that is cut up. */
export function wholeWords(entries: readonly Entry[]): Entry[] {
  const phrases = entries.map(({ word, start, end }) => (PLAIN_WORD.test(word) ? undefined : phrase(word, start, end)));
  const areWords = phrases.reduce((sum, own) => sum + (own?.length ?? 1), 0) <= TOKENS_IN_A_WORD * entries.length;
  const words = entries.flatMap((entry, i) => {
    const own = phrases[i];
    if (!own) return entry;
    const holdsOne = own.slice(1).every(({ spaceBefore }, k) => spaceBefore === "" && ENDS_IN_LETTER.test(own[k].word));
    if (own.length <= 1 || (areWords && holdsOne)) return [entry];
    own[0].spaceBefore = entry.spaceBefore;
    return labelled(own, entry);
  });
  return attachMarks(words);
}

/** The words of a list that came without a text. */
export const wordsOfList = (pieces: readonly Entry[]): Entry[] =>
  carriesSpaces(pieces) ? joinPieces(pieces) : wholeWords(withFragmentsJoined(pieces));

export const letterCount = (pieces: readonly Entry[]): number => lettersOf(textOf(pieces)).length;

/** A text that stops before this share of its pieces' letters was cut short. */
const LEAST_TEXT = 0.5;

/** The words of a text, with the times and labels of the pieces that point into it. */
export function wordsIn(text: string | undefined, pieces: readonly Entry[]): Entry[] {
  if (pieces.length === 0) return phrase(text ?? "");
  if (!text || !isWord(text)) return wordsOfList(pieces);
  const [written, listed] = [lettersOf(text), lettersOf(textOf(pieces))];
  const isCutShort = written.length < LEAST_TEXT * listed.length && listed.startsWith(written);
  return isCutShort ? wordsOfList(pieces) : timed(pointInto(text, pieces), pieces);
}

/** Words as they stood in their file. */
export const writtenOut = (words: readonly Entry[]): string =>
  joinSpelled(words.map((word) => ({ word, text: givenText(word) })));

/**
 * Keeps a list's own words, such as the spoken forms of numbers, and notes how the text writes them. Text that no word
 * points to is written with the next word, or with the last.
 */
export function writtenAsIn(text: string, listed: readonly Entry[]): Entry[] {
  const words = attachMarks(listed.filter(({ word }) => lettersOf(word) !== ""));
  if (words.length === 0 || !isWord(text)) return wordsIn(text, listed);
  // With its index for its end, each listed word shows up in the written word that it closes.
  const written = wordsIn(
    text,
    words.map(({ word }, end) => ({ word, end })),
  );
  const shares = words.map((): Entry[] => []);
  const lastOwner = written.findLast(({ end }) => end !== undefined)?.end ?? words.length - 1;
  for (const run of runsOf(written, ({ end }) => end === undefined))
    for (const word of run) shares[run[run.length - 1].end ?? lastOwner].push(word);
  return words.map((word, i) => {
    const writtenAs = writtenOut(shares[i]);
    const spaceBefore = shares[i][0]?.spaceBefore;
    // A word that only gains marks needs no second form.
    return shares[i].length === 1 && writtenAs.includes(word.word) && lettersOf(writtenAs) === lettersOf(word.word)
      ? { ...word, word: writtenAs, spaceBefore }
      : { ...word, writtenAs, spaceBefore };
  });
}

/** A text of several channels may have them in another order than its list has, and then says nothing of the list. */
export function wordsInMixed(text: string, pieces: readonly Entry[]): Entry[] {
  const channels = new Set(pieces.flatMap(({ channel }) => channel ?? []));
  if (channels.size < 2 || lettersOf(text) === lettersOf(textOf(pieces))) return wordsIn(text, pieces);
  return wordsOfList(pieces);
}
