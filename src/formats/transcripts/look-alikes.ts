import { badInput } from "../../errors.js";
import { REMEDIES } from "../../remedies.js";
import { parseSeconds } from "../lines.js";
import { mostlyFits } from "./fit.js";
import type { Head, TranscriptReader } from "./reader.js";

// Files that could pass for prose, whose times or numbers would then become words. They are detected to be refused.

const CONVERT = `convert it to SRT or WebVTT, or ${REMEDIES.readAsText} to split it as it stands`;

function refused(what: string, endings: readonly string[], fits: (head: Head) => boolean): TranscriptReader {
  return {
    name: what,
    endings,
    detect: (head) => (fits(head) ? "line" : undefined),
    read() {
      throw badInput(`this is ${what}, which endmark does not read; ${CONVERT}`);
    },
  };
}

const opensWith =
  (signature: RegExp) =>
  ({ text }: Head): boolean =>
    signature.test(text.replace(/^<\?xml[^>]*>\s*(?:<!DOCTYPE[^>]*>\s*)?/, ""));

const hasRows =
  (row: RegExp) =>
  ({ lines }: Head): boolean =>
    mostlyFits(lines, (line) => row.test(line.trim()));

const PRECISE_TIME = String.raw`(?:\d+:\d\d:\d\d(?:[.,:;]\d+)?|\d+:\d\d[.,]\d+|\d+\.\d+s)`;
const RANGE = new RegExp(`^[[(]?${PRECISE_TIME}\\s*(?:[-–—,]|-*>|to|\\s)\\s*${PRECISE_TIME}[\\])]?`);
const STAMP = /^[[(]?(\d{1,2}:\d\d(?::\d\d)?(?:[.,]\d+)?)[\])]?(?:\s|$)/;
const NAME_AND_STAMP = /^\S{1,30}(?: \S{1,30}){0,3} {1,3}[[(]?(\d{1,2}:\d\d(?::\d\d)?)[\])]?:?$/;
/** A diary or a chat log has times too, but of the day. A recording's start near zero. */
const LATEST_FIRST_STAMP = 60;
const LEAST_STAMPS = 3;

/** Whether most lines open with a time, or stand right below one that is alone on its line. */
function hasTimedLines(lines: readonly string[], time: RegExp, least: number): boolean {
  const filled = lines.map((line) => line.trim()).filter(Boolean);
  const isAlone = (line = ""): boolean => time.exec(line)?.[0].trim() === line;
  return (
    filled.filter((line) => time.test(line)).length >= least &&
    mostlyFits(filled, (line, i) => time.test(line) || isAlone(filled[i - 1]) || isAlone(filled[i - 2]))
  );
}

const hasStamps =
  (stamp: RegExp) =>
  ({ lines }: Head): boolean => {
    const times = lines.flatMap((line) => stamp.exec(line.trim())?.[1] ?? []).map(parseSeconds);
    const isRecording = times[0] < LATEST_FIRST_STAMP && times.every((time, i) => i === 0 || time >= times[i - 1]);
    return isRecording && hasTimedLines(lines, stamp, LEAST_STAMPS);
  };

/** Whether the first line that opens with a time has one from 01:00:00 on, in whole seconds. */
const startsInTheDay = ({ lines }: Head): boolean =>
  /^[[(]?(?:0?[1-9]|[12]\d):\d\d:\d\d(?![.,:;]\d)/.test(lines.find((line) => /^[[(]?\d+:\d/.test(line)) ?? "");

export const LOOK_ALIKES: readonly TranscriptReader[] = [
  {
    name: "arpa",
    endings: [],
    detect: ({ text, lines }) =>
      /^\\data\\\s*$/m.test(text) &&
      /^ngram +1 *=/m.test(text) &&
      mostlyFits(lines, (line) => /^\s*(?:\\|ngram |-?\d)/.test(line))
        ? "syntax"
        : undefined,
    read() {
      throw badInput(`this is an ARPA language model, not a transcript; ${REMEDIES.trainWithArpa}`);
    },
  },
  refused("a SAMI caption file", [".smi", ".sami"], opensWith(/^<SAMI\b/i)),
  refused("a Scenarist SCC caption file", [".scc"], opensWith(/^Scenarist_SCC/)),
  refused("a MacCaption MCC file", [".mcc"], opensWith(/^File Format=MacCaption/)),
  refused("an EBU STL subtitle file", [], opensWith(/^\d{3}STL\d\d\.01/)),
  refused("a QuickTime text track", [], opensWith(/^\{QTtext\}/i)),
  refused("a RealText caption file", [], opensWith(/^<window\b[\s\S]{0,2000}<time\s/i)),
  refused("a USF subtitle file", [".usf"], opensWith(/^<USFSubtitles\b/)),
  refused(
    "YouTube's timed text XML",
    [".srv1", ".srv2", ".srv3"],
    opensWith(/^<(?:timedtext\b|transcript>\s*<text\s)/),
  ),
  refused("an ELAN annotation file", [".eaf"], opensWith(/^<ANNOTATION_DOCUMENT\b/)),
  refused("a Transcriber file", [".trs"], opensWith(/^<Trans\b[\s\S]*<Turn\b/)),
  refused("a MicroDVD subtitle file", [], hasRows(/^\{\d+\}\{\d*\}/)),
  refused("an MPL2 subtitle file", [], hasRows(/^\[\d+\]\[\d+\]\S/)),
  refused("a TMPlayer subtitle file", [], (head) => hasRows(/^\d\d?:\d\d:\d\d[:=]\D/)(head) && !startsInTheDay(head)),
  refused(
    "a Spruce STL subtitle file",
    [],
    hasRows(/^(?:\d\d:){3}\d\d\s*,\s*(?:\d\d:){3}\d\d\s*,|^\$[A-Z]\w+\s*=\s*\w+$/),
  ),
  refused(
    "a NIST STM file",
    [],
    hasRows(/^;;\s*(?:LABEL|CATEGORY)|^\S+\s+\w{1,2}\s+\S+\s+\d+\.\d+\s+\d+\.\d+\s+[<\p{L}]/u),
  ),
  refused("an Audacity label track, or a table without a header", [], hasRows(/^\d+[.,]\d+\t\d+[.,]\d+\t\p{L}/u)),
  refused(
    "timed text with a range of times for each passage",
    [],
    (head) => hasTimedLines(head.lines, RANGE, 2) && !startsInTheDay(head),
  ),
  refused("timed text with a time stamp for each passage", [], hasStamps(STAMP)),
  refused("timed text with a name and a time above each passage", [], hasStamps(NAME_AND_STAMP)),
];
