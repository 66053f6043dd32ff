import { givenText, joinSpelled } from "../../speech/spelling.js";
import { runsOf } from "../../speech/words.js";
import { printable } from "../controls.js";
import { onOneClock, type TimedWord, timedSentences, withoutOverlap } from "./timeline.js";
import type { TranscriptWriter } from "./writer.js";

type Span = readonly [start: number, end: number, text: string];

const quoted = (text: string): string => `"${printable(text).replaceAll('"', '""')}"`;
const spanOf = (words: readonly TimedWord[], text: string): Span => [words[0].start, words[words.length - 1].end, text];

/** Praat's long form, with tiers of sentences, words and, if there are any, speakers. */
function writeTextGrid(overlapping: readonly TimedWord[][]): string {
  const sentences = withoutOverlap(overlapping);
  const words = sentences.flat();
  const end = words.at(-1)?.end ?? 1;
  const tiers = new Map<string, Span[]>([
    ["sentences", sentences.map((own) => spanOf(own, joinSpelled(own)))],
    ["words", words.map((own) => spanOf([own], givenText(own.word)))],
  ]);
  if (words.some(({ speaker }) => speaker !== undefined))
    tiers.set(
      "speakers",
      runsOf(words, (a, b) => a.speaker === b.speaker).map((turn) => spanOf(turn, `${turn[0].speaker ?? ""}`)),
    );

  const items = [...tiers].map(([name, spans], k) => {
    const filled = spans.flatMap((span, i): Span[] =>
      span[0] > (spans[i - 1]?.[1] ?? 0) ? [[spans[i - 1]?.[1] ?? 0, span[0], ""], span] : [span],
    );
    const intervals = (filled.length > 0 ? filled : [[0, end, ""] as const]).map(
      ([from, to, text], i) =>
        `        intervals [${i + 1}]:\n            xmin = ${from / 1000}\n            xmax = ${to / 1000}\n            text = ${quoted(text)}\n`,
    );
    const head = [
      `item [${k + 1}]:`,
      '    class = "IntervalTier"',
      `    name = "${name}"`,
      "    xmin = 0",
      `    xmax = ${end / 1000}`,
      `    intervals: size = ${intervals.length}`,
    ];
    return head.map((line) => `    ${line}\n`).join("") + intervals.join("");
  });
  return `File type = "ooTextFile"\nObject class = "TextGrid"\n\nxmin = 0\nxmax = ${end / 1000}\ntiers? <exists>\nsize = ${tiers.size}\nitem []:\n${items.join("")}`;
}

export const textGridWriter: TranscriptWriter<"textgrid"> = {
  name: "textgrid",
  ending: ".TextGrid",
  hasOneClock: true,
  write: (sentences) => writeTextGrid(onOneClock(timedSentences(sentences))),
};
