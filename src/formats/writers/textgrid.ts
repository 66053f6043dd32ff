import { inPieces } from "../../lists.js";
import { givenText, joinSpelled } from "../../speech/spelling.js";
import { printable } from "../controls.js";
import { timedParts } from "./parts.js";
import { byVoice, namesOfVoices, type TimedWord, voiceOf } from "./timeline.js";
import type { TranscriptWriter } from "./writer.js";

type Span = readonly [start: number, end: number, text: string];

const quoted = (text: string): string => `"${printable(text).replaceAll('"', '""')}"`;
const spanOf = (words: readonly TimedWord[], text: string): Span => [words[0].start, words[words.length - 1].end, text];

/** Each speaker has a tier of sentences and one of words, named as the Montreal Forced Aligner names them. */
function tiersOf(sentences: readonly TimedWord[][]): [name: string, spans: Span[]][] {
  const voices = byVoice(sentences);
  const firsts = voices.map(([[first]]) => first);
  const names = namesOfVoices(firsts);
  const tiers = (voices.length > 0 ? voices : [[]]).flatMap((own, k): [string, Span[]][] => {
    const prefix = voices.length > 1 ? `${names.get(voiceOf(firsts[k]))} - ` : "";
    return [
      [`${prefix}sentences`, own.map((words) => spanOf(words, joinSpelled(words)))],
      [`${prefix}words`, own.flat().map((word) => spanOf([word], givenText(word.word)))],
    ];
  });
  const speaker = voices.length === 1 ? firsts[0].speaker : undefined;
  return speaker === undefined ? tiers : [...tiers, ["speakers", [spanOf(voices[0].flat(), `${speaker}`)]]];
}

/** Praat's long form. */
function writeTextGrid(sentences: readonly TimedWord[][]): string {
  const tiers = tiersOf(sentences);
  const end = tiers.reduce((latest, [, spans]) => Math.max(latest, spans.at(-1)?.[1] ?? 1), 0);
  const items = tiers.map(([name, spans], k) => {
    // A tier has no holes, and runs to the file's end.
    const filled: Span[] = [];
    for (const span of [...spans, [end, end, ""] as const]) {
      const reached = filled.at(-1)?.[1] ?? 0;
      if (span[0] > reached) filled.push([reached, span[0], ""]);
      if (span[1] > span[0]) filled.push(span);
    }
    const intervals = inPieces(
      filled,
      ([from, to, text], i) =>
        `        intervals [${i + 1}]:\n            xmin = ${from / 1000}\n            xmax = ${to / 1000}\n            text = ${quoted(text)}\n`,
    );
    const head = [
      `item [${k + 1}]:`,
      '    class = "IntervalTier"',
      `    name = ${quoted(name)}`,
      "    xmin = 0",
      `    xmax = ${end / 1000}`,
      `    intervals: size = ${filled.length}`,
    ];
    return head.map((line) => `    ${line}\n`).join("") + [...intervals].join("");
  });
  return `File type = "ooTextFile"\nObject class = "TextGrid"\n\nxmin = 0\nxmax = ${end / 1000}\ntiers? <exists>\nsize = ${tiers.length}\nitem []:\n${items.join("")}`;
}

export const textGridWriter: TranscriptWriter<"textgrid"> = {
  name: "textgrid",
  ending: ".TextGrid",
  hasOneClock: true,
  write: (sentences) => writeTextGrid([...timedParts(sentences)].flat()),
};
