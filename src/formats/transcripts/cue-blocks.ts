import { badInput } from "../../errors.js";
import { endsInTerminal } from "../../language/marks.js";
import { clockSeconds } from "./cue.js";
import { checkTitle, isTitle, mostlyFits } from "./fit.js";

// SRT, WebVTT and SBV are all blocks of a time line and text. Real files break the rules too often for a strict parser.

export interface Block {
  readonly start: number;
  readonly end: number;
  /** With their markup, and with the spaces that open them. */
  readonly lines: string[];
  /** What follows the times on their line, if that is no text. */
  readonly settings: string;
  readonly opensPart: boolean;
}

export interface BlockSyntax {
  /** Captures a time line's start, its end and the rest of the line. */
  readonly timing: RegExp;
  /** A time line as it should be, for messages. */
  readonly example: string;
  /** Whether a cue may have a number, by which even a damaged time line is known. */
  readonly isNumbered?: boolean;
}

/** WebVTT's cue settings, SRT's coordinates, and the like. */
const SETTINGS = /^(?:[\w-]+:\S+\s*)*$/;
const VTT_HEADER = /^WEBVTT\b/i;
const VTT_ASIDE = /^(?:NOTE|STYLE|REGION)\b/;
/** A time as only a time line has it: to a fraction of a second, or with hours. */
const PRECISE = /\d:\d\d:\d\d|\d[.,]\d/;
const DAMAGED =
  /^-?\d+:\d+[:.,][\dO:.,]*\s*(?:\S{0,4}\s*\d+:\d+[:.,][\dO:.,]*$|[-–—]+\s?>)|^[\d:.,O]+\s*-->\s*[\d:.,O]*$/;
const CUT_OFF = /^\d+:[\d:.,]*(?:\s*-+>?\s*[\d:.,]*)?$/;
const MAX_CUE_LINES = 4;
/** Below prose, it takes this many cues to make a file captions. */
const LEAST_CUES = 3;

const isNumber = (line: string | undefined): boolean => /^\d+$/.test(line ?? "");
/** Headers and style sheets run on over blank lines in real files, but hold no sentences. */
const isSentence = (line: string): boolean => endsInTerminal(line) && !line.endsWith(";");
const opensBlock = (lines: readonly string[], i: number): boolean =>
  !lines[i - 1] || (isNumber(lines[i - 1]) && !lines[i - 2]);

/** In mid-cue, a range such as "9:00 --> 17:00 daily" is text. */
function timingAt(lines: readonly string[], i: number, { timing }: BlockSyntax): RegExpExecArray | undefined {
  const found = timing.exec(lines[i] ?? "");
  if (!found) return undefined;
  const [isPrecise, isAlone] = [PRECISE.test(found[1]) && PRECISE.test(found[2]), SETTINGS.test(found[3].trim())];
  const isStandard = found[0].includes("-->");
  if (isPrecise && isAlone && (isStandard || found[1].includes(":"))) return found;
  return opensBlock(lines, i) && isStandard && (isPrecise || isAlone) ? found : undefined;
}

function checkEnd(lines: readonly string[], blocks: readonly Block[], lastTiming: number, isVtt: boolean): void {
  const last = lines.findLastIndex(Boolean);
  const lastBlock = blocks.at(-1);
  const endsInTimes = last === lastTiming && lastBlock?.lines.length === 0 && lines.length - 1 - last < (isVtt ? 1 : 2);
  const endsInNumber = lines[last - 1] === "" && lines[last] === `${blocks.length + 1}` && lastBlock?.lines[1];
  if (endsInTimes || endsInNumber) throw badInput("the file is cut off: its last cue has no text");
}

