import * as v from "valibot";
import { speakersByTurn } from "../../speech/turns.js";
import { BLANK_AUDIO } from "./asides.js";
import { pieces, segment, segments, segmentsInSeconds } from "./conventions.js";
import { type Entry, inLikelySeconds, lettersOf, textOf, UNKNOWN_GAP } from "./entries.js";
import { fieldOf, has, hasAny } from "./keys.js";
import { letterCount, wordsIn, writtenAsIn } from "./pieces.js";
import { type Segment, wordsOfSegments } from "./segments.js";
import { fields, jsonFormat, label, list, maybe, milliseconds, optionalText, seconds, text } from "./shape.js";
import { isMostlyUnspaced } from "./spacing-habits.js";
import { within } from "./tokens.js";

// Whisper and its descendants.

/** whisper-timestamped writes this for a hesitation. */
const HESITATION = "[*]";

const withoutHesitations = (own: Segment): Segment => ({
  ...own,
  pieces: own.pieces?.filter(({ word }) => word.trim() !== HESITATION),
});

export const whisper = jsonFormat(
  "whisper",
  (value) =>
    hasAny(value, "segments.text segments.words segments.transcript word_segments") ||
    (Array.isArray(fieldOf(value, "segments")) && has(value, "text")),
  fields({ segments, word_segments: pieces, text: v.nullish(text, "") }),
  (file) => {
    const all = file.segments.length > 0 ? file.segments : [{ word: file.text, pieces: file.word_segments }];
    return { words: wordsOfSegments(segmentsInSeconds(all.map(withoutHesitations)), file.text) };
  },
);

/** Wrappers of the API label the segments and leave its list of words as it is. */
function withSpeakers(words: Entry[], labelledSegments: readonly Segment[]): Entry[] {
  // Ends are exclusive, so a word of no length at a join opens the later segment.
  const spans = labelledSegments.map(({ start = 0, end, speaker }, k) => ({
    start,
    end: (end ?? labelledSegments[k + 1]?.start ?? start) - 1e-9,
    speaker,
  }));
  const speakers = speakersByTurn(words, spans);
  return words.map((word, i) => ({ ...word, speaker: word.speaker ?? speakers[i] }));
}

/** A list that covers less of its text than this share was cut short, and gives no times for the rest. */
const LEAST_COVERED = 0.25;

export const whisperApi = jsonFormat(
  "whisper-api",
  (value) =>
    hasAny(value, "words.word words.punctuated_word") ||
    (has(value, "words") && has(value, "duration") && !hasAny(value, "words.text segments.text")),
  v.pipe(
    v.unknown(),
    v.transform((value) => ({ whole: value, segments: fieldOf(value, "segments") })),
    v.object({ whole: segment, segments }),
  ),
  ({ whole, segments: parts }) => {
    const written = whole.word || parts.map(({ word }) => word).join(UNKNOWN_GAP);
    const timed = withSpeakers(inLikelySeconds(whole.pieces), parts);
    const isCutShort = timed.length > 0 && letterCount(timed) < LEAST_COVERED * lettersOf(written).length;
    const words = isCutShort ? writtenAsIn(written, timed) : wordsIn(written, timed);
    return { words: timed.length === 0 && whole.start !== undefined ? within(words, whole.start, whole.end) : words };
  },
);

const offsets = maybe(fields({ from: milliseconds, to: milliseconds }));
const SPECIAL_TOKEN = /^(\[_.*\]|<\|.*\|>)$/;

export const whisperCpp = jsonFormat(
  "whisper.cpp",
  (value) => has(value, "transcription.offsets") || (has(value, "transcription") && has(value, "systeminfo")),
  fields({
    transcription: list({ text, offsets, speaker: label, tokens: list({ text, offsets }) }),
    result: maybe(fields({ language: optionalText })),
  }),
  ({ transcription, result }) => {
    const spoken = transcription.filter((own) => own.text.trim() !== BLANK_AUDIO);
    const entryOf = (own: Pick<(typeof spoken)[number], "text" | "offsets">): Entry => ({
      word: own.text,
      start: own.offsets?.from,
      end: own.offsets?.to,
    });
    const all = spoken.map(
      (own): Segment => ({
        ...entryOf(own),
        speaker: own.speaker === "?" ? undefined : own.speaker,
        pieces: own.tokens.filter((token) => token.offsets && !SPECIAL_TOKEN.test(token.text)).map(entryOf),
      }),
    );
    // Its segments bring their own spaces, unless a wrapper has trimmed them. With --max-len 1, each is one token.
    const isTrimmed = !all.some(({ word }) => word.startsWith(" ")) && !isMostlyUnspaced(all);
    const words = wordsOfSegments(all, isTrimmed ? "" : textOf(all));
    return { language: result?.language, words };
  },
);

const chunks = list({ text, timestamp: v.tuple([seconds, seconds]), speaker: label });

export const huggingFace = jsonFormat(
  "hugging-face",
  (value) =>
    hasAny(value, "chunks.timestamp speakers.timestamp") || (has(value, "chunks") && fieldOf(value, "text") === ""),
  fields({ chunks, speakers: chunks, text: v.nullish(text, "") }),
  (file) => {
    const [plain, withNames] = [file.chunks, file.speakers].map((all) =>
      all.map(({ text: word, timestamp: [start, end], speaker }) => ({ word, start, end, speaker })),
    );
    // The labelled copy is used only if it is whole.
    const all = letterCount(withNames) >= letterCount(plain) ? withNames : plain;
    return { words: wordsOfSegments(all, file.text) };
  },
);
