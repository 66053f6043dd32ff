import { endsInMark, endsInTerminal } from "../../language/marks.js";
import type { Caption } from "../../speech/caption.js";
import { type Lines, withoutDirection } from "./cue-shapes.js";
import { type Entry, isWord } from "./entries.js";
import { addToCaption } from "./styled-words.js";

// What captions and recognisers' segments show by convention: a new speaker's dash, a sound's name and a song's words.

/** whisper.cpp writes this for silence. */
export const BLANK_AUDIO = "[BLANK_AUDIO]";

const TURN_MARK = /^(?:[-‐–—](?![-–—])|>>)\s*/;
const BRACKETED = /^(?:[[［【][^[\]［］【】]*[\]］】]\s*|[(（][^()（）]*[)）]\s*|\*[^*]+\*\s*)+$/;
const OPENS_BRACKET = /^[[［【(（]/;
const OPENS_SONG = /^(?:[♪♫♬♩🎵🎶]|# )/u;
const CLOSES_SONG = /(?:[♪♫♬♩🎵🎶]| #)$/u;
/** A verse whose notes stand only at its two ends has at most this many cues. */
const LONGEST_VERSE = 8;

const textOfLine = (line: readonly Entry[]): string => withoutDirection(line.map(({ word }) => word).join(" ")).trim();
const contentOf = (lines: Lines): string => textOfLine(lines.flat()).replace(TURN_MARK, "");

/** Makes an aside of some of a cue's lines. It keeps their layout. */
export function markAside(lines: Lines, aside: Caption["aside"], opensCue: boolean): void {
  lines.forEach((line, k) => {
    for (const word of line) addToCaption(word, { aside });
    addToCaption(line[0], { opens: k === 0 && opensCue ? "cue" : "line" });
  });
}

/** A dash may also be a minus, the hyphen of "avez-vous", or a pause in mid-sentence. Two in a cue are speakers. */
function markTurns(lines: Lines, wordBefore = ""): void {
  const dashed = [...lines.entries()].filter(([, line]) => TURN_MARK.test(textOfLine(line)));
  for (const [k, line] of dashed) {
    const before = lines[k - 1]?.at(-1)?.word ?? wordBefore;
    const text = textOfLine(line);
    const goesOn = /^(?:[-‐]|[–—]\s*)\p{Ll}/u.test(text) && before !== "" && !endsInMark(before);
    const isDoubtful = goesOn || /^[-–]\.?\d/.test(text);
    if (dashed.length > 1 || !isDoubtful) addToCaption(line[0], { opensSentence: true });
  }
}

/** A sound that follows a sentence on its line. A sentence in parentheses has a mark of its own. */
function trailingSound(line: readonly Entry[]): readonly Entry[] {
  const from = line.findLastIndex(({ word }) => OPENS_BRACKET.test(word));
  const text = textOfLine(line.slice(from));
  const isSound = from > 0 && endsInTerminal(line[from - 1].word) && BRACKETED.test(text) && !endsInTerminal(text);
  return isSound ? line.slice(from) : [];
}

function markSounds(lines: Lines): void {
  const areAllSound = BRACKETED.test(contentOf(lines));
  lines.forEach((line, k) => {
    const [text, above] = [contentOf([line]), lines[k - 1]?.at(-1)];
    // A line in parentheses may be part of a sentence.
    const isApart = !text.startsWith("(") || !above || endsInTerminal(above.word) || line[0].caption?.opensSentence;
    if (areAllSound || (BRACKETED.test(text) && isApart)) markAside([line], "sound", k === 0);
    else for (const word of trailingSound(line)) addToCaption(word, { aside: "sound" });
  });
}

/** The lines from an opening note to a closing one, or else to the cue's end or the next speaker. */
function markLyrics(lines: Lines, isInVerse: boolean): void {
  let isSung = isInVerse;
  lines.forEach((line, k) => {
    if (line[0].caption?.aside) return;
    const text = contentOf([line]);
    const closes = CLOSES_SONG.test(text);
    // A note after a finished sentence is music of its own.
    const endsSong = closes && !endsInTerminal(text.replace(CLOSES_SONG, ""));
    isSung = OPENS_SONG.test(text) || (isSung && !line[0].caption?.opensSentence) || endsSong;
    if (isSung) markAside([line], "lyric", k === 0);
    if (closes) isSung = false;
  });
}

export function markConventions(cues: readonly Lines[]): void {
  const texts = cues.map(contentOf);
  let verseEnd = -1;
  cues.forEach((lines, i) => {
    markTurns(lines, cues[i - 1]?.at(-1)?.at(-1)?.word);
    markSounds(lines);
    markLyrics(lines, i <= verseEnd);
    if (!OPENS_SONG.test(texts[i]) || CLOSES_SONG.test(texts[i]) || !isWord(texts[i])) return;
    const later = texts.slice(i + 1, i + LONGEST_VERSE);
    const next = later.findIndex((text) => OPENS_SONG.test(text) || CLOSES_SONG.test(text));
    if (next >= 0 && !OPENS_SONG.test(later[next])) verseEnd = i + 1 + next;
  });
}
