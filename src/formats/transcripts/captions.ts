import { decodeHTMLStrict } from "entities/decode";
import { badInput } from "../../errors.js";
import { linesOf, parseSeconds } from "../lines.js";
import { speakerPrefixes } from "./caption-speakers.js";
import { type Entry, phrase, type Reading, withoutSoundTags } from "./entries.js";
import type { TranscriptReader } from "./reader.js";

// SRT and WebVTT, YouTube's rolling kind included. Real files break the rules too often for a strict parser.

interface Cue {
  readonly start: number;
  readonly end: number;
  readonly lines: string[];
}

const CLOCK = String.raw`(?:\d+:)?\d+:\d+(?:[.,]\d+|:\d{3})?`;
const TIMING = new RegExp(`^(-?${CLOCK})\\s*-->\\s*(-?${CLOCK})`);
const ROLLING = new RegExp(`<${CLOCK}><c[.>]`);
const WORD_TIME = new RegExp(`<(${CLOCK})>`);

/** A cue that was shifted to before the start begins at 0. */
const timeOf = (clock: string): number => (clock[0] === "-" ? 0 : parseSeconds(clock.replace(/:(?=\d{3}$)/, ".")));

function readCues(text: string, isVtt: boolean): Cue[] {
  const lines = linesOf(text).map((line) => line.trim());
  const cues: Cue[] = [];
  let inCue = false;
  lines.forEach((line, i) => {
    const timing = TIMING.exec(line);
    const opensBlock = !lines[i - 1];
    const cue = cues.at(-1);
    if (timing) {
      cues.push({ start: timeOf(timing[1]), end: timeOf(timing[2]), lines: [] });
      inCue = true;
    } else if (
      /^\d+:[\d:.,]*(?:\s*-+>?.*)?$/.test(line) &&
      (line.includes("->") || (i === lines.length - 1 && (opensBlock || /^\d+$/.test(lines[i - 1]))))
    ) {
      throw badInput(
        `line ${i + 1}: the cue's times are broken or the file is cut off; they should read 00:00:01,000 --> 00:00:02,000`,
      );
    } else if (isVtt && opensBlock && /^(NOTE|STYLE|REGION)\b/.test(line)) inCue = false;
    else if (inCue && cue && line) {
      const following = lines[i + 1] || (lines[i + 2] ?? "");
      const isIdentifier = /^\d+$/.test(line)
        ? TIMING.test(following) && (opensBlock || !!lines[i + 1])
        : isVtt && opensBlock && TIMING.test(lines[i + 1] ?? "");
      if (!isIdentifier) cue.lines.push(line);
    }
  });
  if (!isVtt && cues.length === 0)
    throw badInput("no cue was found; each needs a line such as 00:00:01,000 --> 00:00:02,000");
  const [before, last, ...blanks] = lines.slice(Math.max(0, lines.findLastIndex(Boolean) - 1));
  const endsInTimes = TIMING.test(last ?? "") && blanks.length < (isVtt ? 1 : 2);
  if (endsInTimes || (before === "" && last === `${cues.length + 1}` && cues.at(-1)?.lines[1] !== undefined))
    throw badInput("the file is cut off: its last cue has no text");
  return cues;
}

/** SRT has only a few tags, and any other angle bracket is text. */
function visible(markup: string, isVtt: boolean): string {
  const tags = isVtt ? /<[^<>]*>/g : /<\/?(?:[biu]|font)(?:\s[^<>]*)?>|\{\\[^{}]*\}/gi;
  return decodeHTMLStrict(markup.replace(tags, "")).replaceAll("\u2060", "");
}

/** Each cue repeats the last line before it adds a new one, whose words carry their starts. */
function rollingWords(cues: readonly Cue[]): Entry[] {
  const words: Entry[] = [];
  let shown = "";
  let lastEnd = 0;
  for (const { start, end, lines } of cues) {
    lines.forEach((line, k) => {
      const plain = visible(line, true).replace(/\s+/g, " ").trim();
      const repeats = k === 0 && plain === shown && !WORD_TIME.test(line);
      shown = plain || shown;
      if (repeats) return;
      const parts = line.split(WORD_TIME);
      for (let at = 0; at < parts.length; at += 2) {
        const own = phrase(
          withoutSoundTags(visible(parts[at], true)),
          at === 0 ? start : parseSeconds(parts[at - 1]),
          undefined,
        );
        for (const word of own) words.push(word);
        if (own.length > 0) lastEnd = end;
      }
    });
  }
  const last = words.pop();
  return last ? [...words, { ...last, end: Math.max(lastEnd, last.start ?? 0), estimated: "end" }] : [];
}

function readCaptions(text: string): Reading {
  const isVtt = /^\s*WEBVTT/i.test(text);
  const cues = readCues(text, isVtt);
  const language = isVtt ? /^Language: *(\S+)/im.exec(text.slice(0, 200))?.[1] : undefined;
  if (isVtt && ROLLING.test(text) && !/<v[ .]/.test(text)) return { words: rollingWords(cues), language };

  const prefixOf = /<v[ .]/.test(text)
    ? undefined
    : speakerPrefixes(cues.map(({ lines }) => visible(lines[0] ?? "", isVtt)));
  let named: string | undefined;
  const words = cues.flatMap(({ start, end, lines }) => {
    const spoken = lines
      .join("\n")
      .split(/(?=<v[ .])/)
      .flatMap((span) => {
        const voice = /^<v(?:\.\S*)? +([^<>]*)>/.exec(span)?.[1];
        return visible(span, isVtt)
          .split("\n")
          .flatMap((line, k) => {
            const prefix = prefixOf?.(line, k === 0);
            named = prefix?.name ?? named;
            return phrase(
              line.slice(prefix?.length),
              undefined,
              undefined,
              voice ? decodeHTMLStrict(voice.trim()) : named,
            );
          });
      });
    return spoken.map((word, i) => ({
      ...word,
      start: i === 0 ? start : undefined,
      end: i === spoken.length - 1 ? Math.max(start, end) : undefined,
    }));
  });
  return { words, language };
}

/** Stricter than `TIMING`, so that a line of prose with an arrow is no cue. */
const TELLING_TIMING = /^ *-?\d+:\d\d(?::\d\d(?:[.,:]\d+)?|[.,]\d+) *-->/m;

export const srtReader: TranscriptReader = {
  name: "srt",
  endings: [".srt"],
  detect: ({ top }) => (TELLING_TIMING.test(top) ? "syntax" : undefined),
  read: readCaptions,
};

export const vttReader: TranscriptReader = {
  name: "vtt",
  endings: [".vtt"],
  detect: ({ text }) => (/^WEBVTT\b/i.test(text) ? "signature" : undefined),
  read: readCaptions,
};
