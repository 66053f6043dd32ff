import { readFileSync } from "node:fs";
import { expect, it } from "vitest";
import { loadSpeechModel, segmentSpeech, writeTranscript } from "../../src/speech.js";
import { cuesOf } from "../../test/subtitle-support.js";
import { run, scratch, squeeze } from "../../test/support.js";
import { timed } from "../../test/transcript-support.js";

const file = scratch();
const model = await loadSpeechModel("en");
const write = (words, options) => writeTranscript(segmentSpeech(words, { model, restore: false }), options);

const ODD = timed('say <b> then --> and " or {\\an8} &amp; a\\Nb 好 now.').map((word) => ({
  ...word,
  speaker: "A, <1>",
}));
const oddText = ODD.map(({ word }) => word).join("");

const ffmpeg = (args, options?) => run("ffmpeg", ["-v", "warning", ...args], options);

it.each([{ format: "srt" }, { format: "vtt" }, { format: "vtt", highlight: true }])(
  "ffmpeg shows every word of %o as text",
  (options) => {
    // A backslash means nothing in WebVTT, and ffmpeg forgets to escape it on the way to ASS.
    const words = ODD.filter(({ word }) => options.format === "srt" || !word.includes("\\N"));
    const { stdout, stderr } = ffmpeg(["-i", file(`odd.${options.format}`, write(words, options)), "-f", "ass", "-"]);
    const shown = stdout
      .split("\n")
      .filter((line) => line.startsWith("Dialogue"))
      .map((line) => line.split(",").slice(9).join(","));
    const bare = (text) => squeeze(text).replace(/[\\\u2060]/g, "");
    expect([bare(shown.join("").replace(/(?<!\\)\\N/g, "")), stderr]).toEqual([
      bare(words.map(({ word }) => word).join("")),
      "",
    ]);
  },
);

it("ttconv reads our TTML, with the times and the text of our WebVTT", () => {
  const converted = file("from-ttml.srt");
  const { status, stderr } = run("ttconv", [
    "convert",
    "-i",
    file("odd.ttml", write(ODD, { format: "ttml" })),
    "-o",
    converted,
  ]);
  expect([status, stderr.match(/^.*(?:error|warning|invalid).*$/gim)]).toEqual([0, null]);
  const cues = cuesOf(readFileSync(converted, "utf8"));
  const timesOf = (all) => all.map(({ start, end }) => [start, end]);
  expect(timesOf(cues)).toEqual(timesOf(cuesOf(write(ODD, { format: "vtt" }))));
  expect(squeeze(cues.flatMap(({ lines }) => lines).join(""))).toBe(oddText);
});

const [WIDTH, HEIGHT] = [640, 360];
const BRIGHT = 180;

/** The white and the yellow pixels when a script is burnt into a black picture at some time. */
function burnt(script, seconds) {
  const filters = `format=rgb24,setpts=${seconds}/TB,ass=${file("burnt.ass", script)}`;
  const source = ["-f", "lavfi", "-i", `color=black:s=${WIDTH}x${HEIGHT}:r=100`];
  const output = ["-frames:v", "1", "-fps_mode", "passthrough", "-pix_fmt", "rgb24", "-f", "rawvideo", "-"];
  const bytes = ffmpeg([...source, "-vf", filters, ...output], { encoding: "buffer" }).stdout;
  const lit = Array.from({ length: WIDTH * HEIGHT }, (_, at) => at).filter((at) => bytes[3 * at] > BRIGHT);
  const columns = lit.map((at) => at % WIDTH);
  return {
    yellow: lit.filter((at) => bytes[3 * at + 2] < BRIGHT / 2).length / lit.length,
    width: Math.max(...columns) - Math.min(...columns),
    isLow: lit.every((at) => at > (WIDTH * HEIGHT) / 2),
  };
}

it("libass lights up our words one after another", () => {
  const script = write(timed("mmm mmm mmm mmm."), { format: "ass", highlight: true });
  expect([0.25, 0.75, 1.25, 1.75].map((time) => burnt(script, time).yellow)).toEqual(
    [0.25, 0.5, 0.75, 1].map((share) => expect.closeTo(share, 1)),
  );
});

it("libass draws a user's braces and backslashes, and obeys none", () => {
  const [odd, alike] = ["a {\\an8} b\\Nc\\", "a (/an8) b/Nc/"].map((text) =>
    burnt(write(timed(text), { format: "ass" }), 0.2),
  );
  expect([odd.isLow, odd.width / alike.width]).toEqual([true, expect.closeTo(1.05, 1)]);
});
