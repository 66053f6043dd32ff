import type { SpeakerTurn } from "../../audio/analysis.js";
import { badInput } from "../../errors.js";
import { REMEDIES } from "../../remedies.js";
import { linesAbove, nistRows, parseSeconds } from "../lines.js";
import type { Entry, Labels, Reading } from "./entries.js";
import { checkTitle, mostlyFits } from "./fit.js";
import type { Head, TranscriptReader } from "./reader.js";
import { byTrack } from "./tracks.js";

function spanAt(line: number, start: string, duration: string): { start: number; end: number } {
  const [from, length] = [parseSeconds(start), parseSeconds(duration)];
  if (!(from >= 0 && length >= 0))
    throw badInput(`line ${line}: expected a start and a duration in seconds, not "${start}" and "${duration}"`);
  return { start: from, end: from + length };
}

/** The number of the first line whose fields pass a test, or 0. */
function firstRow(text: string, fits: (fields: string[]) => boolean): number {
  for (const { line, fields } of nistRows(text)) if (fits(fields)) return line;
  return 0;
}

function readCtm(text: string): Reading {
  const first = firstRow(text, ([, , start, duration]) => (isNumber(start) && isNumber(duration)) || start === "*");
  if (first > firstRow(text, () => true)) checkTitle(linesAbove(text, first), "the first row");
  const words: Entry[] = [];
  let isAlternative = false;
  let track: Labels = {};
  for (const { line, fields } of nistRows(text)) {
    if (line < first) continue;
    const [recording, channel, start, duration, word] = fields;
    if (word === undefined)
      throw badInput(`line ${line}: a CTM line needs file, channel, start, duration and word; is the file cut off?`);
    // Of a reference's alternatives, the first is read.
    if (/^<ALT(_BEGIN|_END)?>$/i.test(word)) isAlternative = word.toUpperCase() === "<ALT>";
    else if (!isAlternative && word !== "@") {
      // A track's words share its names, which would otherwise take as much memory as all the rest.
      if (track.recording !== recording || track.channel !== channel)
        track = { speaker: `${recording}:${channel}`, recording, channel };
      const span = start === "*" ? undefined : spanAt(line, start, duration);
      words.push({
        word,
        start: span?.start,
        end: span?.end,
        speaker: track.speaker,
        recording: track.recording,
        channel: track.channel,
      });
    }
  }
  return { words: byTrack(words) };
}

function rttmRows(
  text: string,
  type: string,
): ({ recording: string; channel: string; word: string; speaker?: string } & ReturnType<typeof spanAt>)[] {
  return Array.from(nistRows(text), ({ line, fields: [own, recording, channel, start, duration, word, , speaker] }) => {
    if (own.toUpperCase() !== type) return undefined;
    if (speaker === undefined) throw badInput(`line ${line}: an RTTM line needs 9 fields; is the file cut off?`);
    // An asterisk marks a time that the annotators did not align.
    return {
      word,
      ...spanAt(line, start.replace("*", ""), duration.replace("*", "")),
      speaker: speaker === "<NA>" ? undefined : speaker,
      recording,
      channel,
    };
  }).filter((row) => row !== undefined);
}

function readRttm(text: string): Reading {
  const first = firstRow(text, ([type]) => RTTM_TYPES.test(type));
  if (first > 0) checkTitle(linesAbove(text, first), "the first row");
  const words = rttmRows(text, "LEXEME");
  if (words.length === 0)
    throw badInput(
      `this RTTM file has no words (LEXEME lines); to label a transcript with its speaker turns, ${REMEDIES.giveSpeakers}`,
    );
  return { words: byTrack(words) };
}

/** A diarizer's turns. */
export function readSpeakerTurns(text: string): SpeakerTurn[] {
  const rows = rttmRows(text, "SPEAKER");
  if (rows.length === 0) throw badInput("this is not an RTTM file with SPEAKER lines");
  if (rows.some(({ recording }) => recording !== rows[0].recording))
    throw badInput("the RTTM file holds several recordings; keep only the lines of this one");
  return rows.map(({ start, end, speaker = "unknown" }) => ({ start, end, speaker }));
}

const RTTM_TYPES =
  /^(SPEAKER|LEXEME|SU|SPKR-INFO|SEGMENT|NOSCORE|NO_RT_METADATA|NON-LEX|NON-SPEECH|FILLER|EDIT|IP|CB|A\/P)$/i;

const isComment = (line: string): boolean => line.trimStart().startsWith(";;");

function mostRows({ lines }: Head, fits: (fields: string[]) => boolean): boolean {
  const rows = lines.filter((line) => !isComment(line));
  return mostlyFits(rows, (line) => fits(line.trim().split(/\s+/)));
}

const isNumber = (field: string): boolean => !Number.isNaN(parseSeconds(field));

/** After its five fields may come a confidence, a type and a speaker. */
function isCtmRow(fields: string[]): boolean {
  const [, channel, start, duration, word, confidence = "NA"] = fields;
  return (
    word !== undefined &&
    fields.length <= 8 &&
    /^(?:.{1,2}|left|right|mono|ch\w{0,8})$/i.test(channel) &&
    isNumber(start) &&
    isNumber(duration) &&
    (isNumber(confidence) || /^<?NA>?$/.test(confidence))
  );
}

const isRttmRow = (fields: string[]): boolean =>
  fields.length >= 8 &&
  fields.length <= 10 &&
  RTTM_TYPES.test(fields[0]) &&
  (isNumber(fields[3]) || fields[3] === "<NA>");

export const ctmReader: TranscriptReader = {
  name: "ctm",
  endings: [".ctm"],
  // Whole numbers alone could be prose.
  detect: (head) => (mostRows(head, isCtmRow) && /\d[.,]\d+\s+\d/.test(head.text) ? "rows" : undefined),
  wordSign: /^[ \t]*[^\s;]/gm,
  read: readCtm,
};

export const rttmReader: TranscriptReader = {
  name: "rttm",
  endings: [".rttm"],
  detect: (head) => (mostRows(head, isRttmRow) ? "syntax" : undefined),
  wordSign: /^[ \t]*LEXEME/gim,
  read: readRttm,
};
