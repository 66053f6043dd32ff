import * as v from "valibot";
import { HAN_SCRIPT, HIRAGANA } from "../../language/scripts.js";
import { speakersByTurn } from "../../speech/turns.js";
import { runsOf } from "../../speech/words.js";
import { type Entry, inSeconds, joinPieces, phrase, seemMilliseconds } from "./entries.js";
import { punctuateFrom } from "./punctuate.js";
import { has, jsonFormat, label, list, maybe, milliseconds, optionalText, seconds, text } from "./shape.js";

// Whisper and its descendants.

const timedWords = list({ word: optionalText, text: optionalText, start: seconds, end: seconds, speaker: label });
const segments = list({ text: v.nullish(text, ""), start: seconds, end: seconds, speaker: label, words: timedWords });

/** Only the original tools start words with a space; there, a piece without one continues the last word. */
function wholeWords(words: Entry[]): Entry[] {
  return words.some(({ word }) => word.startsWith(" ")) ? joinPieces(words) : words;
}

const CHINESE_OR_JAPANESE = new RegExp(`[${HAN_SCRIPT}${HIRAGANA}]`, "u");

/** In Chinese and Japanese, WhisperX times each character, even within a Latin word or a number. */
function joinLetters(words: Entry[], written: string): Entry[] {
  if (words.some(({ word }) => word.length > 2) || !CHINESE_OR_JAPANESE.test(written)) return words;
  return runsOf(words, (a, b) => /^[a-z\d]{2}$/i.test(a.word + b.word)).map((run) => ({
    ...run[0],
    word: run.map(({ word }) => word).join(""),
    end: run[run.length - 1].end,
  }));
}

function segmentWords(all: v.InferOutput<typeof segments>): Entry[] {
  return all.flatMap((segment) => {
    // whisper-timestamped writes "[*]" for a hesitation.
    const given = segment.words.filter(({ text: alias }) => alias !== "[*]");
    if (given.length === 0) return phrase(segment.text, segment.start, segment.end, segment.speaker);
    const words = given.map(
      ({ word, text: alias, start, end, speaker }): Entry => ({
        word: word ?? alias ?? "",
        start,
        end,
        speaker: speaker ?? segment.speaker,
      }),
    );
    const [first, last] = [words[0], words[words.length - 1]];
    const isUntimed = ({ start, end }: Entry): boolean => start === undefined && end === undefined;
    // Untimed words at a segment's edges lie within it, not somewhere in the silence around it.
    const [opens, closes] = [isUntimed(first), isUntimed(last)];
    if (opens && segment.start !== undefined) Object.assign(first, { start: segment.start, estimated: "both" });
    if (closes && segment.end !== undefined) Object.assign(last, { end: segment.end, estimated: "both" });
    return joinLetters(wholeWords(words), segment.text);
  });
}

export const whisper = jsonFormat(
  "whisper",
  (value) =>
    has(value, "segments.text") ||
    has(value, "segments.words") ||
    has(value, "word_segments") ||
    (has(value, "segments") && has(value, "text")),
  v.object({ segments, word_segments: timedWords, language: optionalText }),
  (file) => ({
    words: segmentWords(
      file.segments.length > 0
        ? file.segments
        : [{ text: "", start: undefined, end: undefined, speaker: undefined, words: file.word_segments }],
    ),
    language: file.language,
  }),
);

export const whisperSegments = jsonFormat(
  "whisper",
  (value) => Array.isArray(value) && has(value[0], "text") && has(value[0], "start") && has(value[0], "end"),
  segments,
  (all) => {
    // Lists taken out of AssemblyAI's replies look the same.
    const isScaled = seemMilliseconds(all.map(({ text: word, start, end }) => ({ word, start, end })));
    return { words: isScaled ? segmentWords(all).map(inSeconds) : segmentWords(all) };
  },
);

const plainWords = list({
  word: text,
  start: seconds,
  end: seconds,
  speaker: label,
  estimated: maybe(v.picklist(["start", "end", "both"])),
  recording: optionalText,
  channel: optionalText,
});

const turns = list({ start: seconds, end: seconds, speaker: label });

