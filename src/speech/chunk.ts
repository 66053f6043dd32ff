import { layOutContent, layOutSource } from "../chunk/layout.js";
import { type Measuring, measureWith } from "../chunk/measuring.js";
import { checkPackOptions, type PackOptions, pack } from "../chunk/pack.js";
import { type Frame, type Passage, type Piece, Seam, type Span } from "../chunk/passage.js";
import { badInput } from "../errors.js";
import { endsInClauseMark } from "../language/marks.js";
import { countLeading, runsOf } from "../lists.js";
import { type SpeechSentence, writtenWords } from "./segment.js";
import { nameOfSpeaker, spaceBetweenSentences } from "./spelling.js";
import { measuredPause } from "./words.js";

export interface SpeechChunkOptions extends PackOptions {}

export interface SpeechChunk {
  readonly text: string;
  /** In seconds; absent when none of its words has a time. */
  readonly start?: number;
  readonly end?: number;
  /** In the order in which they first speak. */
  readonly speakers: (string | number)[];
  /** Present if the words name their recording. */
  readonly recording?: string;
  /** With `selfContained`: the text with each turn on a line, after its speaker's name. */
  readonly content?: string;
}

/** What a change of speaker adds to a seam, and the most that a pause does. A pause of three seconds equals a change. */
const SEAM_BONUS = { turn: 1, pause: 1.5 };
/** A pause of this many seconds earns half of its bonus. */
const TELLING_PAUSE = 1.5;
/** A caller may have edited a sentence, so a word is looked for this many characters past the last. */
const MAX_SKIPPED = 100;

const pauseShare = (seconds: number): number => (seconds > 0 ? seconds / (seconds + TELLING_PAUSE) : 0);

interface TimedSpan extends Span {
  readonly times: Pick<SpeechSentence, "start" | "end">;
}

interface Placed extends TimedSpan {
  readonly sentence: SpeechSentence;
  readonly words: readonly (TimedSpan & Piece)[];
}

/** Where a sentence's words stand in a text that has the sentence at `offset`, and how good a cut before each is. */
function placeWords(sentence: SpeechSentence, offset: number): (TimedSpan & Piece)[] {
  const written = writtenWords(sentence);
  const text = sentence.text.trim();
  let from = 0;
  return written.flatMap((own, i) => {
    const gap = text.slice(from, from + own.text.length + MAX_SKIPPED).indexOf(own.text);
    if (own.text === "" || gap < 0) return [];
    const [before, word] = [written[i - 1], sentence.words[i]];
    const likelihood = before
      ? before.probability +
        (endsInClauseMark(before.text) ? 1 : before.commaProbability) +
        pauseShare(measuredPause(sentence.words[i - 1], word))
      : 0;
    const start = from + gap;
    from = start + own.text.length;
    const seam = Seam.inSentence + (Seam.sentence - Seam.inSentence) * (likelihood / (likelihood + 1));
    return { start: offset + start, end: offset + from, seam, times: word };
  });
}

function passagesOf(placed: readonly Placed[], text: string): Passage[] {
  let frame: Frame | undefined;
  return placed.map(({ start, end, sentence, words }, i) => {
    const before = placed[i - 1];
    const { speaker } = sentence;
    const isTurn =
      !before ||
      before.sentence.speaker !== speaker ||
      before.sentence.words[0]?.channel !== sentence.words[0]?.channel;
    if (isTurn) frame = speaker == null ? undefined : { openings: [`${nameOfSpeaker(speaker)}: `], closing: "" };
    const pause = (sentence.start ?? Number.NaN) - (before?.sentence.end ?? Number.NaN);
    const seam = Seam.sentence + SEAM_BONUS.turn * Number(isTurn) + SEAM_BONUS.pause * pauseShare(pause);
    return {
      kind: "speech",
      start,
      end,
      seam,
      frame,
      pieces: words,
      gap: isTurn ? "\n" : text.slice(before.end, start),
    };
  });
}

/** The spans of a sorted list that share something with `span`. */
function within<Own extends Span>(spans: readonly Own[], { start, end }: Span): Own[] {
  const countWhile = (test: (own: Own) => boolean): number => countLeading(spans.length, (i) => test(spans[i]));
  return spans.slice(
    countWhile((own) => own.end <= start),
    countWhile((own) => own.start < end),
  );
}

function* packRecording(sentences: readonly SpeechSentence[], options: PackOptions): Measuring<SpeechChunk[]> {
  let text = "";
  const placed = sentences.map((sentence, i): Placed => {
    if (i > 0) text += spaceBetweenSentences(sentences[i - 1], sentence);
    const start = text.length;
    text += sentence.text.trim();
    return { start, end: text.length, sentence, times: sentence, words: placeWords(sentence, start) };
  });
  const passages = passagesOf(placed, text);
  const layout = options.selfContained ? layOutContent(text, passages, false) : layOutSource(text, passages);
  const recording = sentences[0].words[0]?.recording;
  return (yield* pack(layout, options)).map((span) => {
    const inside = within(placed, span);
    const timed = inside.flatMap((own): readonly TimedSpan[] => {
      const words = own.start >= span.start && own.end <= span.end ? [] : within(own.words, span);
      return words.length > 0 ? words : [own];
    });
    const times = timed.flatMap(({ times: { start, end } }) => [start, end]).filter((time) => time != null);
    return {
      text: text.slice(span.start, span.end),
      ...(times.length > 0 && {
        start: times.reduce((a, b) => Math.min(a, b)),
        end: times.reduce((a, b) => Math.max(a, b)),
      }),
      speakers: [...new Set(inside.flatMap(({ sentence }) => sentence.speaker ?? []))],
      ...(recording !== undefined && { recording }),
      ...(options.selfContained && { content: span.content }),
    };
  });
}

function checkSentences(sentences: readonly SpeechSentence[]): void {
  if (!Array.isArray(sentences)) throw badInput("sentences must be the array that segmentSpeech returns");
  const bad = sentences.findIndex((sentence) => typeof sentence?.text !== "string");
  if (bad >= 0) throw badInput(`sentence ${bad + 1} has no "text" string; pass the result of segmentSpeech`);
}

/** A chunk stays on one clock: in one recording, and in one channel where the channels come one after another. */
function shareClock(a: SpeechSentence, b: SpeechSentence): boolean {
  const [left, right] = [a.words[0], b.words[0]];
  const goesBack = (b.start ?? Number.NaN) < (a.start ?? Number.NaN);
  return left?.recording === right?.recording && (left?.channel === right?.channel || !goesBack);
}

/** Packs a transcript's sentences into chunks of a limited length, and prefers to cut at turns and long pauses. */
export function chunkSpeech(
  sentences: readonly SpeechSentence[],
  options: SpeechChunkOptions & { readonly selfContained: true },
): (SpeechChunk & { readonly content: string })[];
export function chunkSpeech(sentences: readonly SpeechSentence[], options: SpeechChunkOptions): SpeechChunk[];
export function chunkSpeech(sentences: readonly SpeechSentence[], options: SpeechChunkOptions): SpeechChunk[] {
  checkPackOptions(options);
  checkSentences(sentences);
  const spoken = sentences.filter(({ text }) => text.trim() !== "").map((own) => ({ ...own, words: own.words ?? [] }));
  return runsOf(spoken, shareClock).flatMap((own) => measureWith(options.length, packRecording(own, options)));
}
