import { endsInQuestion } from "../../language/marks.js";
import { runsOf } from "../../lists.js";
import { givenText } from "../../speech/spelling.js";
import { printable } from "../controls.js";
import { byRecording, byVoice, namesOfVoices, type TimedWord, timedSentences, voiceOf } from "./timeline.js";
import type { TranscriptWriter } from "./writer.js";

/** A field has no white space, and must not read as empty or as a comment. */
const field = (text: string): string =>
  printable(text)
    .replace(/\s+/g, "_")
    .replace(/^<NA>$/i, "<NA\u2060>")
    .replace(/;(?=;)/g, ";\u2060") || "<NA>";

/** NIST knows only the channels 1 and 2. Of more than two, all are written as 1, and the speakers' names tell them apart. */
function channelNumbers(words: readonly TimedWord[]): Map<string | undefined, string> {
  const channels = [...new Set(words.map(({ word }) => word.channel))].sort();
  const areValid = channels.every((channel) => channel === "1" || channel === "2");
  return new Map(
    channels.map((channel, k) => [channel, areValid ? `${channel}` : channels.length === 2 ? `${k + 1}` : "1"]),
  );
}

/** The lines for one recording. */
function writeRttm(sentences: readonly TimedWord[][], name: string): string {
  const voices = byVoice(sentences);
  const firsts = voices.map(([[first]]) => first);
  // Scoring tools know a speaker by name alone, so one name cannot serve two channels.
  const [channels, names] = [channelNumbers(firsts), namesOfVoices(firsts)];
  const place = ({ word: { recording = name, channel } }: TimedWord): string =>
    `${field(recording)} ${channels.get(channel)}`;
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
    return `${type} ${place(first)} ${span} ${token} ${subtype} ${field(names.get(voiceOf(first)) ?? "")} ${confidence}\n`;
  };
  const ordered = voices.flat().sort(([a], [b]) => a.start - b.start);
  const turns = runsOf(ordered, ([a], [b]) => voiceOf(a) === voiceOf(b));
  const speakers = firsts.map((first) => line("SPKR-INFO", [first], "<NA>", "unknown"));
  const spoken = turns.flatMap((turn) => [
    line("SPEAKER", turn.flat(), "<NA>", "<NA>"),
    ...turn.flatMap((words) => {
      const { text, probability } = words[words.length - 1];
      return [
        line("SU", words, "<NA>", endsInQuestion(text) ? "question" : "statement", probability.toFixed(3)),
        ...words.map((own) => line("LEXEME", [own], field(givenText(own.word)), "lex")),
      ].join("");
    }),
  ]);
  return [...speakers, ...spoken].join("");
}

export const rttmWriter: TranscriptWriter<"rttm"> = {
  name: "rttm",
  ending: ".rttm",
  write: (sentences, { recording }) =>
    byRecording(timedSentences(sentences))
      .map((own) => writeRttm(own, recording ?? "recording"))
      .join(""),
};