/** Wrappers of the API label the segments and leave its list of words as it is. */
function withSpeakers(words: Entry[], segments: v.InferOutput<typeof turns>): Entry[] {
  // Ends are exclusive, so a word of no length at a join opens the later segment.
  const spans = segments.map(({ start = 0, end, speaker }, k) => ({
    start,
    end: (end ?? segments[k + 1]?.start ?? start) - 1e-9,
    speaker,
  }));
  const speakers = speakersByTurn(words, spans);
  return words.map((word, i) => ({ ...word, speaker: word.speaker ?? speakers[i] }));
}

export const whisperApi = jsonFormat(
  "whisper-api",
  (value) =>
    has(value, "words.word") ||
    (has(value, "words") && has(value, "duration") && !has(value, "words.text") && !has(value, "segments.text")),
  v.object({
    words: plainWords,
    segments: turns,
    text: v.nullish(text, ""),
    language: optionalText,
    lang: optionalText,
  }),
  (file) => ({
    words:
      file.words.length > 0
        ? punctuateFrom(file.text, withSpeakers(file.words, file.segments))
        : phrase(file.text, undefined, undefined),
    language: file.language ?? file.lang,
  }),
);

export const wordList = jsonFormat(
  "words",
  (value) => Array.isArray(value) && has(value[0], "word"),
  plainWords,
  (words) => ({ words: wholeWords(words) }),
);

const offsets = maybe(v.object({ from: milliseconds, to: milliseconds }));

export const whisperCpp = jsonFormat(
  "whisper.cpp",
  (value) => has(value, "transcription.offsets") || (has(value, "transcription") && has(value, "systeminfo")),
  v.object({
    transcription: list({ text, offsets, speaker: label, tokens: list({ text, offsets }) }),
    result: maybe(v.object({ language: optionalText })),
  }),
  ({ transcription, result }) => {
    const spoken = transcription.filter((segment) => segment.text.trim() !== "[BLANK_AUDIO]");
    const entryOf = (own: Pick<(typeof spoken)[number], "text" | "offsets">, speaker: Entry["speaker"]): Entry => ({
      word: own.text,
      start: own.offsets?.from,
      end: own.offsets?.to,
      speaker: speaker === "?" ? undefined : speaker,
    });
    const language = result?.language;
    // With --max-len 1, each segment is one token.
    if (spoken.some((own) => /^ [A-Za-z]/.test(own.text)) && spoken.every((own) => !/\S\s+\S/.test(own.text)))
      return { language, words: joinPieces(spoken.map((own) => entryOf(own, own.speaker))) };
    const words = spoken.flatMap((segment) => {
      const tokens = segment.tokens.filter((token) => !/^(\[_.*\]|<\|.*\|>)$/.test(token.text));
      if (tokens.some((token) => token.offsets))
        return joinPieces(tokens.map((token) => entryOf(token, segment.speaker)));
      const { word, start, end, speaker } = entryOf(segment, segment.speaker);
      return phrase(word, start, end, speaker);
    });
    return { language, words };
  },
);

const chunks = list({ text, timestamp: v.tuple([seconds, seconds]), speaker: label });

export const huggingFace = jsonFormat(
  "hugging-face",
  (value) =>
    has(value, "chunks.timestamp") ||
    has(value, "speakers.timestamp") ||
    (has(value, "chunks") && (value as { text?: unknown }).text === ""),
  v.object({ chunks, speakers: chunks }),
  (file) => {
    const read = (all: typeof file.chunks): Entry[] => {
      const pieces = all.map((chunk) => ({
        word: chunk.text,
        start: chunk.timestamp[0],
        end: chunk.timestamp[1],
        speaker: chunk.speaker,
      }));
      const areWords = pieces.every(({ word }) => !/\S\s+\S/.test(word));
      return (areWords ? wholeWords(pieces) : pieces).flatMap(({ word, start, end, speaker }) =>
        phrase(word, start, end, speaker),
      );
    };
    // The labelled copy is used only if it is whole.
    const [plain, labelled] = [read(file.chunks), read(file.speakers)];
    return { words: labelled.length >= plain.length ? labelled : plain };
  },
);
