import { runsOf } from "../../lists.js";
import type { LabelledWord } from "../../speech/labels.js";
import { labelWord } from "../../speech/labels.js";
import { readMarks } from "../../speech/marks.js";
import { givenText } from "../../speech/spelling.js";
import type { Word } from "../../speech/words.js";
import { sameTrack } from "../../speech/words.js";
import { readTranscript } from "../transcripts/read.js";
import { detectTranscript } from "../transcripts/readers.js";
import type { CorpusDocument } from "./document.js";
import type { CorpusReader } from "./reader.js";

/** The text model tells which of a transcript's marks end sentences. */
export function labelTranscript(words: readonly Word[], language: string | undefined): LabelledWord[] {
  const marks = readMarks(words, language);
  return words.map((word, i) => ({
    ...word,
    ...labelWord(word.word, /[^\p{L}\p{N}]{0,8}$/u.exec(givenText(word))?.[0] ?? "", marks[i] > 0),
  }));
}

function readPunctuated(text: string, language: string | undefined): CorpusDocument[] {
  const transcript = readTranscript(text);
  const own = language ?? transcript.language;
  return runsOf(transcript.words, (a, b) => a.recording === b.recording).map((words) => ({
    language: own,
    words: runsOf(words, sameTrack).flatMap((track) => labelTranscript(track, own)),
  }));
}

export const punctuatedReader: CorpusReader<"transcript"> = {
  name: "transcript",
  detect: (head) => (detectTranscript(head) ? "rows" : undefined),
  read: (text, { language }) => readPunctuated(text, language),
};
