import { LineType, parse } from "clrc";
import { badInput } from "../../errors.js";
import { linesOf } from "../lines.js";
import { type Cue, clockSeconds, type Span, withWordEnds } from "./cue.js";
import { wordsOfCues } from "./cue-words.js";
import type { Reading } from "./entries.js";
import { checkTitle, mostlyFits } from "./fit.js";
import type { TranscriptReader } from "./reader.js";

// LRC, the format of timed lyrics. A line has only a start, and an empty line ends the one before.

const LINE_TIMES = /^(?:\[\d+:\d\d(?:[.,]\d+)?\] ?)*\[\d+:\d\d(?:[.,]\d+)?\]/;
/** A line in the first five minutes. */
const EARLY_LINE = /^\s*\[0*[0-4]:\d\d[.,]\d+\]/;
const TAG_LINE = /^\s*\[[a-z#]+:[^\]]*\]\s*$/i;
/** Players take a word's time in angle brackets or in square ones. */
const WORD_TIME = /[<[](\d+:\d\d[.,]\d+)[>\]]/;
/** A line with several times is sung several times. A song has far fewer repeats than this. */
const MAX_TIMES_A_LINE = 100;

/** The parser takes times only in their strictest spelling. */
function inStrictForm(line: string, index: number): string {
  return line.trim().replace(LINE_TIMES, (times) => {
    const all = [...times.matchAll(/(\d+):(\d\d)[.,]?(\d*)/g)];
    if (all.length > MAX_TIMES_A_LINE)
      throw badInput(`line ${index + 1}: an LRC line may have at most ${MAX_TIMES_A_LINE} times`);
    return all
      .map(
        ([, minutes, seconds, fraction]) =>
          `[${minutes.padStart(2, "0")}:${seconds}.${fraction.padEnd(3, "0").slice(0, 3)}]`,
      )
      .join("");
  });
}

function spansOf(content: string, shift: number): Span[] {
  const parts = content.split(WORD_TIME);
  return withWordEnds(
    parts.flatMap((word, i) =>
      i % 2 === 1 ? [] : { word, start: i > 0 ? Math.max(0, clockSeconds(parts[i - 1]) + shift) : undefined },
    ),
  );
}

function readLrc(text: string): Reading {
  const lines = parse(linesOf(text).map(inStrictForm).join("\n"));
  const first = lines.findIndex(({ type }) => type === LineType.LYRIC);
  if (first < 0) throw badInput("no LRC line was found; each starts with a time such as [00:01.50]");
  const isText = ({ type, raw }: (typeof lines)[number]): boolean =>
    type !== LineType.LYRIC && raw !== "" && !TAG_LINE.test(raw);
  checkTitle(
    lines.slice(0, first).map((line) => (isText(line) ? line.raw : "")),
    "the first timed line",
  );
  const stray = lines.slice(first).find(isText);
  if (stray)
    throw badInput(`line ${stray.lineNumber + 1}: this LRC line does not start with a time such as [00:01.50]`);
  const tag = (key: RegExp): string | undefined =>
    lines.flatMap((line) => (line.type === LineType.METADATA && key.test(line.key) ? line.value.trim() : []))[0];
  // A positive offset, in milliseconds, makes the lines come sooner.
  const shift = -Number(tag(/^offset$/i)) / 1000 || 0;
  const timed = lines
    .flatMap((line) => (line.type === LineType.LYRIC ? line : []))
    .map(({ startMillisecond, content }) => ({ start: Math.max(0, startMillisecond / 1000 + shift), content }))
    .sort((a, b) => a.start - b.start);
  const cues = timed.map(
    ({ start, content }, i): Cue => ({
      start,
      end: timed[i + 1]?.content.trim() === "" ? timed[i + 1].start : undefined,
      spans: spansOf(content, shift),
    }),
  );
  return { words: wordsOfCues(cues), language: tag(/^la(?:ng)?$/i) };
}

export const lrcReader: TranscriptReader = {
  name: "lrc",
  endings: [".lrc"],
  // A log's lines start with a time too, but with no fraction of a second, or with the time of day.
  detect: ({ lines }) =>
    lines.some((line) => EARLY_LINE.test(line)) &&
    mostlyFits(lines, (line) => LINE_TIMES.test(line.trim()) || TAG_LINE.test(line))
      ? "rows"
      : undefined,
  read: readLrc,
};
