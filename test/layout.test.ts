import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { createStream, segment, split } from "../src/index.js";
import { drain, squeeze, toySentences } from "./support.js";

const wrapped = (text) => text.trim().replace(/(?=.{61})(.{1,60}) /g, "$1\n");

it.each([
  ["    ", "    "],
  ["", "  "],
  ["\t", ""],
  ["> ", "> "],
  [">> ", ">> "],
])("cuts a wrapped paragraph alike with the margins %j and %j", (first, rest) => {
  const sentences = toySentences(40);
  const text = first + wrapped(sentences.join("")).replaceAll("\n", `\n${rest}`);
  expect(split(text).map((own) => squeeze(own.replaceAll(">", "")))).toEqual(sentences.map(squeeze));
});

describe("quoted mail", () => {
  it.each([
    ["> The van is booked.\n>\n> Bring rope.", ["> The van is booked.\n>", "> Bring rope."]],
    ["> Thanks\n> \n>>\n>> Any news?\n>\n\nNone yet.", ["> Thanks\n> \n>>", ">> Any news?\n>", "None yet."]],
    [">\n> Is it far?\n>", [">\n> Is it far?\n>"]],
  ])("keeps a line of marks alone with a sentence: %j", (source, expected) => {
    for (const ending of ["\n", "\r\n", "\r"]) {
      const text = source.replaceAll("\n", ending);
      expect(split(text)).toEqual(expected.map((own) => own.replaceAll("\n", ending)));
    }
  });
});

describe("a form feed", () => {
  const half = "The survey of the lower marsh was put off until the";

  it.each(["\f", "\n\f", "\n\n\f", "\r\n\r\n\f  ", "\n\f\n"])("is a page break in mid-sentence: %j", (white) => {
    expect(split(`${half}${white}water had gone down.`)).toHaveLength(1);
    expect(split(`We saw the${white}water rise.`)).toHaveLength(1);
    expect(split(`${half} spring.${white}Work then began.`)).toHaveLength(2);
  });

  it("leaves blank lines and page numbers as they are", () => {
    expect(split(`${half}\n\nwater had gone down.`)).toHaveLength(2);
    expect(split("It ended.\n\n12\n\n\fResults\n\nWe won.")).toHaveLength(4);
  });

  it("holds a stream back at a blank line only after an unfinished line of several words", () => {
    const released = (text) => createStream().push(text).length;
    expect([`${half} spring.\n\n`, "Results\n\n", `${half}\n\n`, `${half}\n\nW`].map(released)).toEqual([1, 1, 0, 1]);
  });
});

it("streams mail and pages as it segments them, and loses nothing", () => {
  const piece = fc.constantFrom(
    "\n",
    "\r\n",
    "\n>",
    "\n> ",
    ">",
    " ",
    "\f",
    "It is late.",
    "we left the harbour at dawn and",
    "Ok",
  );
  fc.assert(
    fc.property(fc.array(piece, { maxLength: 30, size: "max" }), (pieces) => {
      const text = pieces.join("");
      const sentences = segment(text);
      expect(drain(createStream(), [...text])).toEqual(sentences);
      expect(squeeze(sentences.map((own) => own.text).join(""))).toBe(squeeze(text));
    }),
  );
});
