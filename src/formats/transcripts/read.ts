import { badInput, tooLarge } from "../../errors.js";
import { languageTag } from "../../language/tags.js";
import { runsOf } from "../../lists.js";
import { estimateTimes } from "../../speech/estimate-times.js";
import { sameTrack, type Word } from "../../speech/words.js";
import { withoutControls } from "../controls.js";
import { toMillisecond } from "../lines.js";
import type { Entry } from "./entries.js";
import type { FileReading, TranscriptReader } from "./reader.js";
import { detectTranscript, transcriptReaderNamed } from "./readers.js";
import { inSpokenOrder, withoutCrosstalk } from "./row-order.js";
import { withTellingSpaces } from "./spacing-habits.js";
import { checkWordCount, checkWordSigns, usualWordSign } from "./word-limit.js";

export interface Transcript {
  readonly words: Word[];
  /** The file's own language, as a BCP 47 tag. */
  readonly language?: string;
  readonly format: string;
}

export interface ReadOptions {
  /** One of the names that `endmark split --from` takes. By default, the content tells. */
  readonly format?: string;
  /** The file's name, whose ending helps to tell the format. */
  readonly fileName?: string;
}

/** A day of speech is about 50 MB in the wordiest format. */
export const MAX_TRANSCRIPT_LENGTH = 2 ** 27;

/** These have no text that would tell the order of their words. */
const ROW_FORMATS = ["csv", "tsv", "ctm", "rttm", "words"];

/** Equal texts share one string. It is a copy, since a slice of the file would keep all of the file in memory. */
function shared(text: string, spellings: Map<string, string>): string {
  const known = spellings.get(text);
  if (known !== undefined) return known;
  const copy = [...text].join("");
  spellings.set(copy, copy);
  return copy;
}

/** Rounds away float noise, and drops the fields that have no value. */
function tidy(entry: Entry, spellings: Map<string, string>): Word {
  const { word, start, end, speaker, estimated, recording, channel, spaceBefore, writtenAs, caption } = entry;
  const tidied: Entry = { word: shared(word, spellings) };
  if (start !== undefined) tidied.start = toMillisecond(start);
  if (end !== undefined) tidied.end = toMillisecond(Math.max(end, start ?? end));
  if (!Number.isFinite((tidied.start ?? 0) + (tidied.end ?? 0)))
    throw badInput(`the time of ${JSON.stringify(word.slice(0, 40))} is out of range`);
  if (speaker !== undefined && speaker !== "") tidied.speaker = speaker;
  if (estimated) tidied.estimated = estimated;
  if (recording !== undefined) tidied.recording = shared(recording, spellings);
  if (channel !== undefined) tidied.channel = channel;
  if (spaceBefore !== undefined) tidied.spaceBefore = spaceBefore;
  if (writtenAs !== undefined) tidied.writtenAs = writtenAs;
  if (caption !== undefined) tidied.caption = caption;
  return tidied;
}

function readInOrder(reader: TranscriptReader, text: string): FileReading {
  const { words: given, language, format = reader.name } = reader.read(text);
  for (const entry of given) entry.word = withoutControls(entry.word).trim();
  const words = given.filter(({ word }) => word !== "");
  return { words: withoutCrosstalk(ROW_FORMATS.includes(format) ? inSpokenOrder(words) : words), language, format };
}

/** Reads a recogniser's or a caption tool's file. Times that it lacks are estimated, and marked so. */
export function readTranscript(fileText: string, options: ReadOptions = {}): Transcript {
  if (typeof fileText !== "string") throw badInput("pass the transcript file's text, as a string");
  if (fileText.length > MAX_TRANSCRIPT_LENGTH)
    throw tooLarge(`a transcript may have at most ${MAX_TRANSCRIPT_LENGTH} characters; cut it into parts`);
  const text = fileText.replace(/^\ufeff/, "");
  const reader =
    options.format === undefined ? detectTranscript(text, options.fileName) : transcriptReaderNamed(options.format);
  if (!reader)
    throw badInput(
      'this is not a transcript of any known format; for plain unpunctuated text, pass the format "spoken"',
    );
  const { wordSign = usualWordSign(text) } = reader;
  if (wordSign) checkWordSigns(text, wordSign);
  const { words, language, format = reader.name } = readInOrder(reader, text);
  checkWordCount(words.length);
  const spellings = new Map<string, string>();
  // Each entry is let go as soon as its word is made, so that a long file's words are never held twice.
  const tracks = runsOf(words.splice(0), sameTrack).reverse();
  for (let track = tracks.pop(); track; track = tracks.pop()) {
    const entries = estimateTimes(withTellingSpaces(track.splice(0))).reverse();
    for (let entry = entries.pop(); entry; entry = entries.pop()) words.push(tidy(entry, spellings));
  }
  return { words, language: languageTag(language), format };
}
