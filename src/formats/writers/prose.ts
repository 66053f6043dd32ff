import { runsOf } from "../../lists.js";
import type { SpeechSentence } from "../../speech/segment.js";
import { nameOfSpeaker, spaceBetweenSentences } from "../../speech/spelling.js";
import { sameTrack } from "../../speech/words.js";
import { printable } from "../controls.js";
import { clock } from "./timeline.js";
import type { TranscriptWriter } from "./writer.js";

/** A paragraph ends at a long pause, and sooner the longer it has grown. In seconds and characters. */
const LONG_PAUSE = 2.5;
const LONG_PARAGRAPH = 700;

/** A transcript to read: paragraphs, each under its time and speaker. */
function writeProse(sentences: readonly SpeechSentence[]): string {
  let length = 0;
  const paragraphs = runsOf(sentences, (a, b) => {
    length += a.text.length;
    const pause = Math.max(0, (b.start ?? 0) - (a.end ?? Number.POSITIVE_INFINITY));
    const together =
      a.speaker === b.speaker && sameTrack(a.words[0], b.words[0]) && pause / LONG_PAUSE + length / LONG_PARAGRAPH < 1;
    if (!together) length = 0;
    return together;
  });
  const blocks = paragraphs.map((paragraph) => {
    const [{ start, speaker }] = paragraph;
    const time = start === undefined ? "" : `[${clock(Math.max(0, Math.round(start * 1000)), ".").slice(0, -4)}] `;
    const name = speaker === undefined ? "" : `${nameOfSpeaker(speaker)}: `;
    const texts = paragraph.map((own, i) => (i === 0 ? "" : spaceBetweenSentences(paragraph[i - 1], own)) + own.text);
    return `${printable(time + name + texts.join(""))}\n`;
  });
  return blocks.join("\n");
}

export const proseWriter: TranscriptWriter<"transcript"> = { name: "transcript", ending: ".txt", write: writeProse };
