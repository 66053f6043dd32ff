import { endsInMark, endsInTerminal } from "../../language/marks.js";
import { isSpoken } from "../../speech/caption.js";
import { positionKey } from "../looks.js";
import { type Entry, pauseBetween } from "./entries.js";
import { writtenOut } from "./pieces.js";

// What can be told of a cue at a glance.

/** A cue's or a segment's words, line by line. No line is empty. */
export type Lines = readonly (readonly Entry[])[];

/** Few subtitlers write a longer line. A Han character, a kana or a Hangul syllable counts as two. */
const LONGEST_LINE = 50;
const WIDE = /[\u3000-\ud7a3\uff00-\uff60]/g;

/** Subtitles in Arabic and Hebrew have invisible marks of direction round their lines. */
export const withoutDirection = (text: string): string => text.replace(/\p{Bidi_Control}/gu, "");

export const share = (cues: readonly Lines[], test: (lines: Lines, i: number) => boolean): number =>
  cues.filter(test).length / cues.length;

export const textOfCue = (lines: Lines): string => withoutDirection(writtenOut(lines.flat()));
export const isSpeech = (lines: Lines): boolean => lines.some((line) => line.some(isSpoken));
export const lastSpoken = (lines: Lines): string => withoutDirection(lines.flat().findLast(isSpoken)?.word ?? "");
export const isMarked = (lines: Lines): boolean => endsInMark(lastSpoken(lines)) || /[-–]$/.test(lastSpoken(lines));
export const placeOf = (lines?: Lines): string => positionKey(lines?.[0][0].caption?.position);

export const hasShortLines = (lines: Lines): boolean =>
  lines.every((line) => textOfCue([line]).replace(WIDE, "$&$&").length <= LONGEST_LINE);

/** Whether it goes on past a sentence's end, and stops in mid-phrase. */
export const straddles = (lines: Lines): boolean =>
  !isMarked(lines) && lines.some((line) => line.slice(0, -1).some(({ word }) => endsInTerminal(word)));

/** In seconds. */
export const pauseAfter = (own: Lines, next: Lines): number => pauseBetween(own.flat().at(-1) ?? own[0][0], next[0][0]);
