import * as v from "valibot";
import { type Piece, pieces } from "./conventions.js";
import { type Entry, labelled, UNKNOWN_GAP } from "./entries.js";
import { hasAny, kindOf } from "./keys.js";
import { wordsInMixed } from "./pieces.js";
import { channelName, fields, jsonFormat, list, optionalText, text } from "./shape.js";

const channel = { language_code: optionalText, text: v.nullish(text, ""), words: pieces, channel_index: channelName };

/** A sound such as "(laughs)" stands in the text too, and is no word. */
function spokenWords(written: string, all: readonly Piece[]): Entry[] {
  let [spoken, from] = ["", 0];
  for (const { word } of all.filter(({ type }) => type === "audio_event")) {
    const at = written.indexOf(word, from);
    if (at < 0) break;
    [spoken, from] = [spoken + written.slice(from, at) + UNKNOWN_GAP, at + word.length];
  }
  return wordsInMixed(
    spoken + written.slice(from),
    all.map((own) => (own.type === "audio_event" ? { ...own, word: "" } : own)),
  );
}

export const elevenLabs = jsonFormat(
  "elevenlabs",
  (value) =>
    (hasAny(value, "words.type language_probability transcripts.words.type") && !hasAny(value, "segments.text")) ||
    /^(?:committed|final)_transcript/.test(kindOf(value)),
  fields({ ...channel, transcripts: list(channel), message_type: optionalText }),
  (file) => {
    const channels = file.transcripts.length > 0 ? file.transcripts : [file];
    const words = channels.flatMap((own, k) =>
      labelled(spokenWords(own.text, own.words), {
        channel: channels.length > 1 ? (own.channel_index ?? `${k}`) : undefined,
      }),
    );
    // A live text comes again with word times, if those were asked for.
    return {
      words,
      language: channels[0].language_code,
      interim: file.message_type !== undefined && file.words.length === 0,
    };
  },
);
