import { expect, it } from "vitest";
import { detectTranscript } from "../src/formats/transcripts/readers.js";
import { readTranscript } from "../src/speech.js";
import { SAMPLES } from "./transcript-samples.js";
import { cues, textIn } from "./transcript-support.js";
import { toAss, toLrc, toSbv, toSrt, toTtml, toVtt } from "./transcript-writers.js";

const PROSE = "The harbour office keeps a record of every call. A clerk types it up the next morning.\n";
const TWO = cues([1, 2, "Fog ahead."], [3, 4, "Slow down."]);

it.each(SAMPLES)("takes a page that quotes %s for written text (%#)", (_, sample) => {
  expect(detectTranscript(`# Records\n\n\`\`\`\n${sample}\n\`\`\`\n`)).toBeUndefined();
  expect(detectTranscript(`<!DOCTYPE html>\n<pre>\n${sample}\n</pre>`)).toBeUndefined();
  expect(detectTranscript(`Records\n\n${sample}`, "records.md")).toBeUndefined();
  expect(detectTranscript(`${PROSE.repeat(12)}\n${sample}\n\n${PROSE.repeat(12)}`, "records.txt")).toBeUndefined();
});

it.each([
  `${PROSE}\nword, start, end\n\n${PROSE}`,
  "| word | start | end |\n| - | - | - |\n| The text. | When it began. | When it ended. |\n",
  `10:30 --> 11:45 is when the lock is shut.\n${PROSE}`,
  "[09:14] <mo> Is the ferry late?\n[09:15] <jo> A little.\n[09:17] <mo> Thanks.\n",
  "9:00 Doors open.\n9:30 First talk.\n11:00 Coffee.\n",
  "Saturday\n\n9.00 --> 10.30\nDoors open.\n\n11.00 --> 12.30\nFirst talk.\n",
  "08:00:00 - 08:30:00 Doors open.\n08:30:00 - 09:00:00 First talk.\n",
  "14:02:11: Pump started.\n14:02:19: Pump stopped.\n",
  "[41:07.120] Pump started.\n[41:09.870] Pump stopped.\n",
  `WEBVTT opens each file. ${PROSE}`,
  `WebVTT is a caption format. ${PROSE}`,
  `[Events]\n${PROSE}`,
  `{"text": "hi"} is all that the server sends. ${PROSE}`,
])("takes %j for written text", (text) => {
  expect(detectTranscript(text, "notes.txt")).toBeUndefined();
});

it.each([toSrt, toSbv, toLrc, toAss])("drops a title above the cues, and refuses to drop more (%#)", (write) => {
  const { format } = readTranscript(write(TWO));
  expect(textIn(`Harbour radio, tape 4\n\n${write(TWO)}`)).toBe("Fog ahead. Slow down.");
  expect(() => readTranscript(`${PROSE}\n${write(TWO)}`, { format })).toThrow(/line 1: .* would be lost/);
});

it.each(["Where is the ferry?", "Calls of Harbour Ltd.", "Tape: 4\nDate: 3 May\nPlace: pier\nSide: A"])(
  "takes %j for a title",
  (title) => {
    expect(textIn(`${title}\n\n${toSrt(TWO)}`)).toBe("Fog ahead. Slow down.");
  },
);

it("reads a file that opens with a cue as captions, whatever its ending", () => {
  expect(textIn(toSrt(TWO), { fileName: "tape.md" })).toBe("Fog ahead. Slow down.");
});

it("does not take a damaged first line for a title", () => {
  expect(() => readTranscript(`x[00:00.50]Ahoy\n${toLrc(TWO)}`, { format: "lrc" })).toThrow(/line 1: .* would be lost/);
});

it("refuses to drop a sentence above a table's header", () => {
  expect(() => readTranscript(`${PROSE}word,start\nhi,1\n`, { format: "csv" })).toThrow(/line 1: .* would be lost/);
});

it.each([
  ["<SAMI><BODY><SYNC Start=1000><P>Fog ahead.</BODY></SAMI>", /SAMI/],
  ["Scenarist_SCC V1.0\n\n00:00:01:00\t9420 9420\n", /Scenarist/],
  ["{24}{48}Fog ahead.\n{72}{96}Slow down.\n", /MicroDVD/],
  ["00:00:01:Fog ahead.\n00:00:03:Slow down.\n", /TMPlayer/],
  ['<?xml version="1.0"?><transcript><text start="1" dur="1">Fog ahead.</text></transcript>', /YouTube/],
  ["tape A mo 1.00 2.00 fog ahead\ntape A mo 3.00 4.00 slow down\n", /STM/],
  ["0:01\nFog ahead.\n0:03\nSlow down.\n0:07\nAye.\n", /time stamp/],
  ["Pilot  0:01\nFog ahead.\n\nMate  0:03\nSlow down.\n\nPilot  0:07\nAye.\n", /a name and a time/],
  ["(00:00:01 - 00:00:02) Fog ahead.\n(00:00:03 - 00:00:04) Slow down.\n", /range of times/],
  [toSrt(TWO).replace("03,000 -->", "03,0O0 -->"), /line 6: the cue's times are broken/],
  [toTtml(TWO).replace("<div>", "<div>Ahoy."), /outside any <p>/],
  [toTtml(TWO).slice(0, -20), /cut off/],
  [toTtml(TWO).replace("00:00:03.000", "soon"), /not a TTML time/],
  [toAss(TWO).replace(/0:00:04.*/, ""), /line 7: .* broken or cut off/],
  [`${toLrc([...TWO, ...TWO])}la\n`, /line 5: this LRC line/],
])("refuses %j by name", (text, message) => {
  expect(() => readTranscript(text)).toThrow(message);
});

it("lets a transcript's ending say what is wrong with a file that fits no format", () => {
  expect(() => readTranscript("Fog ahead.", { fileName: "tape.SRT" })).toThrow(/no cue was found/);
});

it("reads WebVTT whose times are bare seconds, in its first minute too", () => {
  const { words } = readTranscript("WEBVTT\n\n0.500 --> 7.250\nFog.\n\n1:02.000 --> 1:03.000\nSlow.\n");
  expect(words).toEqual(cues([0.5, 7.25, "Fog."], [62, 63, "Slow."]));
});

it("takes times within a cue's text for text", () => {
  expect(textIn(toVtt(cues([1, 3, "We are open\n9:00 --> 17:00 daily."])))).toBe("We are open 9:00 --> 17:00 daily.");
});
