import { type ParsedASSEvent, parse } from "ass-compiler";
import { badInput } from "../../errors.js";
import type { Style } from "../../speech/caption.js";
import { linesOf } from "../lines.js";
import { readHeader, repositioned, restyled, type ScriptHeader } from "./ass-looks.js";
import type { Cue, Span } from "./cue.js";
import { wordsOfCues } from "./cue-words.js";
import type { Reading } from "./entries.js";
import { checkTitle, isTitle } from "./fit.js";
import type { TranscriptReader } from "./reader.js";

// Advanced SubStation Alpha, and SubStation Alpha before it.

const SECTION = /^\s*\[(?:Script Info|V4\+? Styles|Events)\]\s*$/i;
const DIALOGUE = /^\s*Dialogue\s*:/i;
const USUAL_FORMAT = "Format: Layer, Start, End, Style, Name, MarginL, MarginR, MarginV, Effect, Text";
/** The parser's time grows with the square of a line's length. */
const MAX_LINE_LENGTH = 100_000;

/** An opening brace that is text, as ffmpeg and our writer put it. The parser knows no escapes. */
const ESCAPED_BRACE = /\\(?:\{\{\}|\{|\})/g;
/** Control characters, which no text keeps, stand in for braces while a line is parsed. */
const STAND_INS = { opening: "\x0e", closing: "\x0f" };

const visible = (text: string): string =>
  text
    .replace(/\\[Nn]/g, "\n")
    .replaceAll("\\h", "\u00a0")
    .replaceAll("\u2060", "")
    .replaceAll(STAND_INS.opening, "{")
    .replaceAll(STAND_INS.closing, "}");

/** A karaoke tag gives the text after it a duration, in hundredths of a second. */
function spansOf({ Start, Name, Text }: ParsedASSEvent, base: Style = {}): Span[] {
  let [sung, style] = [Start, base];
  return Text.parsed.map(({ tags, text }) => {
    style = tags.reduce<Style>((now, tag) => restyled(now, tag, base), style);
    const span = { word: visible(text), voice: Name || undefined, style };
    const durations = tags.flatMap(({ k, K, kf, ko }) => k ?? K ?? kf ?? ko ?? []);
    if (durations.length === 0) return { ...span, tag: tags.length > 0 ? JSON.stringify(tags) : undefined };
    sung += durations.reduce((sum, own) => sum + own, 0) / 100;
    return { ...span, start: sung - durations[durations.length - 1] / 100, end: sung };
  });
}

function cueOf(format: string, header: ScriptHeader, line: string, number: number): Cue {
  if (line.length > MAX_LINE_LENGTH)
    throw badInput(`line ${number}: a Dialogue line may have at most ${MAX_LINE_LENGTH} characters`);
  let event: ParsedASSEvent | undefined;
  try {
    const masked = line.replace(ESCAPED_BRACE, (brace) => (brace[1] === "{" ? STAND_INS.opening : STAND_INS.closing));
    [event] = parse(`[Events]\n${format}\n${masked}`).events.dialogue;
  } catch {
    // The parser trips over some broken tags, which the message below covers.
  }
  if (!event?.Text || !Number.isFinite(event.Start + event.End))
    throw badInput(
      `line ${number}: this ASS Dialogue line is broken or cut off; it needs the fields of its Format line`,
    );
  const { style, position } = header.styles.get(event.Style) ?? {};
  const overrides = event.Text.parsed.flatMap(({ tags }) => tags);
  return {
    start: event.Start,
    end: Math.max(event.Start, event.End),
    spans: spansOf(event, style),
    position: repositioned(overrides, header.picture, position),
  };
}

function readAss(text: string): Reading {
  const lines = linesOf(text);
  const first = lines.findIndex((line) => SECTION.test(line) || DIALOGUE.test(line));
  if (first < 0) throw badInput("this is not an ASS or SSA file: it has no [Events] section");
  checkTitle(lines.slice(0, first), "the script");
  const format = lines.find((line) => /^\s*Format\s*:.*\bText\s*$/i.test(line.slice(0, 500))) ?? USUAL_FORMAT;
  const header = readHeader(lines.filter((line) => !DIALOGUE.test(line)));
  const cues = lines.flatMap((line, i) => (DIALOGUE.test(line) ? cueOf(format, header, line, i + 1) : []));
  // The format leaves the order of its lines free.
  return { words: wordsOfCues(cues.sort((a, b) => a.start - b.start)) };
}

export const assReader: TranscriptReader = {
  name: "ass",
  endings: [".ass", ".ssa"],
  detect({ lines }) {
    const first = lines.findIndex((line) => SECTION.test(line));
    const hasScript = lines.some((line) => DIALOGUE.test(line) || /^ScriptType\s*:/i.test(line));
    return first >= 0 && hasScript && isTitle(lines.slice(0, first)) ? "syntax" : undefined;
  },
  read: readAss,
};
