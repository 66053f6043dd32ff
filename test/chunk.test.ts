import fc from "fast-check";
import { expect, it } from "vitest";
import { chunk, EndmarkError, segment } from "../src/index.js";
import { anyMarkup, toySentences } from "./support.js";

const texts = (chunks) => chunks.map(({ text }) => text);
const measures = fc.constantFrom(
  (text) => text.length,
  (text) => text.split(/\s+/).length,
  (text) => Math.ceil(Buffer.byteLength(text) / 3),
);

it("keeps to the limit, with exact offsets, and covers the text", () => {
  fc.assert(
    fc.property(
      anyMarkup,
      fc.integer({ min: 2, max: 60 }),
      fc.nat(),
      measures,
      fc.constantFrom("text", "markdown"),
      (text, maxLength, draw, length, format) => {
        const overlap = draw % maxLength;
        let covered = 0;
        for (const own of chunk(text, { maxLength, overlap, length, format })) {
          expect(own.text).toBe(text.slice(own.start, own.end));
          expect(own.text).toMatch(/^\S(.*\S)?$/s);
          expect(length(own.text)).toBeLessThanOrEqual(maxLength);
          expect(text.slice(covered, own.start).trim()).toBe("");
          if (own.start < covered) expect(length(text.slice(own.start, covered))).toBeLessThanOrEqual(overlap);
          expect(own.end).toBeGreaterThan(covered);
          covered = own.end;
        }
        expect(text.slice(covered).trim()).toBe("");
      },
    ),
  );
});

it("packs whole sentences, and repeats some", () => {
  const text = toySentences(40).join("");
  const sentences = segment(text);
  const chunks = chunk(text, { maxLength: 220, overlap: 70 });
  expect(sentences.map(({ start }) => start)).toEqual(expect.arrayContaining(chunks.map(({ start }) => start)));
  expect(sentences.map(({ end }) => end)).toEqual(expect.arrayContaining(chunks.map(({ end }) => end)));
  expect(chunks.slice(1).every(({ start }, k) => start < chunks[k].end)).toBe(true);
});

it("prefers to cut at a heading or a paragraph", () => {
  expect(
    texts(chunk("We sailed at dawn. The sea was calm.\n\nRain came. It lasted all day.", { maxLength: 55 })),
  ).toEqual(["We sailed at dawn. The sea was calm.", "Rain came. It lasted all day."]);
  expect(
    texts(
      chunk("We sailed at dawn.\n\n# Day two\n\nRain came and lasted all day.", { maxLength: 45, format: "markdown" }),
    )[0],
  ).toBe("We sailed at dawn.");
});

it("never ends a chunk with a heading that could open the next", () => {
  const page = "We sailed.\n\n# Day two, which was the wettest of the voyage\n\nRain came and lasted all day.";
  expect(texts(chunk(page, { maxLength: 80, format: "markdown" }))).toEqual(["We sailed.", page.slice(12)]);
});

it("cuts a long sentence at a clause", () => {
  expect(texts(chunk("When the tide had gone out, we walked over to the island together.", { maxLength: 45 }))[0]).toBe(
    "When the tide had gone out,",
  );
});

it.each([
  undefined,
  { maxLength: 0 },
  { maxLength: 10, overlap: 10 },
  { maxLength: 1 },
  { maxLength: 5, length: () => "long" },
])("refuses %j", (options) => {
  expect(() => chunk("😀 Hello.", options)).toThrow(EndmarkError);
});
