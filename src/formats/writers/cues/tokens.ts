import { FORBIDDEN, type Gap, IN_WORD, phrase } from "../../../language/phrasing.js";
import type { SubtitleLanguage } from "../../../language/subtitle-language.js";
import { mayPart, wordStarts } from "../../../language/word-starts.js";
import { runsOf } from "../../../lists.js";
import type { Caption } from "../../../speech/caption.js";
import { isDoubtful } from "../../../speech/doubtful-times.js";
import { secondsToSay } from "../../../speech/estimate-times.js";
import { spaceBetween } from "../../../speech/spelling.js";
import { normalForm } from "../../../speech/units.js";
import { foldedForm } from "../../../speech/word-forms.js";
import { hasEnd, hasStart } from "../../../speech/words.js";
import { printable } from "../../controls.js";
import { type TimedWord, voiceOf } from "../timeline.js";
import { labelFor, type Token, textOfLine } from "./token.js";

// From a sentence's words to the tokens that cues are made of.

/** Slow speech takes this many times as long as usual. */
const SLOWEST = 2;
/** Brackets round this many words at most hold a sound's name, which is not broken. */
const LONGEST_TAG = 4;

/** A space within one timed text, unless it only sets off a mark. */
const BETWEEN_WORDS = /[\p{L}\p{N}\p{M}][^\p{L}\p{N} ]{0,4} (?=[^\p{L}\p{N} ]{0,4}[\p{L}\p{N}])/gu;

/** A word, or a part of one that holds several. */
interface Piece {
  readonly source: TimedWord;
  readonly text: string;
  readonly space: string;
  /** Its offset in the word. */
  readonly from: number;
  /** Whether a line may start with it. */
  readonly isFree: boolean;
}

function piecesOf(sentence: readonly TimedWord[]): Piece[] {
  const spaces = sentence.map((word, i) => (i > 0 ? spaceBetween(sentence[i - 1], word) : ""));
  const starts = wordStarts(sentence.map(({ text }, i) => spaces[i] + text).join(""));
  let offset = 0;
  return sentence.flatMap((source, i) => {
    const [{ text }, space] = [source, spaces[i]];
    const at = offset + space.length;
    offset = at + text.length;
    const cuts = new Set([
      0,
      ...Array.from(text.matchAll(BETWEEN_WORDS), ({ index, 0: found }) => index + found.length),
    ]);
    for (let k = 1; k < text.length; k++) if (starts.has(at + k) && text[k - 1].trim()) cuts.add(k);
    const isParted = /^[ \u3000]/.test(space) && mayPart("", text.replace(/^\.+/, ""));
    return [...cuts]
      .sort((a, b) => a - b)
      .map((from, k, all) => ({
        source,
        from,
        text: text.slice(from, all[k + 1]).replace(/ $/, ""),
        space: k === 0 ? space : text[from - 1] === " " ? " " : "",
        isFree: k > 0 || isParted || starts.has(at),
      }));
  });
}

const endsSource = ({ source, from, text }: Piece): boolean => from + text.length === source.text.length;

function gapAfter(word: readonly Piece[], next: Piece | undefined, doubtful: ReadonlySet<TimedWord>): Gap {
  const last = word[word.length - 1];
  const { source } = last;
  const isBetween = next !== undefined && endsSource(last);
  return {
    text: textOfLine(word),
    isSpaced: next?.space !== "",
    probability: isBetween ? source.probability : 0,
    commaProbability: isBetween ? source.commaProbability : 0,
    bare: source.bare,
    pause: isBetween && !doubtful.has(source) && !doubtful.has(next.source) ? next.source.start - source.end : 0,
    endsSegment: isBetween && !hasStart(source.word) && hasEnd(source.word),
  };
}

/** A piece's share of its word's caption. Only the first opens what the word does. */
function captionOf({ source: { word, text: whole }, from, text }: Piece): Caption | undefined {
  if (!word.caption || text === whole) return word.caption;
  const { aside, position } = word.caption;
  const styles = word.caption.styles?.map((range) => ({
    ...range,
    from: (range.from ?? 0) - from,
    to: (range.to ?? whole.length) - from,
  }));
  return { ...(from === 0 ? word.caption : { aside, position }), styles };
}

/** The positions of the words within a short pair of square brackets, but for the last. */
function insideTags(gaps: readonly Gap[]): Set<number> {
  return new Set(
    gaps.flatMap(({ text }, i) => {
      if (!text.includes("[")) return [];
      const length = gaps.slice(i, i + LONGEST_TAG).findIndex((own) => own.text.includes("]"));
      return Array.from({ length: Math.max(0, length) }, (_, k) => i + k);
    }),
  );
}

/** Puts a speaker's name before a token, which hands on to it whatever it opens. */
export function withLabel(token: Token, { text, ...style }: NonNullable<Caption["label"]>): Token[] {
  const { opens, opensSentence, label, ...kept } = token.caption ?? {};
  return [
    labelFor(token, printable(text), FORBIDDEN / 2, style),
    { ...token, space: " ", caption: token.caption && kept },
  ];
}

/** `before` is the word that precedes the sentence, if any does. */
export function tokensOf(sentence: readonly TimedWord[], language: SubtitleLanguage, before?: TimedWord): Token[] {
  const words = runsOf(piecesOf(sentence), (_, next) => !next.isFree);
  const given = sentence.map(({ word }) => word);
  const doubtful = new Set(sentence.filter((_, i) => isDoubtful(given, i)));
  const gaps = words.map((word, i) => gapAfter(word, words[i + 1]?.[0], doubtful));
  const [phrased, tagged] = [phrase(gaps, language, (word) => foldedForm(normalForm(word))), insideTags(gaps)];
  return words.flatMap((word, i) =>
    word.map((piece, k): Token => {
      const { source, from, text } = piece;
      const timeAt = (at: number): number =>
        Math.round(source.start + ((source.end - source.start) * at) / source.text.length);
      const isLast = k === word.length - 1;
      return {
        text,
        space: i + k > 0 ? piece.space : before ? spaceBetween(before, source) : " ",
        start: timeAt(from),
        end: timeAt(from + text.length),
        isGuessed: from > 0 || !hasStart(source.word),
        longest: 1000 * SLOWEST * secondsToSay({ word: text }),
        voice: voiceOf(source),
        speaker: source.speaker,
        caption: captionOf(piece),
        opensWord: k === 0 && phrased[i].isWord,
        endsSentence: isLast && i === words.length - 1,
        breakCost: !isLast ? IN_WORD : tagged.has(i) ? FORBIDDEN : phrased[i].cost,
      };
    }),
  );
}
