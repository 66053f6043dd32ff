import { readFileSync } from "node:fs";
import { gunzipSync } from "node:zlib";
import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { percent } from "../src/explain/verdict.js";
import { explain, loadTextModel } from "../src/index.js";
import { explainSpeech, loadSpeechModel, readTranscript, segmentSpeech } from "../src/speech.js";
import { anyText } from "./support.js";

const model = await loadSpeechModel("en");
const textsOf = ({ reasons }) => reasons.map(({ text }) => text);

function expectToAddUp({ reasons, probability }) {
  const logOdds = reasons.reduce((sum, { weight }) => sum + weight, 0);
  if (reasons.length > 0) expect(1 / (1 + Math.exp(-logOdds))).toBeCloseTo(probability, 2);
}

it.each([
  [0.014, 0.5, "1%"],
  [0.003, 0.5, "0.3%"],
  [0.9983, 0.5, "99.8%"],
  [0.4981, 0.5, "49.8%"],
  [0.5, 0.5, "50%"],
  [1, 0.5, "100%"],
])("writes %s beside a threshold of %s as %s", (share, threshold, written) => {
  expect(percent(share, threshold)).toBe(written);
});

describe("text", () => {
  const decisionAfter = (before, after, options) =>
    explain(before + after, options).decisions.find(({ offset }) => offset === before.length);

  it("gives a verdict, and reasons in plain words", () => {
    const decision = decisionAfter("Ask Prof.", " Lund about it.");
    expect(decision.verdict).toMatch(/^Not cut: [\d.]+% is under the threshold of 50%$/);
    expect(decision.reasons[0]).toEqual({
      text: "“Prof” is a known abbreviation",
      weight: expect.toSatisfy((own) => own < 0),
    });
    expect(decisionAfter("It cost 40.", " We paid.", { threshold: 0.25 }).verdict).toMatch(
      /^Cut: .* threshold of 25%$/,
    );
  });

  it.each([
    ["We left early.", " They", "A full stop and a space, then a word with a capital"],
    ["Is it late?", "\n12 said so", "A question mark and a line break, then a number"],
    ["It costs 40.", " We paid", "“40” is a number"],
    ["We met at 5 p.m.", " on Friday", "“p.m” is a known abbreviation that may end a sentence"],
    ["We met at 5 p.m.", " They left", "“They” often starts a sentence"],
    ["We met Gen.", " Johnson there", "“Johnson” usually has a capital even inside a sentence"],
    ["One two three four five six seven.", " Then", "has 6 to 8 words"],
    ["It grew (see Fig.", " 2) fast", "The gap is inside brackets"],
    ["Steps:\n1.", " Stir it", "the label of a list item"],
  ])("says of %j and %j: %s", (before, after, fact) => {
    expect(textsOf(decisionAfter(before, after)).join("\n")).toContain(fact);
  });

  it.each([
    ["See [the notes.", " They help](a.md) now.", { format: "markdown" }, "link", /^Not cut: a link .* gives 9/],
    ['He said, "It rained.', ' We left." Then', { splitQuotes: false }, "quotation", /^Not cut: quotations/],
    ["No mark", "\r\n\r\nhere", {}, "layout", /^Cut: a blank line follows$/],
    ["no mark", "\r\nhere", { splitLines: true }, "layout", /^Cut: every line break/],
    ["# A title", "\nwords", { format: "markdown" }, "layout", /^Cut: a heading ends here$/],
    ["<ul><li>one", "<li>two</ul>", { format: "html" }, "layout", /^Cut: a list item ends here$/],
  ])("says what decided the gap after %j", (before, after, options, cause, verdict) => {
    expect(decisionAfter(before, after, options)).toMatchObject({ cause, verdict: expect.stringMatching(verdict) });
  });

  it("never shows the word that stands in for code", () => {
    const { decisions } = explain("Call `a.b()` `now`. `It` then `stops`. Done.", { format: "markdown" });
    expect(decisions.flatMap(textsOf)).toContain("Code stands before the gap");
    expect(decisions.flatMap(textsOf).join()).not.toMatch(/“zo/i);
  });

  const trained = loadTextModel(gunzipSync(readFileSync("test/fixtures/format-1/text.endmark.gz")));
  it.each([{}, { format: "markdown" }, { format: "html" }, { splitLines: true }, { model: trained }])(
    "has one cut for each sentence but the last, and reasons that add up, with %o",
    (options) => {
      fc.assert(
        fc.property(anyText, (text) => {
          const { sentences, decisions } = explain(text, options);
          expect(decisions.filter(({ cut }) => cut).length).toBe(Math.max(0, sentences.length - 1));
          decisions.forEach(expectToAddUp);
          for (const { text: fact, weight } of decisions.flatMap(({ reasons }) => reasons))
            expect(fact).not.toMatch(weight > 0 ? /seldom (starts|ends)/ : /often (starts|ends)/);
          expect(decisions.flatMap(textsOf).join()).not.toMatch(/undefined|\w\+\w+\.\w+\+/);
        }),
      );
    },
  );
});

describe("speech", () => {
  const tour = readTranscript(readFileSync("examples/tour.vosk.jsonl", "utf8")).words;
  const said = (text, speaker) => text.split(" ").map((word) => ({ word, speaker }));

  it("parts the words' weight from the pause's", () => {
    const { decisions } = explainSpeech(tour, { model });
    const alone = explainSpeech(said(tour.map(({ word }) => word).join(" ")), { model }).decisions;
    decisions.forEach(expectToAddUp);
    expect(textsOf(decisions[6])).toEqual(["A pause of 0.55 s follows", "The words around “coming” and “today”"]);
    expect(alone[6].reasons).toEqual([decisions[6].reasons[1]]);
  });

  it("names a recogniser's mark, its lack, a change of speaker and the end", () => {
    const words = [...said("We went to the. Shop is shut so we left", "A"), ...said("Why?", "B")];
    const { decisions } = explainSpeech(words, { model });
    decisions.forEach(expectToAddUp);
    expect([3, 6, 9, 10].map((i) => decisions[i].cause)).toEqual(["mark", "noMark", "speaker", "end"]);
    expect(decisions[3].reasons[0].text).toBe("The recogniser wrote a mark here, in “the.”");
    expect(decisions[6].verdict).toMatch(/^Not cut: the recogniser punctuated this stretch/);
    expect(decisions[9]).toMatchObject({ verdict: "Cut: the speaker changes", reasons: [] });
  });

  it("names a subtitle's sound", () => {
    const cue = (k, text) => `${k}\n00:00:0${k},000 --> 00:00:0${k},900\n${text}\n\n`;
    const { words } = readTranscript(cue(1, "so we") + cue(2, "[door slams]") + cue(3, "left"));
    expect(explainSpeech(words, { model }).decisions.map(({ cause, cut }) => [cause, cut])).toEqual([
      ["model", false],
      ["caption", true],
      ["caption", false],
      ["caption", true],
      ["end", true],
    ]);
  });

  it.each([undefined, 0.05, 0.95])("cuts as segmentSpeech does at a threshold of %s", (threshold) => {
    const { sentences, decisions } = explainSpeech(tour, { model, threshold });
    expect(sentences).toEqual(segmentSpeech(tour, { model, threshold }));
    for (const own of decisions) expect(own.cut).toBe(own.probability >= own.threshold);
  });
});
