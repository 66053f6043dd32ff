import { describe, expect, it } from "vitest";
import { readTranscript } from "../src/speech.js";
import { squeeze } from "./support.js";
import { cues, jsonLog, textIn, timed } from "./transcript-support.js";
import { toAss, toSbv, toSrt, toTtml, toVtt } from "./transcript-writers.js";

const withBreaks = (write, lineBreak) => (all) =>
  write(all.map((cue) => ({ ...cue, word: cue.word.replaceAll("\n", lineBreak) })));

describe.each([
  ["SRT", toSrt],
  ["WebVTT", toVtt],
  ["SBV", toSbv],
  ["ASS", withBreaks(toAss, "\\N")],
  ["TTML", withBreaks(toTtml, "<br/>")],
])("in %s", (_, write) => {
  it.each([
    [
      "rows that roll up",
      cues([0, 2, "the tide is"], [2, 4, "the tide is\ncoming in so"], [4, 6, "coming in so\nmove the boats"]),
      "the tide is coming in so move the boats",
    ],
    [
      "three rows that roll up",
      cues(
        [0, 1, "eins zwei"],
        [1, 2, "eins zwei\ndrei vier"],
        [2, 3, "eins zwei\ndrei vier\nfünf"],
        [3, 4, "drei vier\nfünf\nsechs"],
      ),
      "eins zwei drei vier fünf sechs",
    ],
    [
      "rows that are held for a moment",
      cues(
        [0, 2, "潮が満ちる"],
        [2, 2.01, "潮が満ちる"],
        [2.01, 4, "潮が満ちる\n船を出そう"],
        [4, 4.01, "船を出そう"],
        [4.01, 6, "船を出そう\n今すぐ"],
      ),
      "潮が満ちる船を出そう今すぐ",
    ],
    [
      "a text that grows",
      cues([0, 1, "Паром"], [1, 2, "Паром уже"], [2, 3, "Паром уже ушёл."], [3, 4, "Ждём"], [4, 5, "Ждём утра."]),
      "Паром уже ушёл. Ждём утра.",
    ],
    [
      "a row that was said twice as it rolled",
      cues(
        [0, 2, "heave ho"],
        [2, 4, "heave ho\nheave ho"],
        [4, 6, "heave ho\nand up she comes"],
        [6, 8, "and up she comes\nat last"],
      ),
      "heave ho heave ho and up she comes at last",
    ],
    [
      "a cue that stands in the file twice",
      cues([0, 2, "Cast off."], [0, 2, "Cast off."], [3, 4, "Now."]),
      "Cast off. Now.",
    ],
  ])("reads %s once", (_, all, expected) => {
    expect(textIn(write(all))).toBe(expected);
  });

  it.each([
    ["after a pause", cues([0, 1, "Mind the gap."], [2, 3, "Mind the gap."])],
    ["at once", cues([0, 1.5, "Mind the gap."], [1.5, 3, "Mind the gap."], [3, 4.5, "Mind the gap."])],
    ["a word at a time", cues([0, 0.2, "no"], [0.2, 0.4, "no"], [0.4, 0.6, "no"], [0.6, 1, "never"])],
    ["quickly", cues([0, 1, "おつかれさまでした。"], [1, 2, "おつかれさまでした。"])],
    [
      "in answer",
      cues(
        [0, 2, "Say it.\nFair winds."],
        [2, 4, "Fair winds.\nNow this."],
        [4, 6, "And\nfull sails."],
        [6, 8, "full sails.\nGood."],
      ),
    ],
    ["across a cut", cues([0, 2, "I said that"], [2, 4, "that boat was ours"], [4, 6, "and it was"])],
    [
      "as an echo",
      cues([0, 2, "Where is\nthe key?"], [2, 4, "The key?\nIn the shed."], [4, 6, "Thanks."], [6, 8, "Off you go."]),
    ],
    [
      "and then gone on with",
      cues([0, 1, "We must"], [1, 3, "We must leave."], [3, 5, "It is late."], [5, 7, "Come on."]),
    ],
  ])("keeps what was said twice %s", (_, all) => {
    expect(squeeze(textIn(write(all)))).toBe(squeeze(all.map(({ word }) => word).join("")));
  });
});

it.each([
  ["<u>", "</u>", toSrt],
  ['<font color="#00ff00">', "</font>", toSrt],
  ["<c.lit>", "</c>", toVtt],
  ["{\\1c&H00FF00&}", "{\\r}", toAss],
])("takes word times from a moving %s, and keeps a text that is lit twice", (open, close, write) => {
  const pass = (from) =>
    timed("Haul it in.", from).map((own, i, all) => ({
      ...own,
      word: all.map(({ word }, k) => (k === i ? open + word + close : word)).join(" "),
    }));
  expect(readTranscript(write([...pass(0), ...pass(1.5)])).words).toEqual([
    ...timed("Haul it in."),
    ...timed("Haul it in.", 1.5),
  ]);
});

it("keeps a line that is said again with another word in italics", () => {
  const file = toSrt(cues([0, 2, "<i>We</i> did not."], [3, 5, "We did <i>not</i>."]));
  expect(textIn(file)).toBe("We did not. We did not.");
});

it.each([
  ["渡轮", "快要", "开了", "我们", "走吧"],
  ["เรือ", "กำลัง", "จะออก", "เรา", "ไปกัน"],
])("reads YouTube's rolling WebVTT once in a script without spaces: %s", (...words) => {
  const [first, second] = [words.slice(0, 3), words.slice(3)];
  const withTimes = (row, from) =>
    row.map((word, i) => (i ? `<00:00:0${from}.${3 * i}00><c>${word}</c>` : word)).join("");
  const rows = cues(
    [0, 2, withTimes(first, 0)],
    [2, 2.01, first.join("")],
    [2.01, 4, `${first.join("")}\n${withTimes(second, 2)}`],
    [4, 4.01, second.join("")],
  );
  expect(textIn(toVtt(rows))).toBe(words.join(""));
});

it("reads once a cue that two parts of a stream share", () => {
  const [first, shared, last] = cues([0, 2, "Fog ahead."], [5, 7, "Sound the horn."], [8, 9, "Again."]);
  expect(textIn(toVtt([first, shared]) + toVtt([shared, last]))).toBe("Fog ahead. Sound the horn. Again.");
});

it("reads once the words that a later message carries on, and twice those with other times", () => {
  const [early, late] = [timed("we row we row"), timed("we row we row", 2)];
  const log = (...lists) => jsonLog(...lists.map((words) => ({ type: "final", words })));
  expect(readTranscript(log(early, [...early, ...late])).words).toEqual([...early, ...late]);
  expect(readTranscript(log(early, [...early.slice(2), ...late])).words).toEqual([...early, ...late]);
  expect(readTranscript(log(early, late)).words).toEqual([...early, ...late]);
});

it("keeps the same words from two speakers", () => {
  expect(textIn(toVtt(cues([0, 2, "<v A>Good night."], [0, 2, "<v B>Good night."])))).toBe("Good night. Good night.");
});
