import { readFileSync } from "node:fs";
import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { EndmarkError, explain, loadTextModel, Segmenter, segment, split } from "../src/index.js";
import { readModel, writeModel } from "../src/model/file.js";
import { anyMarkup, anyText, squeeze, toySentences } from "./support.js";

describe.each([
  ["text", anyText],
  ["markdown", anyMarkup],
  ["html", anyMarkup],
])("any input as %s", (format, input) => {
  it("gives exact, ordered, trimmed sentences and loses nothing", () => {
    fc.assert(
      fc.property(input, (text) => {
        const sentences = segment(text, { format });
        sentences.forEach(({ text: own, start, end, probability }, i) => {
          expect(own).toBe(text.slice(start, end));
          expect(own).toMatch(/^\S(.*\S)?$/s);
          expect(start).toBeGreaterThanOrEqual(sentences[i - 1]?.end ?? 0);
          expect(probability >= 0.5 && probability <= 1).toBe(true);
          expect(text.codePointAt(end - 1)).toBeLessThan(0x10000);
          // Blank lines may surround a page break.
          if (format === "text") expect(own.replace(/\s*\f\s*/g, " ")).not.toMatch(/\n\s*\n/);
        });
        if (format !== "html") expect(squeeze(sentences.map((own) => own.text).join(""))).toBe(squeeze(text));
      }),
      { examples: [[""], ["\ufeff"], ["\ud83d"], [". . ."]] },
    );
  });
});

// A bar marks each boundary. None of these is in the training data.
it.each([
  ["en", "Ask Prof. Adeyemi about the loan. |She signs on Fridays."],
  ["en", "The U.S. Senate met twice. |Nothing passed."],
  ["en", "My cousin moved to the U.S. |He writes rarely."],
  ["en", "Doors open at 7 p.m. Thursday in the annex."],
  ["en", "We left at 6 a.m. |The roads were empty."],
  ["en", "It weighs 2.75 kg (see Fig. 4). |That is too much."],
  ["en", "“Who left this here?” she asked. |No one spoke."],
  ["en", "The report was “late . . . and wrong” in parts. |We sent it back."],
  ["en", "The dam failed in spring.[7] |It was never rebuilt."],
  ["en", "The kettle is on.|The cups are in the sink."],
  ["en", "running late. |start without me"],
  ["en", "We won! 🏆 |Drinks are on me."],
  ["en", "Getting Started\n|Plug the unit in and wait for the light."],
  ["en", "The ferry that we had hoped to catch left from\nDover an hour before we reached the port."],
  ["en", "Melt 2 oz. Stilton into the sauce."],
  ["en", "Each read takes 40 ms. |Writes are slower."],
  ["fr", "Le magasin vient de relancer sa gamme de cafés Altura pour attirer une clientèle plus jeune."],
  ["da", "Efter en lang og hård sæson valgte klubben at sælge Bruhn til en af sine nærmeste rivaler."],
  ["en", "He wrote, “They call it ‘the long field.’ ” |Nobody knows why."],
  ["en", "1. Rinse the rice. |2. Boil the water. |3. Wait."],
  ["de", "Wir treffen uns am 7. Juni bei Dr. Falk. |Bring Kuchen mit."],
  ["ru", "Музей открыт с 1998 г. и принимает гостей. |Вход свободный."],
  ["zh", "门开着。|谁来过？|我不知道。"],
  ["hi", "गाड़ी देर से आई। |हम घर चले गए।"],
  ["hy", "Այսօր ցուրտ է։ |Վաղը տաք կլինի։"],
  [undefined, "ᐊᐃᓐᖓᐃ ᖃᓄᐃᑉᐱᑦ᙮ |ᖃᓄᐃᙱᑦᑐᖓ ᐅᓪᓗᒥ᙮"],
])("%s: %j", (language, marked) => {
  expect(split(marked.replaceAll("|", ""), { language })).toEqual(marked.split("|").map((sentence) => sentence.trim()));
});

it("decides alike for any line ending", () => {
  const text = "Notes\nThe pump was serviced on Monday and it has run\nwell since.\n\n- oil\n- belts";
  for (const ending of ["\r\n", "\r"])
    expect(split(text.replaceAll("\n", ending)).map(squeeze)).toEqual(split(text).map(squeeze));
});

