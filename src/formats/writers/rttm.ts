import { endsInQuestion } from "../../language/marks.js";
import { givenText } from "../../speech/spelling.js";
import { runsOf } from "../../speech/words.js";
import { printable } from "../controls.js";
import { type TimedWord, timedSentences, withoutOverlap } from "./timeline.js";
import type { TranscriptWriter } from "./writer.js";

/** A field has no white space, and must not read as empty or as a comment. */
const field = (text: string): string =>
  printable(text)
    .replace(/\s+/g, "_")
    .replace(/^<NA>$/i, "<NA\u2060>")
    .replace(/;(?=;)/g, ";\u2060") || "<NA>";

function writeRttm(sentences: readonly TimedWord[][], name: string): string {
  const place = ({ word: { recording = name, channel = "1" } }: TimedWord): string =>
    `${field(recording)} ${field(channel)}`;
  // Scoring tools know a speaker by name alone, so one name cannot serve two channels.
  const nameOf = ({ speaker, word: { channel } }: TimedWord): string =>
    field(`${speaker ?? (channel === undefined ? "unknown" : `channel_${channel}`)}`);
  const keyOf = (word: TimedWord): string => `${place(word)} ${nameOf(word)}`;
  const line = (
    type: string,
    words: readonly TimedWord[],
    token: string,
    subtype: string,
    confidence = "<NA>",
  ): string => {
    const [first, { end }] = [words[0], words[words.length - 1]];
    const span =
      type === "SPKR-INFO"
        ? "<NA> <NA>"
        : `${(first.start / 1000).toFixed(3)} ${((end - first.start) / 1000).toFixed(3)}`;
    return `${type} ${place(first)} ${span} ${token} ${subtype} ${nameOf(first)} ${confidence}\n`;
  };
  const turns = runsOf(withoutOverlap(sentences, keyOf), ([a], [b]) => keyOf(a) === keyOf(b));
  const speakers = new Map(turns.map(([words]) => [keyOf(words[0]), line("SPKR-INFO", words, "<NA>", "unknown")]));
  const spoken = turns.flatMap((turn) => [
    line("SPEAKER", turn.flat(), "<NA>", "<NA>"),
    ...turn.flatMap((words) => {
      const { text, probability } = words[words.length - 1];
      return [
        line("SU", words, "<NA>", endsInQuestion(text) ? "question" : "statement", probability.toFixed(3)),
        ...words.map((own) => line("LEXEME", [own], field(givenText(own.word)), "lex")),
      ];
    }),
  ]);
  return [...speakers.values(), ...spoken].join("");
}

export const rttmWriter: TranscriptWriter<"rttm"> = {
  name: "rttm",
  ending: ".rttm",
  write: (sentences, { recording }) => writeRttm(timedSentences(sentences), recording ?? "recording"),
};
