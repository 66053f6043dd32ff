import * as v from "valibot";
import { pieces, segmentInSeconds, segments } from "./conventions.js";
import { inSeconds } from "./entries.js";
import { has, hasAny, kindOf } from "./keys.js";
import { wordsIn, wordsInMixed } from "./pieces.js";
import { wordsOfSegments } from "./segments.js";
import { fields, flag, jsonFormat, label, text } from "./shape.js";

/** A live turn is sent again as it grows, and once more with marks if it is to be formatted. */
export const assemblyAiLive = jsonFormat(
  "assemblyai",
  (value) => hasAny(value, "turn_order expires_at session_duration_seconds") || kindOf(value) === "FinalTranscript",
  fields({
    words: pieces,
    transcript: v.nullish(text, ""),
    text: v.nullish(text, ""),
    message_type: label,
    end_of_turn: flag,
    turn_is_formatted: flag,
  }),
  (turn) => {
    if (!turn.end_of_turn && turn.message_type !== "FinalTranscript") return { words: [] };
    const words = wordsIn(turn.transcript || turn.text, turn.words.map(inSeconds));
    return {
      words: words.map((word) => (word.speaker === "UNKNOWN" ? { ...word, speaker: undefined } : word)),
      interim: turn.end_of_turn === true && !turn.turn_is_formatted,
    };
  },
);

export const assemblyAi = jsonFormat(
  "assemblyai",
  (value) =>
    (has(value, "words") && hasAny(value, "audio_url status") && !has(value, "words.word")) ||
    (has(value, "audio_duration") && hasAny(value, "sentences paragraphs")),
  fields({ words: pieces, text: v.nullish(text, ""), utterances: segments, sentences: segments, paragraphs: segments }),
  (file) => {
    const parts = [file.utterances, file.sentences, file.paragraphs].find(({ length }) => length > 0) ?? [];
    if (file.words.length === 0) return { words: wordsOfSegments(parts.map(segmentInSeconds), file.text) };
    return { words: wordsInMixed(file.text, file.words.map(inSeconds)) };
  },
);
