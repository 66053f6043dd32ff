import { readdirSync, readFileSync } from "node:fs";
import { gunzipSync, gzipSync } from "node:zlib";
import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { analyseSamples } from "../src/audio.js";
import { EndmarkError, loadTextModel, segment } from "../src/index.js";
import { readModel, writeModel } from "../src/model/file.js";
import { loadSpeechModel, segmentSpeech } from "../src/speech.js";
import { buzz } from "./support.js";

// These files stand for the models that users have saved. They and their results are never made again.
const FOLDER = "test/fixtures/format-1";
const saved = (name) => new Uint8Array(gunzipSync(readFileSync(`${FOLDER}/${name}.endmark.gz`)));
const { text, words, probabilities } = JSON.parse(readFileSync(`${FOLDER}/expected.json`, "utf8"));
const audio = analyseSamples(buzz(words, words.at(-1).end + 0.5, 8000), 8000);

async function probabilitiesFrom(bytes, name) {
  const options = { threshold: 0, language: "en" };
  const sentences = name.startsWith("text")
    ? segment(text, { ...options, model: loadTextModel(bytes) })
    : segmentSpeech(words, { ...options, audio, model: await loadSpeechModel(bytes) });
  return sentences.map(({ probability }) => probability);
}

describe.each(Object.keys(probabilities))("the saved model %s", (name) => {
  it("opens and decides as it did", async () => {
    expect(await probabilitiesFrom(saved(name), name)).toEqual(probabilities[name].map((p) => expect.closeTo(p, 3)));
  });

  it("is written back byte for byte", () => {
    expect(Buffer.compare(writeModel(readModel(saved(name))), saved(name))).toBe(0);
  });

  it("works or is refused, whatever a well-formed file says", async () => {
    const places = (node) =>
      Object.entries(node).flatMap(([key, child]) => [
        [node, key],
        ...(typeof child === "object" && !ArrayBuffer.isView(child) && !(child.length > 8) ? places(child) : []),
      ]);
    const odd = fc.constantFrom(
      undefined,
      null,
      -1,
      0,
      1.5,
      1e9,
      "x",
      [],
      {},
      new Int32Array(1),
      new Float32Array(3),
      new Int8Array(8),
    );
    await fc.assert(
      fc.asyncProperty(fc.nat(), odd, async (draw, value) => {
        const model = readModel(saved(name));
        const all = places(model);
        const [node, key] = all[draw % all.length];
        node[key] = value;
        const outcome = await probabilitiesFrom(writeModel(model), name).catch((error) => error);
        if (!(outcome instanceof EndmarkError)) expect(outcome).toSatisfy((own) => own.every((p) => p >= 0 && p <= 1));
      }),
      { numRuns: fc.readConfigureGlobal().numRuns / 2 },
    );
  });
});

describe("a model saved in format 2", () => {
  const bytes = new Uint8Array(gunzipSync(readFileSync("test/fixtures/format-2/text.endmark.gz")));
  const expected = JSON.parse(readFileSync("test/fixtures/format-2/expected.json", "utf8"));

  it("opens, decides as it did, and is written back byte for byte", () => {
    const sentences = segment(expected.text, { threshold: 0, language: "en", model: loadTextModel(bytes) });
    expect(sentences.map(({ end }) => end)).toEqual(expected.ends);
    expect(sentences.map(({ probability }) => probability)).toEqual(
      expected.probabilities.map((p) => expect.closeTo(p, 3)),
    );
    expect(Buffer.compare(writeModel(readModel(bytes)), bytes)).toBe(0);
  });

  it("is refused if its gate has the wrong size", () => {
    const model = readModel(bytes);
    const gate = { ...model.gate, spaced: new Int8Array(4096) };
    expect(() => loadTextModel(writeModel({ ...model, gate }))).toThrow(/gate\.spaced/);
  });
});

describe("a bad file", () => {
  const good = saved("text");

  it("is refused wherever it is cut or altered", () => {
    fc.assert(
      fc.property(fc.nat(good.length - 1), fc.integer({ min: 1, max: 255 }), (at, flip) => {
        expect(() => loadTextModel(good.subarray(0, Math.max(8, at)))).toThrow(/cut off/);
        expect(() => loadTextModel(good.with(at, good[at] ^ flip))).toThrow(/altered|cut off|newer|not an endmark/);
      }),
    );
  });

  it("is named for what it is", () => {
    expect(() => loadTextModel(Buffer.from("PK some archive"))).toThrow(/not an endmark model/);
    expect(() => loadTextModel(good.with(8, 3))).toThrow(/format 3, newer/);
    expect(() => loadTextModel(saved("speech"))).toThrow(/this is a speech model/);
  });
});

it("ships valid models within their budgets", () => {
  const megabytes = { text: 0, speech: 0 };
  for (const name of readdirSync("models").filter((own) => own.endsWith(".endmark"))) {
    const bytes = readFileSync(`models/${name}`);
    const size = gzipSync(bytes).length / 1e6;
    if (readModel(bytes).kind === "text") megabytes.text += size;
    else megabytes.speech = Math.max(megabytes.speech, size);
  }
  expect(megabytes).toEqual({
    text: expect.toSatisfy((size) => size > 0 && size <= 3),
    speech: expect.toSatisfy((size) => size > 0 && size <= 6),
  });
});

it("adds at most 1 MB for a language, beside a body of at most 2 MB", () => {
  const gzipped = (name) => gzipSync(readFileSync(`models/${name}`)).length;
  const fromBody = readdirSync("models").filter((name) => /^speech-(?!en|zh|timing)/.test(name));
  expect(fromBody.length).toBeGreaterThanOrEqual(19);
  expect(fromBody.filter((name) => gzipped(name) > 1e6)).toEqual([]);
  expect(gzipped("body.endmark") + gzipped("marks.endmark") + gzipped("languages.json")).toBeLessThan(2e6);
});
