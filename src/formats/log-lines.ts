import { endsInTerminal } from "../language/marks.js";
import { countWords } from "../language/spacing.js";

/** How programs open the lines of their logs. */
const OPENINGS = [
  /^(?:LOG|INFO|DEBUG|TRACE|WARN(?:ING)?|ERROR|VLOG)\b/,
  // A date or a time of day.
  /^\[?(?:\d{4}-\d\d-\d\d[ T])\d\d:\d\d/,
  // A name from the source, as in "whisper_init: ", or a field of an event stream.
  /^(?:[a-z]\w*_\w+ ?|main|data|event|id|retry)(?:\(\))?:/,
  // A path, a call, or a progress bar.
  /^(?:\.{0,2}\/\S|~\/|[A-Z]:\\|[\w.]+\(|\d+%\|)/,
];

export const isLogLine = (line: string): boolean =>
  OPENINGS.some((opening) => opening.test(line.trimStart().slice(0, 200)));

/** Progress reports such as "Done!" and "Loading the model ..." are shorter than this, or end otherwise. */
const LEAST_SENTENCE_WORDS = 3;
const LEAST_UNMARKED_WORDS = 12;

/** Whether a line is a sentence or a heading that a person wrote. */
export function isProse(written: string): boolean {
  const line = written.trim();
  const words = countWords(
    line
      .split(" ")
      .filter((token) => !/[=/_]/.test(token))
      .join(" "),
  );
  if (/^#{1,6} \S|^<\/?(?:p|pre|div)>/.test(line) || words >= LEAST_UNMARKED_WORDS) return true;
  return words >= LEAST_SENTENCE_WORDS && (endsInTerminal(line) || line.endsWith(":")) && !line.endsWith("...");
}
