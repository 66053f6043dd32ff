import { joinSpelled } from "../src/speech/spelling.js";
import { readTranscript } from "../src/speech.js";

export const jsonLog = (...values) => values.map((value) => JSON.stringify(value)).join("\n");

/** Half a second for each word of a text, from `from` on. */
export const timed = (text, from = 0, shape = (word, start, end) => ({ word, start, end })) =>
  text.split(" ").map((word, i) => shape(word, from + i / 2, from + i / 2 + 0.4));

/** Cues from rows of a start, an end and a text. */
export const cues = (...rows) => rows.map(([start, end, word]) => ({ word, start, end }));

/** A file's words with their spacing, before any model sees them. */
export const textIn = (file, options?) =>
  joinSpelled(readTranscript(file, options).words.map((word) => ({ word, text: word.writtenAs ?? word.word })));
