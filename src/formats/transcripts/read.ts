import { badInput, checkChoice, tooLarge } from "../../errors.js";
import { languageTag } from "../../language/tags.js";
import { estimateTimes } from "../../speech/estimate-times.js";
import { coreOf } from "../../speech/units.js";
import { runsOf, sameTrack, type Word } from "../../speech/words.js";
import { detectTranscript } from "../detect.js";
import { toMillisecond } from "../lines.js";
import { readCaptions } from "./captions.js";
import { attachMarks, type Entry, isWord, phrase, type Reading } from "./entries.js";
import { JSON_FORMAT_NAMES, readJson } from "./json-formats.js";
import { readCtm, readRttm } from "./nist.js";
import { readTable } from "./table.js";
import { readTextGrid } from "./textgrid.js";

export interface Transcript {
  readonly words: Word[];
  /** The file's own language, as a BCP 47 tag. */
  readonly language?: string;
  readonly format: string;
}

export interface ReadOptions {
  /** One of the names that `endmark split --from` takes. By default, the content tells. */
  readonly format?: string;
}

/** A day of speech is about 50 MB in the wordiest format. */
export const MAX_TRANSCRIPT_LENGTH = 2 ** 27;

const TEXT_READERS: Readonly<Record<string, (text: string) => Reading>> = {
  srt: readCaptions,
  vtt: readCaptions,
  ctm: readCtm,
  rttm: readRttm,
  textgrid: readTextGrid,
  csv: readTable,
  tsv: readTable,
  spoken: (text) => ({ words: phrase(text, undefined, undefined) }),
};

export const TRANSCRIPT_FORMATS = ["json", ...JSON_FORMAT_NAMES, ...Object.keys(TEXT_READERS)];

/** A channel's words stay together until it has been silent for this many seconds. */
const CHANNEL_PAUSE = 1;

/** Keeps crosstalk from cutting up sentences: a word joins its channel's last stretch, unless a pause parts them. */
function byTrack(words: readonly Entry[]): Entry[] {
  const stretches: Entry[][] = [];
  const latest = new Map<string, { stretch: Entry[]; end?: number }>();
  let key = "";
  for (const word of words) {
    // A mark has no channel of its own in some formats.
    if (word.start !== undefined || word.channel !== undefined || word.recording !== undefined || isWord(word.word))
      key = `${word.recording}\n${word.channel}`;
    const last = latest.get(key);
    const stretch =
      last && !((word.start ?? Number.NaN) - (last.end ?? Number.NaN) > CHANNEL_PAUSE) ? last.stretch : [];
    if (stretch.push(word) === 1) stretches.push(stretch);
    latest.set(key, { stretch, end: word.end ?? word.start ?? last?.end });
  }
  return stretches.flat();
}

/** Whether a later result says all that an interim one did, whose last word may have been unfinished. */
function extendedBy({ words, interim }: Reading, later: Reading | undefined): boolean {
  const agrees = ({ word, start }: Entry, i: number): boolean =>
    later?.words[i] !== undefined &&
    later.words[i].start === start &&
    (i === words.length - 1 || coreOf(later.words[i].word).toLowerCase() === coreOf(word).toLowerCase());
  return interim === true && words.every(agrees);
}

/** Results follow on in one recording until their times start again. */
function joinResults(readings: readonly Reading[]): Entry[] {
  const spoken = readings.filter(({ words }) => words.length > 0).filter((own, i, all) => !extendedBy(own, all[i + 1]));
  const recordings = runsOf(spoken, (a, b) => {
    const [last, next] = [a.words.findLast(({ start }) => start !== undefined)?.start ?? 0, b.words[0].start];
    return (
      !b.separate &&
      !(
        next !== undefined &&
        next < last - 1 &&
        a.words[0].speaker === b.words[0].speaker &&
        sameTrack(a.words[0], b.words[0])
      )
    );
  });
  return recordings.flatMap((results, k) => {
    const words = byTrack(results.flatMap((result) => result.words));
    return runsOf(words, (a, b) => (b.start === undefined && !isWord(b.word)) || sameTrack(a, b))
      .flatMap(attachMarks)
      .map((word) => (recordings.length > 1 ? { ...word, recording: `${k + 1}` } : word));
  });
}

/** Rounds away float noise, and drops the fields that have no value. */
function tidy({ word, start, end, speaker, estimated, recording, channel }: Entry): Word {
  const tidied: Entry = { word };
  if (start !== undefined) tidied.start = toMillisecond(start);
  if (end !== undefined) tidied.end = toMillisecond(Math.max(end, start ?? end));
  if (!Number.isFinite((tidied.start ?? 0) + (tidied.end ?? 0)))
    throw badInput(`the time of ${JSON.stringify(word.slice(0, 40))} is out of range`);
  if (speaker !== undefined && speaker !== "") tidied.speaker = speaker;
  if (estimated) tidied.estimated = estimated;
  if (recording !== undefined) tidied.recording = recording;
  if (channel !== undefined) tidied.channel = channel;
  return tidied;
}

/** Reads a recogniser's or a caption tool's file. Times that it lacks are estimated, and marked so. */
export function readTranscript(fileText: string, options: ReadOptions = {}): Transcript {
  if (typeof fileText !== "string") throw badInput("pass the transcript file's text, as a string");
  if (fileText.length > MAX_TRANSCRIPT_LENGTH)
    throw tooLarge(`a transcript may have at most ${MAX_TRANSCRIPT_LENGTH} characters; cut it into parts`);
  checkChoice("format", options.format, TRANSCRIPT_FORMATS);
  const text = fileText.replace(/^\ufeff/, "");
  const syntax = options.format ?? detectTranscript(text);
  if (syntax === "arpa")
    throw badInput("this is an ARPA language model, not a transcript; `endmark train --arpa` takes it");
  if (!syntax)
    throw badInput(
      'this is not a transcript of any known format; for plain unpunctuated text, pass the format "spoken"',
    );
  const readings = syntax in TEXT_READERS ? [{ ...TEXT_READERS[syntax](text), name: syntax }] : readJson(text, syntax);
  const entries = syntax in TEXT_READERS ? byTrack(readings[0].words) : joinResults(readings);
  return {
    words: runsOf(entries, sameTrack)
      .flatMap((track) => estimateTimes(track))
      .map(tidy),
    language: languageTag(readings.find(({ language }) => language)?.language),
    format: readings[0].name,
  };
}
