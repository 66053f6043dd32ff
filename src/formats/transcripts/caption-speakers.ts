import { endsInTerminal } from "../../language/marks.js";

// Captions name speakers only by convention, and "Remember: " is no speaker.

export interface Prefix {
  readonly name: string;
  /** The characters that it takes, with its marks. */
  readonly length: number;
}

const BRACKETED = /^(?:>>\s*|-\s*)?(?:\[([^\]]{1,40})\]:|\[(speaker[^\]]{0,20})\]|\((speaker \w{1,4})\))\s*/i;
const SHORT = /^(?:>>\s*|-\s*)?([\p{L}\p{N}][^\s:,!?]{0,24}(?: [^\s:!?]{1,24}){0,3}):(?:\s+|$)/u;
/** Meeting tools put a display name, whatever it is, before every cue. */
const DISPLAYED = /^([^:：!?。，]{1,60})(?::\s+|：)/;
const GENERIC = /^(?:speaker|spk)/i;
const LABEL =
  /^(?:(?:step|part|chapter|tip|rule|day|lesson|number|question|option) (?:\d+|one|two|three|four|five)|listen|look|first|second|third|finally|note|warning|tip|example|remember|caution|source)$/i;

function match(pattern: RegExp, line: string): Prefix | undefined {
  const found = pattern.exec(line);
  const name = found?.slice(1).find(Boolean);
  return found && name && !LABEL.test(name) ? { name, length: found[0].length } : undefined;
}

/** A file has capitals for its sentences if at least this share of its cues open with one. */
const CAPITALISED_SHARE = 0.25;

/**
 * The words before a colon that only ever lead on into their own sentence, as in "Important: keep it dry". Where
 * sentences have capitals, one follows a speaker's name.
 */
function leadIns(firstLines: readonly string[]): Set<string> {
  const cues = firstLines.map((line) => {
    const prefix = match(SHORT, line);
    return { name: prefix?.name, text: line.slice(prefix?.length) };
  });
  const capitalised = cues.filter(({ text }) => /^\p{Lu}/u.test(text));
  // Without full stops, the capitals may be only those of names, German nouns or "I".
  if (capitalised.length < CAPITALISED_SHARE * cues.length || !firstLines.some((line) => endsInTerminal(line)))
    return new Set();
  const speakers = new Set(cues.filter(({ text }) => !/^\p{Ll}/u.test(text)).map(({ name }) => name));
  const isLeadIn = (name: string): boolean => !speakers.has(name) && /\p{Ll}/u.test(name) && !GENERIC.test(name);
  return new Set(cues.flatMap(({ name }) => name ?? []).filter(isLeadIn));
}

/** Given each cue's first line, returns a reader of prefixes if the file uses them. */
export function speakerPrefixes(
  firstLines: readonly string[],
): ((line: string, opensCue: boolean) => Prefix | undefined) | undefined {
  const anyPrefix = (line: string): Prefix | undefined => match(BRACKETED, line) ?? match(SHORT, line);
  const throughout =
    firstLines.filter((line) => anyPrefix(line) ?? match(DISPLAYED, line)).length >
    Math.max(1, firstLines.length * 0.8);
  const notNames = leadIns(throughout ? [] : firstLines);
  const usual = (line: string): Prefix | undefined => {
    const prefix = anyPrefix(line);
    return prefix && !notNames.has(prefix.name) ? prefix : undefined;
  };
  const names = firstLines.flatMap((line) => usual(line)?.name ?? []);
  const recurring = names.length > 1 && (usual(firstLines[0]) !== undefined || names.length > firstLines.length / 4);
  if (!throughout && !recurring && !names.some((name) => GENERIC.test(name))) return undefined;
  const known = new Set(names);
  return (line, opensCue) => {
    const prefix = usual(line);
    if (opensCue && throughout) return prefix ?? match(DISPLAYED, line);
    if (!prefix || GENERIC.test(prefix.name)) return prefix;
    const isPlaced = opensCue || /^[-[>]/.test(line) || known.has(prefix.name) || /^[\p{Lu} ]+$/u.test(prefix.name);
    return isPlaced && !/(?:^| )\p{Ll}\S*$|^\p{Ll}/u.test(prefix.name) ? prefix : undefined;
  };
}

/** Whether a name is only a recogniser's number for a voice. */
export const isGeneric = (name: string): boolean => GENERIC.test(name);
