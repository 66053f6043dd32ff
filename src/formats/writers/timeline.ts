import { badInput } from "../../errors.js";
import { estimateTimes } from "../../speech/estimate-times.js";
import { type SpeechSentence, type WrittenWord, writtenWords } from "../../speech/segment.js";
import type { Word } from "../../speech/words.js";
import { runsOf, sameTrack } from "../../speech/words.js";
import { printable } from "../controls.js";

/** A word with the times at which to show it, in whole milliseconds. */
export interface TimedWord extends WrittenWord {
  readonly word: Word;
  readonly speaker?: string | number;
  readonly start: number;
  readonly end: number;
}

/** The sentences, cut where a word's own speaker changes, with a time for every word and each word on one line. */
export function timedSentences(sentences: readonly SpeechSentence[]): TimedWord[][] {
  const tracks = runsOf(
    sentences.filter(({ words }) => words.length > 0),
    (a, b) => sameTrack(a.words[0], b.words[0]),
  );
  return tracks.flatMap((track) => {
    const times = estimateTimes(track.flatMap(({ words }) => words)).values();
    return track.flatMap((sentence) => {
      const words = writtenWords(sentence).map((written, i) => {
        const word = sentence.words[i];
        const { start, end } = times.next().value ?? {};
        if (start == null || end == null)
          throw badInput("this output needs times, and the transcript has none; use lines, jsonl or transcript");
        const [from, to] = [start, Math.max(start, end)].map((time) => Math.max(0, Math.round(time * 1000)));
        return {
          ...written,
          word,
          speaker: word.speaker ?? sentence.speaker,
          text: printable(written.text),
          start: from,
          end: to,
        };
      });
      // Spoken words that are written as one, as "forty two" is, are shown from the first one's start.
      const shown = runsOf(words, ({ word }) => word.writtenAs === "")
        .map((run) => ({ ...run[run.length - 1], start: run[0].start }))
        .filter(({ text }) => text !== "");
      return runsOf(shown, (a, b) => a.speaker === b.speaker);
    });
  });
}

/** For formats with one clock: a recording's channels are merged by time, and recordings are laid end to end. */
export function onOneClock(sentences: readonly TimedWord[][]): TimedWord[][] {
  let offset = 0;
  return runsOf(sentences, (a, b) => a[0].word.recording === b[0].word.recording).flatMap((recording) => {
    const hasChannels = recording.some(([{ word }]) => word.channel !== recording[0][0].word.channel);
    const ordered = hasChannels ? recording.toSorted((a, b) => a[0].start - b[0].start) : recording;
    const moved = ordered.map((words) =>
      words.map((word) => ({ ...word, start: word.start + offset, end: word.end + offset })),
    );
    offset = moved.flat().reduce((latest, { end }) => Math.max(latest, end), offset);
    return moved;
  });
}

export function clock(milliseconds: number, decimalMark: string): string {
  const digits = (value: number, width = 2): string => `${Math.floor(value)}`.padStart(width, "0");
  return `${digits(milliseconds / 3_600_000)}:${digits((milliseconds / 60_000) % 60)}:${digits((milliseconds / 1000) % 60)}${decimalMark}${digits(milliseconds % 1000, 3)}`;
}

/** Words with lengths above 0, as scoring tools and Praat demand, and with no overlap between sentences of one key. */
export function withoutOverlap(
  sentences: readonly TimedWord[][],
  keyOf: (word: TimedWord) => string = () => "",
): TimedWord[][] {
  const frees = new Map<string, number>();
  return sentences.map((words, k) => {
    const key = keyOf(words[0]);
    const following = sentences[k + 1] && keyOf(sentences[k + 1][0]) === key ? sentences[k + 1][0] : undefined;
    return words.map((word, i) => {
      const start = Math.max(word.start, frees.get(key) ?? 0);
      const end = Math.max(start + 1, Math.min(word.end, (words[i + 1] ?? following)?.start ?? word.end));
      frees.set(key, end);
      return { ...word, start, end };
    });
  });
}
