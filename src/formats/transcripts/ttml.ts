import { Parser } from "htmlparser2";
import { badInput } from "../../errors.js";
import type { Cue, Span } from "./cue.js";
import { wordsOfCues } from "./cue-words.js";
import type { Reading } from "./entries.js";
import type { TranscriptReader } from "./reader.js";
import { type Attributes, positionOf, StyleSheet, styleOf } from "./ttml-looks.js";

// The W3C's Timed Text Markup Language, also called DFXP, with its profiles such as IMSC and EBU-TT.

/** How many of each unit make a second. */
interface Rates {
  readonly frame: number;
  readonly subFrame: number;
  readonly tick: number;
}

/** An open element. */
interface Scope {
  readonly name: string;
  readonly start: number;
  readonly end?: number;
  readonly voice?: string;
  readonly id?: string;
  /** Its style attributes, with those that it inherits. */
  readonly looks: Attributes;
  /** Whether it or an element above it has a time. */
  readonly isTimed: boolean;
  readonly isHidden: boolean;
  /** In a sequence, each child's times count from the end of the one before. */
  readonly isSequence: boolean;
  lastChildEnd?: number;
  /** Where its content starts among its paragraph's spans, if it has times of its own. */
  readonly firstSpan?: number;
}

const CLOCK_TIME = /^(\d+):(\d\d):(\d\d(?:[.,]\d+)?)(?::(\d+)(?:\.(\d+))?)?$/;
/** Lyrics leave out the hours, or the minutes too. */
const SHORT_TIME = /^(?:(\d+):)?(\d+(?:\.\d+)?)$/;
const OFFSET_TIME = /^(\d+(?:\.\d+)?)(h|m|s|ms|f|t)$/;
const HIDDEN = new Set(["head", "metadata", "desc", "title", "image", "information"]);
/** A ruby text says how to read the characters before it. */
const RUBY_TEXT = /^(?:text|delimiter)/;
/** Real files nest a few elements deep, and the parser's time grows with the square of the depth. */
const MAX_DEPTH = 200;

const localName = (name: string): string => name.slice(name.indexOf(":") + 1).toLowerCase();

function ratesOf({ framerate, frameratemultiplier = "1 1", subframerate, tickrate }: Attributes): Rates {
  const [numerator, denominator] = frameratemultiplier.trim().split(/\s+/).map(Number);
  const frame = (Number(framerate) || 30) * (numerator / denominator || 1);
  const subFrame = frame * (Number(subframerate) || 1);
  return { frame, subFrame, tick: Number(tickrate) || (framerate ? subFrame : 1) };
}

function secondsOf(expression: string | undefined, rates: Rates): number | undefined {
  const time = expression?.trim();
  if (!time) return undefined;
  const [, count, unit] = OFFSET_TIME.exec(time) ?? [];
  if (unit) return Number(count) / ({ h: 1 / 3600, m: 1 / 60, ms: 1000, f: rates.frame, t: rates.tick }[unit] ?? 1);
  const short = SHORT_TIME.exec(time);
  if (short) return Number(short[1] ?? 0) * 60 + Number(short[2]);
  const clock = CLOCK_TIME.exec(time)?.map((part = "0") => Number(part.replace(",", ".")));
  if (!clock) throw badInput(`"${time.slice(0, 40)}" is not a TTML time; write one such as 00:00:01.500 or 1.5s`);
  const [, hours, minutes, seconds, frames, subFrames] = clock;
  return (hours * 60 + minutes) * 60 + seconds + frames / rates.frame + subFrames / rates.subFrame;
}

class TtmlReader {
  readonly cues: Cue[] = [];
  language: string | undefined;
  isComplete = false;
  private rates = ratesOf({});
  private readonly scopes: Scope[] = [
    { name: "", start: 0, looks: {}, isTimed: false, isHidden: false, isSequence: false },
  ];
  private spans: { -readonly [Key in keyof Span]: Span[Key] }[] | undefined;
  /** Speakers' names by their ids. */
  private readonly names = new Map<string, string>();
  private readonly rubyStyles = new Set<string>();
  private readonly sheet = new StyleSheet();
  private agent = "";
  private countsFromZero: boolean | undefined;

