import { FORBIDDEN } from "../../../language/phrasing.js";
import { MOST_LATE, type Rules } from "./rules.js";
import { charactersIn } from "./schedule.js";
import { type Cue, startOf, textOfLine } from "./token.js";

/** A rule that a cue breaks, because the speech left no other way. */
export interface SubtitleFault {
  /**
   * `readingSpeed`, `minDuration` and `maxChars` are the options of those names. `lateStart` is the second within which
   * a cue follows its first word, and `partedWords` a break between words that belong together.
   */
  readonly rule: "readingSpeed" | "minDuration" | "maxChars" | "lateStart" | "partedWords";
  /** What the cue has and what the rule allows: characters a second, seconds, characters, seconds or breaks. */
  readonly value: number;
  readonly limit: number;
  /** The cue's number, from 1. */
  readonly cue: number;
  /** In seconds. */
  readonly start: number;
  readonly end: number;
  /** Its lines, parted by line feeds. */
  readonly text: string;
}

function faultsOf({ start, end, lines }: Cue, next: Cue | undefined, number: number, rules: Rules): SubtitleFault[] {
  const texts = lines.map(textOfLine);
  const seconds = (end - start) / 1000;
  // A person's breaks are their own choice, and the few words of a short caption leave none.
  const ours = lines.filter((_, k) => !(lines[k + 1] ?? next?.lines[0])?.[0].caption?.opens);
  const parted = ours.filter((line) => line[line.length - 1].breakCost >= FORBIDDEN).length;
  const measures = [
    ["readingSpeed", charactersIn(lines, rules) / seconds, rules.readingSpeed],
    ["minDuration", seconds, rules.minDuration / 1000],
    ["maxChars", Math.max(...texts.map(rules.widthOf)), rules.maxChars],
    ["lateStart", (start - startOf(lines.flat())) / 1000, MOST_LATE / 1000],
    ["partedWords", Number.isFinite(rules.maxWords) ? 0 : parted, 0],
  ] as const;
  const place = { cue: number, start: start / 1000, end: end / 1000, text: texts.join("\n") };
  return measures
    .filter(([rule, value, limit]) => (rule === "minDuration" ? value < limit : value > limit + Number.EPSILON * value))
    .map(([rule, value, limit]) => ({ rule, value, limit, ...place }));
}

/** Passes cues on, and reports their faults. */
export function* withFaultsTold(
  cues: Iterable<Cue>,
  rules: Rules,
  onFault: (fault: SubtitleFault) => void,
): Generator<Cue> {
  let last: Cue | undefined;
  let count = 0;
  const tell = (next?: Cue): void => {
    if (last) for (const fault of faultsOf(last, next, ++count, rules)) onFault(fault);
    last = next;
  };
  for (const cue of cues) {
    tell(cue);
    yield cue;
  }
  tell();
}
