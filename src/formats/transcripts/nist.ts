import type { SpeakerTurn } from "../../audio/analysis.js";
import { badInput } from "../../errors.js";
import { nistRows, parseSeconds } from "../lines.js";
import type { Entry, Reading } from "./entries.js";

function spanAt(line: number, start: string, duration: string): { start: number; end: number } {
  const [from, length] = [parseSeconds(start), parseSeconds(duration)];
  if (!(from >= 0 && length >= 0))
    throw badInput(`line ${line}: expected a start and a duration in seconds, not "${start}" and "${duration}"`);
  return { start: from, end: from + length };
}

export function readCtm(text: string): Reading {
  const rows = nistRows(text);
  const first = rows.findIndex(
    ({ fields }) => !Number.isNaN(parseSeconds(fields[2]) + parseSeconds(fields[3])) || fields[2] === "*",
  );
  const words: Entry[] = [];
  let isAlternative = false;
  for (const { line, fields } of rows.slice(Math.max(0, first))) {
    const [recording, channel, start, duration, word] = fields;
    if (word === undefined)
      throw badInput(`line ${line}: a CTM line needs file, channel, start, duration and word; is the file cut off?`);
    // Of a reference's alternatives, the first is read.
    if (/^<ALT(_BEGIN|_END)?>$/i.test(word)) isAlternative = word.length === 5;
    else if (!isAlternative && word !== "@")
      words.push({
        word,
        ...(start === "*" ? {} : spanAt(line, start, duration)),
        speaker: `${recording}:${channel}`,
        recording,
        channel,
      });
  }
  return { words };
}

function rttmRows(
  text: string,
  type: string,
): ({ recording: string; channel: string; word: string; speaker?: string } & ReturnType<typeof spanAt>)[] {
  return nistRows(text)
    .filter(({ fields }) => fields[0].toUpperCase() === type)
    .map(({ line, fields: [, recording, channel, start, duration, word, , speaker] }) => {
      if (speaker === undefined) throw badInput(`line ${line}: an RTTM line needs 9 fields; is the file cut off?`);
      // An asterisk marks a time that the annotators did not align.
      return {
        word,
        ...spanAt(line, start.replace("*", ""), duration.replace("*", "")),
        speaker: speaker === "<NA>" ? undefined : speaker,
        recording,
        channel,
      };
    });
}

export function readRttm(text: string): Reading {
  const words = rttmRows(text, "LEXEME");
  if (words.length === 0)
    throw badInput(
      "this RTTM file has no words (LEXEME lines); to label a transcript with its speaker turns, pass it with --speakers",
    );
  return { words };
}

/** A diarizer's turns. */
export function readSpeakerTurns(text: string): SpeakerTurn[] {
  const rows = rttmRows(text, "SPEAKER");
  if (rows.length === 0) throw badInput("this is not an RTTM file with SPEAKER lines");
  if (rows.some(({ recording }) => recording !== rows[0].recording))
    throw badInput("the RTTM file holds several recordings; keep only the lines of this one");
  return rows.map(({ start, end, speaker = "unknown" }) => ({ start, end, speaker }));
}
