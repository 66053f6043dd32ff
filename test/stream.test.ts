import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { createStream, createTransformStream, segment, streamSentences } from "../src/index.js";
import { anyMarkup, anyText, cutUp, drain, squeeze, toySentences } from "./support.js";

const lengths = fc.array(fc.integer({ min: 1, max: 9 }), { minLength: 1, maxLength: 5 });
const texts = (sentences) => sentences.map(({ text }) => text);
const streamed = (pieces, options) => drain(createStream(options), pieces);

describe.each([
  ["text", anyText],
  ["markdown", anyMarkup],
])("%s", (format, input) => {
  it("equals the batch however it is cut", () => {
    fc.assert(
      fc.property(input, lengths, fc.boolean(), (text, sizes, splitQuotes) => {
        for (const own of [sizes, [1]])
          expect(streamed(cutUp(text, own), { format, splitQuotes })).toEqual(segment(text, { format, splitQuotes }));
      }),
    );
  });

  it("equals the batch over many blocks", () => {
    const text = fc.sample(input, 300).join("");
    expect(streamed(cutUp(text, [7, 1, 5000]), { format })).toEqual(segment(text, { format }));
  });

  it("loses nothing when eager", () => {
    fc.assert(
      fc.property(input, lengths, (text, sizes) => {
        const sentences = streamed(cutUp(text, sizes), { format, eager: true });
        expect(squeeze(texts(sentences).join(""))).toBe(squeeze(text));
        for (const own of sentences) expect(own.text).toBe(text.slice(own.start, own.end));
      }),
    );
  });

  it("releases a sentence within four words, and most within two", () => {
    const text = toySentences(60).join("");
    const stream = createStream({ format });
    const delays = [...text].flatMap((character, at) =>
      stream.push(character).map(
        ({ end }) =>
          text
            .slice(end, at + 1)
            .trim()
            .split(" ").length,
      ),
    );
    expect(delays.length).toBeGreaterThan(55);
    expect(Math.max(...delays)).toBeLessThanOrEqual(4);
    expect(delays.filter((delay) => delay <= 2).length).toBeGreaterThan(0.8 * delays.length);
  });
});

it("waits inside a number, and only a few characters in Chinese", () => {
  const stream = createStream({ language: "en" });
  expect(stream.push("The fare is $2.")).toEqual([]);
  expect(texts(stream.push("80. Do you have change on"))).toEqual(["The fare is $2.80."]);
  expect(texts(createStream().push("门开着。谁来过这"))).toEqual(["门开着。"]);
});

it("is eager only where the evidence is strong", () => {
  expect(texts(createStream({ eager: true }).push("Is the shop open today? "))).toEqual(["Is the shop open today?"]);
  expect(createStream({ eager: true }).push("I spoke to Dr. ")).toEqual([]);
  expect(createStream({ eager: true }).push("Let me see . ")).toEqual([]);
  expect(createStream({ eager: true, language: "fr" }).push("Elle a dit : « Il pleut encore. ")).toEqual([]);
  expect(createStream().push("Is the shop open today? ")).toEqual([]);
});

it("joins short sentences up to a minimum length", () => {
  expect(texts(streamed(["Yes. Fine. We can go at noon. Bring a hat."], { minLength: 15 }))).toEqual([
    "Yes. Fine. We can go at noon.",
    "Bring a hat.",
  ]);
});

it("goes on after a flush, and not after the end", () => {
  const stream = createStream();
  stream.push("Hold on");
  expect(texts(stream.flush())).toEqual(["Hold on"]);
  stream.push(" I am back.");
  expect(stream.end()).toMatchObject([{ text: "I am back.", start: 8, end: 18 }]);
  expect(() => stream.push("More")).toThrow(/has ended/);
});

it("works over async iterables and web streams", async () => {
  const text = toySentences(5).join("");
  const piped = ReadableStream.from(cutUp(text, [4])).pipeThrough(createTransformStream());
  for (const source of [piped, streamSentences(ReadableStream.from(cutUp(text, [3])))]) {
    const sentences = [];
    for await (const sentence of source) sentences.push(sentence);
    expect(sentences).toEqual(segment(text));
  }
});
