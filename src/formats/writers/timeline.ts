import { badInput } from "../../errors.js";
import { groupsOf, runsOf } from "../../lists.js";
import { estimateTimes } from "../../speech/estimate-times.js";
import { type SpeechSentence, type WrittenWord, writtenWords } from "../../speech/segment.js";
import type { Word } from "../../speech/words.js";
import { sameTrack } from "../../speech/words.js";
import { printable } from "../controls.js";

/** A word with the times at which to show it, in whole milliseconds. */
export interface TimedWord extends WrittenWord {
  readonly word: Word;
  readonly speaker?: string | number;
  readonly start: number;
  readonly end: number;
}

/** Times that go back by no more milliseconds than this are only inexact. */
const JITTER = 1000;

/** A word of no length that lies far before its neighbours has lost its time, and takes the end of the one before. */
function withoutStrays(words: readonly TimedWord[]): TimedWord[] {
  let before: TimedWord | undefined;
  return words.map((word) => {
    const isStray =
      before !== undefined &&
      before.speaker === word.speaker &&
      word.start === word.end &&
      before.start - word.start > JITTER;
    before = before && isStray ? { ...word, start: before.end, end: before.end } : word;
    return before;
  });
}

/**
 * The sentences, cut where a word's own speaker changes and where the times go back, with a time for every word and each
 * word on one line.
 */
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
        const { probability, commaProbability, bare } = written;
        const speaker = word.speaker ?? sentence.speaker;
        return {
          text: printable(written.text),
          probability,
          commaProbability,
          bare,
          word,
          speaker,
          start: from,
          end: to,
        };
      });
      // Spoken words that are written as one, as "forty two" is, are shown from the first one's start.
      const shown = runsOf(words, ({ word }) => word.writtenAs === "")
        .map((run) => (run.length === 1 ? run[0] : { ...run[run.length - 1], start: run[0].start }))
        .filter(({ text }) => text !== "");
      return runsOf(withoutStrays(shown), (a, b) => a.speaker === b.speaker && a.start - b.start <= JITTER);
    });
  });
}

/** The same for the words of one speaker on one channel. */
export const voiceOf = ({ speaker, word }: TimedWord): string => `${word.channel ?? ""}\n${speaker ?? ""}`;

/** A name for each voice, given a word of each: its speaker's, with its channel if that is needed to tell it from another. */
export function namesOfVoices(firsts: readonly TimedWord[]): Map<string, string> {
  const namesakes = groupsOf(firsts, ({ speaker }) => `${speaker}`);
  return new Map(
    namesakes.flatMap((group) =>
      group.map((first) => {
        const [{ speaker }, { channel }] = [first, first.word];
        const needsChannel = channel !== undefined && (speaker === undefined || group.length > 1);
        return [voiceOf(first), `${speaker ?? ""} ${needsChannel ? `channel ${channel}` : ""}`.trim() || "unknown"];
      }),
    ),
  );
}

/** Sorts stretches of speech by their starts. Within the jitter of a recogniser's times, the given order stands. */
export function inTimeOrder<Timed extends { readonly start: number }>(
  stretches: readonly Timed[][],
  keyOf: (first: Timed) => string,
): Timed[][] {
  const latest = new Map<string, number>();
  return stretches
    .map((stretch) => {
      const [key, { start }] = [keyOf(stretch[0]), stretch[0]];
      const before = latest.get(key) ?? start;
      const time = before - start <= JITTER ? Math.max(before, start) : start;
      latest.set(key, time);
      return { stretch, time };
    })
    .sort((a, b) => a.time - b.time)
    .map(({ stretch }) => stretch);
}

/** `offset` is in milliseconds. */
export const movedBy = (offset: number, sentences: TimedWord[][]): TimedWord[][] =>
  offset === 0
    ? sentences
    : sentences.map((words) => words.map((word) => ({ ...word, start: word.start + offset, end: word.end + offset })));

export const byRecording = (sentences: readonly TimedWord[][]): TimedWord[][][] =>
  groupsOf(sentences, ([{ word }]) => word.recording);

export function clock(milliseconds: number, decimalMark: string): string {
  const digits = (value: number, width = 2): string => `${Math.floor(value)}`.padStart(width, "0");
  return `${digits(milliseconds / 3_600_000)}:${digits((milliseconds / 60_000) % 60)}:${digits((milliseconds / 1000) % 60)}${decimalMark}${digits(milliseconds % 1000, 3)}`;
}

/** One speaker's sentences in order of time, with words that are longer than 0 and do not overlap, as Praat and NIST ask. */
function withoutOverlap(unordered: readonly TimedWord[][]): TimedWord[][] {
  const sentences = inTimeOrder(unordered, () => "");
  let free = 0;
  return sentences.map((words, k) =>
    words.map((word, i) => {
      const start = Math.max(word.start, free);
      free = Math.max(start + 1, Math.min(word.end, (words[i + 1] ?? sentences[k + 1]?.[0])?.start ?? word.end));
      return start === word.start && free === word.end ? word : { ...word, start, end: free };
    }),
  );
}

/** Each voice's sentences, freed of overlaps. */
export const byVoice = (sentences: readonly TimedWord[][]): TimedWord[][][] =>
  groupsOf(sentences, ([first]) => voiceOf(first)).map(withoutOverlap);
