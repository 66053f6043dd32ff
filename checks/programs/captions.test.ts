import { readFileSync } from "node:fs";
import { expect, it } from "vitest";
import { readTranscript } from "../../src/speech.js";
import { run, scratch } from "../../test/support.js";
import { cues } from "../../test/transcript-support.js";
import { toAss, toLrc, toSbv, toSrt } from "../../test/transcript-writers.js";

const file = scratch();
const CUES = cues(
  [1.25, 3.5, "Well, the ferry is late."],
  [4, 6.75, "Паром опаздывает."],
  [3599, 3599.5, "渡轮晚点了。"],
);

/** A file in another format, as ffmpeg reads and writes it. */
function converted(from, text, to) {
  const [input, output] = [file(`${to}.${from}`, text), file(`${from}-copy.${to}`)];
  expect(run("ffmpeg", ["-v", "error", "-y", "-i", input, output]).stderr).toBe("");
  return readFileSync(output, "utf8");
}

const wordsIn = (text) => readTranscript(text).words;
/** An LRC line has no end. */
const startsIn = (text) =>
  wordsIn(text).map(({ word, start, estimated }) => [word, estimated === "end" || !estimated ? start : undefined]);

it.each(["ass", "ttml", "lrc", "vtt"])("reads the %s that ffmpeg writes", (ending) => {
  expect(startsIn(converted("srt", toSrt(CUES), ending))).toEqual(startsIn(toSrt(CUES)));
});

it.each([
  ["ass", toAss(CUES).replace("the ferry ", "{\\i1}the{\\i0}\\Nferry ")],
  ["sbv", toSbv(CUES)],
  ["lrc", `[ti:Harbour]\n${toLrc(CUES).replace("[00:04.00]", "[00:04.00][00:09.00]")}`],
])("reads %s as ffmpeg does", (ending, text) => {
  expect(startsIn(text)).toEqual(startsIn(converted(ending, text, "srt")));
  expect(wordsIn(text).length).toBeGreaterThan(10);
});
