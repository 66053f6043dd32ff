import { decodeHTMLStrict } from "entities/decode";
import { linesOf } from "../lines.js";
import { DEFAULT_PICTURE } from "../looks.js";
import { overridesIn, repositioned } from "./ass-looks.js";
import { clockSeconds, type Span, withWordEnds } from "./cue.js";
import { type BlockSyntax, hasBlocks, readBlocks } from "./cue-blocks.js";
import { wordsOfCues } from "./cue-words.js";
import type { Reading } from "./entries.js";
import type { TranscriptReader } from "./reader.js";
import { positionOfSettings, styleFollower } from "./tag-looks.js";

// SRT, WebVTT and SBV.

const CLOCK = String.raw`(?:\d+:)?\d+:\d+(?:[.,]\d+|:\d{3})?`;
/** Podcast hosts write bare seconds. */
const TIME = String.raw`-?(?:${CLOCK}|\d+(?:[.,]\d+)?)`;
/** Word processors and translators change the arrow. */
const ARROW = "(?:[-–—] ?){1,3}>|→";

const ARROWED: BlockSyntax = {
  timing: new RegExp(`^(${TIME})\\s*(?:${ARROW})\\s*(${TIME})(?![\\w:.,])(.*)`),
  example: "00:00:01,000 --> 00:00:02,000",
  isNumbered: true,
};

const SBV: BlockSyntax = {
  timing: /^(\d+:\d\d:\d\d\.\d+) ?, ?(\d+:\d\d:\d\d\.\d+)()$/,
  example: "0:00:01.000,0:00:02.000",
};

const WORD_TIME = new RegExp(`^<(${CLOCK}|\\d+\\.\\d+)>$`);
const YOUTUBE_WORD = new RegExp(`<${CLOCK}><c[.>]`);
/** A voice, or a style for karaoke. */
const NOT_YOUTUBE = /<v[ .]|:(?:past|future)\)/;
const VOICE = /^<v(?:\.\S*)? +([^<>]*)>$/;
/** SRT has only a few tags, and any other angle bracket is text. */
const SRT_TAG = new RegExp(
  `(<\\/?(?:[biuc]|font)(?:[\\s.][^<>]*)?>|<v[ .][^<>]*>|</v>|<${CLOCK}>|\\{\\\\[^{}]*\\})`,
  "i",
);
const VTT_TAG = /(<\/?[a-z\d][^<>]*>)/i;
/** A ruby text says how to read the characters before it. */
const RUBY_TEXT = /<r[tp]\b[^<>]*>[^<]*(?:<\/r[tp]>)?/g;
const RUBY_PAIR = /(?<=>)([^<>]{1,40})(?:<rp>[^<]{0,4}<\/rp>)?<rt\b[^<>]*>([^<>]*)(?:<\/rt>)?/g;

/** Moves each ruby text into a tag round its characters, so that it is a style and no word. */
const withRubyAsStyle = (markup: string): string => markup.replace(RUBY_PAIR, "<rb $2>$1</rb>").replace(RUBY_TEXT, "");

/** The SRT writer puts a word joiner into text that would read as markup. */
const visible = (text: string): string => decodeHTMLStrict(text).replaceAll("\u2060", "");

function spansOf(markup: string, isVtt: boolean): Span[] {
  const [first, ...rest] = isVtt ? withRubyAsStyle(markup).split(VTT_TAG) : markup.split(SRT_TAG);
  const spans: Span[] = [{ word: visible(first) }];
  const styleAfter = styleFollower();
  let voice: string | undefined;
  for (let i = 0; i < rest.length; i += 2) {
    const [tag, time] = [rest[i], WORD_TIME.exec(rest[i])?.[1]];
    const name = VOICE.exec(tag)?.[1];
    if (name !== undefined) voice = visible(name.trim()) || undefined;
    const [word, style] = [visible(rest[i + 1]), styleAfter(tag)];
    spans.push(time ? { word, voice, style, start: clockSeconds(time) } : { word, voice, style, tag });
  }
  return withWordEnds(spans);
}

function readCaptions(text: string): Reading {
  const { blocks, isVtt } = readBlocks(linesOf(text), ARROWED);
  const cues = blocks.map(({ lines, settings, ...times }) => {
    const spans = spansOf(lines.join("\n"), isVtt);
    const overrides = spans.flatMap(({ tag }) => (tag?.startsWith("{") ? overridesIn(tag) : []));
    return { ...times, spans, position: repositioned(overrides, DEFAULT_PICTURE, positionOfSettings(settings)) };
  });
  return {
    words: wordsOfCues(cues, YOUTUBE_WORD.test(text) && !NOT_YOUTUBE.test(text)),
    language: isVtt ? /^Language: *(\S+)/im.exec(text.slice(0, 200))?.[1] : undefined,
  };
}

export const srtReader: TranscriptReader = {
  name: "srt",
  endings: [".srt"],
  detect: ({ lines }) => (hasBlocks(lines, ARROWED) ? "syntax" : undefined),
  read: readCaptions,
};

export const vttReader: TranscriptReader = {
  name: "vtt",
  endings: [".vtt"],
  // A page about WebVTT may open with that word too.
  detect: ({ text, lines }) =>
    lines[0].trim() === "WEBVTT" ||
    /^webvtt\s*$/i.test(text) ||
    (/^(?:WEBVTT\b|webvtt[\r\n]|WebVTT[\r\n])/.test(text) && text.includes("-->"))
      ? "signature"
      : undefined,
  read: readCaptions,
};

/** SubViewer files have the same cues below a header of bracketed fields. */
const SUBVIEWER_FIELD = /^\[[A-Z ]+\]/;
const withoutFields = (lines: readonly string[]): string[] => {
  const firstCue = lines.findIndex((line) => SBV.timing.test(line.trim()));
  return lines.map((line, i) => (i < firstCue && SUBVIEWER_FIELD.test(line) ? "" : line));
};

export const sbvReader: TranscriptReader = {
  name: "sbv",
  endings: [".sbv"],
  detect: ({ lines }) => (hasBlocks(withoutFields(lines), SBV) ? "syntax" : undefined),
  read(text) {
    const { blocks } = readBlocks(withoutFields(linesOf(text)), SBV);
    const cues = blocks.map(({ lines, ...times }) => ({
      ...times,
      spans: spansOf(lines.join("\n").replaceAll("[br]", "\n"), false),
    }));
    return { words: wordsOfCues(cues) };
  },
};