it("decides alike wherever a text lies in a longer one", () => {
  const paragraph = toySentences(30).join("");
  expect(split(`${paragraph}\n\n`.repeat(20))).toEqual(Array.from({ length: 20 }, () => split(paragraph)).flat());
});

describe("options", () => {
  it("adds the caller's abbreviations to ours", () => {
    const text = "Ask Dr. Ruiz to ring the foreman. Okoro has the keys.";
    expect(split(text)).toHaveLength(2);
    for (const written of ["foreman.", "Foreman"]) expect(split(text, { abbreviations: [written] })).toEqual([text]);
  });

  it("cuts less as the threshold rises, but always at a blank line", () => {
    fc.assert(
      fc.property(anyText, (text) => split(text, { threshold: 0.9 }).length <= split(text, { threshold: 0.2 }).length),
    );
    expect(split("It rained. We left.\n\nThe end.", { threshold: 1 })).toEqual(["It rained. We left.", "The end."]);
  });

  it("can cut at every line break", () => {
    expect(split("we walked along the\nriver until dark", { splitLines: true })).toHaveLength(2);
  });

  it("can keep a quotation whole, and gets over a stray mark", () => {
    const text = "She said, “Come in. Sit down.” We did.";
    expect(split(text)).toHaveLength(3);
    expect(split(text, { splitQuotes: false })).toEqual(["She said, “Come in. Sit down.”", "We did."]);
    expect(split(`“${"It rained all day. ".repeat(100)}`, { splitQuotes: false }).length).toBeGreaterThan(60);
  });

  it("takes any form of a language tag", () => {
    const text = "Er kommt am 9. Oktober zurück. Wir warten.";
    for (const language of ["DE", "de-AT", "de_CH", "deu"])
      expect(segment(text, { language })).toEqual(segment(text, { language: "de" }));
  });

  it.each([
    { threshold: 2 },
    { format: "pdf" },
    { language: "not a tag" },
    { abbreviations: "Dr." },
    { model: {} },
    { splitLines: "false" },
    "en",
  ])("refuses %j", (options) => {
    expect(() => split("Hello.", options)).toThrow(EndmarkError);
  });
});

it("scores alike in the scanner kernel and in JavaScript", () => {
  fc.assert(fc.property(anyText, (text) => void expect(explain(text).sentences).toEqual(segment(text))));
});

it("explains a decision by named features", () => {
  const { decisions } = explain("Ask Mr. Lee. He knows.");
  expect(decisions.filter(({ cut }) => cut).map(({ offset }) => offset)).toEqual([12]);
  expect(decisions.find(({ offset }) => offset === 7).contributions).toContainEqual({
    feature: expect.stringContaining("prev.listed"),
    weight: expect.toSatisfy((weight) => weight < 0),
  });
});

it("scales what earlier stages contributed by the weight with which a later one carries them", () => {
  const data = readModel(readFileSync("models/text-en.endmark"));
  const [first] = data.stages;
  const silent = { ...first, members: [{ ...first.members[0], calibration: { slope: 0, intercept: 0 } }], carry: 0.5 };
  const [alone, carried] = [[first], [first, silent]].map(
    (stages) =>
      explain("It rained. We left.", { model: loadTextModel(writeModel({ ...data, stages })) }).decisions[0]
        .contributions,
  );
  expect(carried).toEqual(alone.map(({ feature, weight }) => ({ feature, weight: weight / 2 })));
});

describe("Segmenter", () => {
  it("agrees with Intl.Segmenter where the text is easy", () => {
    const text = "It rained.  We left! Did you?\n";
    const [ours, theirs] = [Segmenter, Intl.Segmenter].map((Own) => new Own("en-gb", { granularity: "sentence" }));
    expect([...ours.segment(text)]).toEqual([...theirs.segment(text)]);
    expect(ours.resolvedOptions()).toEqual(theirs.resolvedOptions());
    for (const index of [-1, 0, 11, 12, 12.5, 29, 30, undefined])
      expect(ours.segment(text).containing(index)).toEqual(theirs.segment(text).containing(index));
  });

  it("covers any input", () => {
    fc.assert(
      fc.property(
        anyText,
        (text) => Array.from(new Segmenter().segment(text), (part) => part.segment).join("") === text,
      ),
    );
  });
});