  onopentag(tagName: string, given: Attributes): void {
    const name = localName(tagName);
    const own: Attributes = Object.fromEntries(Object.entries(given).map(([key, value]) => [localName(key), value]));
    const parent = this.scopes[this.scopes.length - 1];
    if (this.scopes.length > MAX_DEPTH) throw badInput(`TTML may nest at most ${MAX_DEPTH} elements deep`);
    if (name === "tt") this.rates = ratesOf(own);
    if (name === "tt" || name === "body" || name === "div") this.language ||= own.lang;
    if (name === "agent") this.agent = own.id ?? "";
    if (name === "p") this.spans = [];
    if (name === "br") this.spans?.push({ word: "\n", voice: parent.voice });
    const isRuby = RUBY_TEXT.test(own.ruby ?? "") || (own.style ?? "").split(" ").some((id) => this.rubyStyles.has(id));
    if (name === "style" && isRuby && own.id) this.rubyStyles.add(own.id);
    if (name === "style" || name === "region") this.sheet.define(parent.name === "region" ? parent.id : own.id, own);
    const isHidden = parent.isHidden || HIDDEN.has(name) || isRuby;
    const [begin, end, duration] = [own.begin, own.end, own.dur].map((time) => secondsOf(time, this.rates));
    const isTimed = (begin ?? end ?? duration) !== undefined;
    const origin = this.originOf(parent, begin);
    const start = begin === undefined && !parent.isSequence ? parent.start : origin + (begin ?? 0);
    this.scopes.push({
      name,
      start,
      end: end === undefined ? (duration === undefined ? parent.end : start + duration) : origin + end,
      voice: own.agent === undefined ? parent.voice : (this.names.get(own.agent) ?? own.agent),
      id: own.id,
      looks: { ...parent.looks, ...this.sheet.resolve(own) },
      isTimed: isTimed || parent.isTimed,
      isHidden,
      isSequence: own.timecontainer === "seq",
      firstSpan: isTimed && name === "span" ? this.spans?.length : undefined,
    });
  }

  ontext(text: string): void {
    const { name, voice, looks, isHidden } = this.scopes[this.scopes.length - 1];
    if (name === "name" && this.agent) this.names.set(this.agent, (this.names.get(this.agent) ?? "") + text);
    else if (!isHidden && !this.spans && text.trim() && this.scopes.some((scope) => scope.name === "body"))
      throw badInput(`the TTML text ${JSON.stringify(text.trim().slice(0, 40))} stands outside any <p> element`);
    // The line breaks that lay out the XML say nothing of spacing.
    else if (!isHidden)
      this.spans?.push({
        word: text.replace(/[ \t\r\n]+/g, (white) => (/[\r\n]/.test(white) ? "\u2028" : " ")),
        voice,
        style: styleOf(looks),
      });
  }

  onclosetag(_: string, isImplied: boolean): void {
    const { name, start, end, looks, isTimed, firstSpan } = this.scopes.pop() as Scope;
    this.scopes[this.scopes.length - 1].lastChildEnd = end ?? start;
    if (name === "agent") this.agent = "";
    if (name === "tt") this.isComplete = !isImplied;
    if (!this.spans) return;
    if (firstSpan !== undefined && firstSpan < this.spans.length) {
      this.spans[firstSpan].start ??= start;
      this.spans[this.spans.length - 1].end ??= end;
    }
    if (name !== "p") return;
    const hasTimes = isTimed || this.spans.some((span) => span.start !== undefined);
    if (!hasTimes && this.spans.some(({ word }) => word.trim()) && !isImplied)
      throw badInput(`TTML paragraph ${this.cues.length + 1} has no time; give it a begin attribute`);
    this.cues.push({
      start: isTimed ? start : (this.spans.find((span) => span.start !== undefined)?.start ?? start),
      end,
      spans: this.spans,
      position: positionOf(looks),
    });
    this.spans = undefined;
  }

  /** Times count from the parent's start. Files of lyrics break that rule, which shows in the first child that could. */
  private originOf(parent: Scope, begin: number | undefined): number {
    if (parent.isSequence) return parent.lastChildEnd ?? parent.start;
    if (begin === undefined) return parent.start;
    const { start, end = 0 } = parent;
    if (start > 0) this.countsFromZero ??= begin >= start && begin < end && (begin === start || start + begin >= end);
    return this.countsFromZero ? 0 : parent.start;
  }
}

const ROOT = /^(?:<\?xml[^>]*>\s*|<!--[^>]*-->\s*|<!DOCTYPE[^>]*>\s*){0,20}<(?:\w+:)?tt\s[^>]*xmlns/i;

function readTtml(text: string): Reading {
  if (!/<(?:\w+:)?tt[\s>]/i.test(text)) throw badInput("this is not a TTML file: it has no <tt> element");
  const reader = new TtmlReader();
  new Parser(reader, { xmlMode: true }).end(text);
  if (!reader.isComplete) throw badInput("the TTML file is broken or cut off: its <tt> element does not end");
  return { words: wordsOfCues(reader.cues.sort((a, b) => a.start - b.start)), language: reader.language };
}

export const ttmlReader: TranscriptReader = {
  name: "ttml",
  endings: [".ttml", ".dfxp", ".itt"],
  detect: ({ text }) =>
    ROOT.test(text) || /^(?:<\?xml[^>]*>\s*)?<tt>\s*<(?:head|body)\b/.test(text) ? "signature" : undefined,
  read: readTtml,
};
