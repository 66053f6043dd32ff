import { runsOf } from "../../lists.js";
import type { Caption } from "../../speech/caption.js";
import { BLANK_AUDIO } from "./asides.js";
import { isGeneric, speakerPrefixes } from "./caption-speakers.js";
import type { Cue, Span } from "./cue.js";
import { type CuePassage, keepLooks } from "./cue-looks.js";
import { type Entry, isWord, textOf, withoutSoundTags } from "./entries.js";
import { withFragmentsJoined } from "./fragments.js";
import { mergeHighlights } from "./highlights.js";
import { attachClosers } from "./lone-marks.js";
import { joinPieces } from "./pieces.js";
import { HOLDING, timedWords, withoutRepeats } from "./repeats.js";
import { rejoined } from "./segments.js";
import { areTokens } from "./spacing-habits.js";
import { tidyStyle } from "./styled-words.js";
import { phrase } from "./tokens.js";
import { checkWordSigns, RUNNING_WORD } from "./word-limit.js";

// From the cues of any caption format to words.

/** The share of cues that only hold the screen in YouTube's captions is about a half. */
const LEAST_HOLDING = 0.25;

const isTimed = ({ start, end }: Span): boolean => start !== undefined || end !== undefined;

/** A cue's lines, cut also where the voice changes. A start passes over white space to the text that it is for. */
function spansByLine({ spans }: Cue): Span[][] {
  let [line, waiting]: [number, number?] = [0];
  const parts = spans.flatMap(({ word, start, end, voice, style }) => {
    waiting = start ?? waiting;
    const texts = word.split("\n");
    const lastFilled = texts.findLastIndex((text) => text.trim());
    return texts.map((text, k) => {
      const span = {
        word: text,
        start: text.trim() ? waiting : undefined,
        end: k === lastFilled ? end : undefined,
        voice,
        style,
      };
      if (text.trim()) waiting = undefined;
      line += Number(k > 0);
      return { line, span };
    });
  });
  return runsOf(parts, (a, b) => a.line === b.line && a.span.voice === b.span.voice)
    .map((run) => run.map(({ span }) => span))
    .filter((own) => textOf(own).trim());
}

/** Takes characters off the front of a line. */
function after(length: number, line: readonly Span[]): Span[] {
  let left = length;
  return line.map((span) => {
    const word = span.word.slice(left);
    left = Math.max(0, left - span.word.length);
    return { ...span, word };
  });
}

/** Spans that differ only in style are one piece. */
function piecesOf(line: readonly Span[]): Entry[] {
  return runsOf(line, (a, b) => a.end === undefined && b.start === undefined).map((run) => ({
    word: textOf(run),
    start: run[0].start,
    end: run[run.length - 1].end,
  }));
}

function passagesOf(cues: readonly Cue[], isAutomatic: boolean): CuePassage[] {
  const allLines = cues.map((cue) => spansByLine(cue).filter((line) => textOf(line).trim() !== BLANK_AUDIO));
  const prefixOf =
    isAutomatic || cues.some(({ spans }) => spans.some(({ voice }) => voice))
      ? undefined
      : speakerPrefixes(allLines.map(([first = []]) => textOf(first).trim()));
  let named: string | undefined;
  let label: Caption["label"];
  return cues.map(({ start, end, opensPart, position }, i) => {
    let [count, firstTimed]: [number, number?] = [0];
    const read = allLines[i].map((line, k) => {
      const text = textOf(line);
      const prefix = prefixOf?.(text.trim(), k === 0);
      named = prefix?.name ?? named;
      const style = tidyStyle({ ...line.find(({ word }) => word.trim())?.style, color: undefined });
      if (prefix && !isGeneric(prefix.name)) label = { ...style, text: text.trim().slice(0, prefix.length).trim() };
      const source = prefix ? after(text.search(/\S/) + prefix.length, line) : line;
      const pieces = piecesOf(source).map((piece) =>
        isAutomatic ? { ...piece, word: withoutSoundTags(piece.word) } : piece,
      );
      const words = (line.some(isTimed) ? joinPieces(pieces) : phrase(textOf(pieces))).map(
        (word): Entry => ({ ...word, speaker: line[0].voice ?? named }),
      );
      if (line.some(isTimed)) firstTimed ??= count;
      count += words.length;
      const own = { source, words, label, isNamed: prefix !== undefined || line[0].voice !== undefined };
      if (words.length > 0) label = undefined;
      return own;
    });
    const filled = read.filter(({ words }) => words.length > 0);
    return { start, end, opensPart, firstTimed, lines: filled.map(({ words }) => words), sources: filled, position };
  });
}

/** `isAutomatic` says that the markup is YouTube's, whose rows roll and whose sound tags are dropped. */
export function wordsOfCues(given: readonly Cue[], isAutomatic = false): Entry[] {
  const cues = mergeHighlights(given);
  const texts = cues.map(({ start, end, spans }) => ({
    word: textOf(spans),
    start,
    end,
    speaker: spans.at(-1)?.voice,
  }));
  checkWordSigns(texts.map(({ word }) => word).join("\n"), RUNNING_WORD);
  if (areTokens(texts)) return joinPieces(texts);
  const holding = texts.filter(
    ({ word, start, end = Number.NaN }, i) =>
      end - start <= HOLDING && isWord(word) && word.trim().includes(" ") && texts[i - 1]?.word.includes(word.trim()),
  );
  const rolls = isAutomatic || (holding.length > 0 && holding.length >= LEAST_HOLDING * cues.length);
  const passages = passagesOf(cues, rolls);
  const sifted = withoutRepeats(passages, rolls);
  timedWords(passages, sifted);
  if (!rolls && !sifted.rolls) keepLooks(passages, cues.length < given.length);
  return withFragmentsJoined(attachClosers(sifted.rolls ? sifted.fresh.flat() : rejoined(texts, sifted.fresh)));
}