export function readBlocks(written: readonly string[], syntax: BlockSyntax): { blocks: Block[]; isVtt: boolean } {
  const lines = written.map((line) => line.replace(/^\ufeff/, "").trim());
  const timings = lines.map((_, i) => timingAt(lines, i, syntax));
  const blocks: Block[] = [];
  const above: string[] = [];
  let [isVtt, isAside, opensPart, lastTiming] = [false, false, false, -1];
  // Spaces at the end of a text are its own, unless its time line has them too.
  const unpadded = (i: number): string => (/\s$/.test(written[lastTiming]) ? written[i].trimEnd() : written[i]);
  lines.forEach((line, i) => {
    const timing = timings[i];
    const isCutOff = i === lines.length - 1 && opensBlock(lines, i) && CUT_OFF.test(line);
    if (timing) {
      const rest = timing[3].trim();
      const content = SETTINGS.test(rest) ? { settings: rest, lines: [] } : { settings: "", lines: [rest] };
      const start = clockSeconds(timing[1]);
      blocks.push({ start, end: Math.max(start, clockSeconds(timing[2])), ...content, opensPart });
      [isAside, opensPart, lastTiming] = [false, false, i];
    } else if (isCutOff || (DAMAGED.test(line) && (opensBlock(lines, i) || isNumber(lines[i - 1])))) {
      throw badInput(
        `line ${i + 1}: the cue's times are broken or the file is cut off; they should read ${syntax.example}`,
      );
    } else if (
      VTT_HEADER.test(line) &&
      (blocks.length === 0 || (isVtt && line.startsWith("WEBVTT") && !timings[i - 1]))
    ) {
      [isVtt, isAside, opensPart] = [true, true, true];
    } else if (isVtt && !lines[i - 1] && VTT_ASIDE.test(line)) isAside = true;
    else if (line && !isAside) {
      const following = timings[lines[i + 1] ? i + 1 : i + 2];
      const isIdentifier = isNumber(line)
        ? following && (!lines[i - 1] || (lines[i + 1] && !timings[i - 1]))
        : isVtt && !lines[i - 1] && timings[i + 1];
      if (isIdentifier) return;
      if (blocks.length === 0) above[i] = line;
      else blocks[blocks.length - 1].lines.push(unpadded(i));
    } else if (timings[i - 1] && !lines[i + 1] && unpadded(i)) {
      // A recogniser's token may be a space alone.
      blocks[blocks.length - 1].lines.push(" ");
    } else if (!line && blocks.length === 0 && isSentence(lines[i + 1] ?? "")) isAside = false;
  });
  if (!isVtt && blocks.length === 0) throw badInput(`no cue was found; each needs a line such as ${syntax.example}`);
  checkTitle(
    Array.from(above, (line) => line ?? ""),
    "the first cue",
  );
  checkEnd(lines, blocks, lastTiming, isVtt);
  return { blocks, isVtt };
}

/** Whether a file is mostly cues, and not prose that quotes some. */
export function hasBlocks(written: readonly string[], syntax: BlockSyntax): boolean {
  const lines = written.map((line) => line.trim());
  const places = lines.flatMap((line, i) => {
    const timing = timingAt(lines, i, syntax);
    // A timetable's "9.00 --> 10.30" has neither a colon nor a number above it.
    const isTimeLine =
      timing &&
      PRECISE.test(timing[1]) &&
      SETTINGS.test(timing[3].trim()) &&
      (/:|\.\d{3}/.test(timing[1]) || isNumber(lines[i - 1]));
    return isTimeLine || (syntax.isNumbered && isNumber(lines[i - 1]) && DAMAGED.test(line)) ? i : [];
  });
  if (places.length === 0 || (places.length < LEAST_CUES && !isTitle(lines.slice(0, places[0])))) return false;
  const fitting = new Set<number>();
  places.forEach((place, k) => {
    fitting.add(place);
    if (isNumber(lines[place - 1])) fitting.add(place - 1);
    // Some files have a blank line after every line, so only the last of several cues ends at the first blank.
    const isSpaced = places.length > 1 && !lines[place + 1];
    for (let i = place + 1, count = 0; i < (places[k + 1] ?? lines.length); i++) {
      if (count > 0 && !lines[i] && !(isSpaced && count < MAX_CUE_LINES)) break;
      if (lines[i]) count++;
      fitting.add(i);
    }
  });
  return mostlyFits(lines, (_, i) => fitting.has(i));
}
