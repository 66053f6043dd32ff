import { expect, it } from "vitest";
import { ROOT } from "../../recipes/corpora.js";
import { createSpeechStream, loadSpeechModel, segmentSpeech } from "../../src/speech.js";
import { Tagger } from "../../src/tag/tagger.js";
import { taggedText, taggerFrom } from "../../src/train/tagging.js";
import { readCorpusFiles } from "../../src/train.js";
import { f1Of, mean, modelFor, report, speechF1, spokenTest } from "./scoring.js";

const model = await loadSpeechModel("en");
const calls = spokenTest("en/earnings21-kaldi");

it.each([
  ["en/earnings21-kaldi", 78.5],
  ["en/earnings21-google", 76.5],
  ["en/ami", 83],
  ["en/switchboard", 70],
  ["en/iwslt2011-ref", 72.5],
  ["zh/little-prince", 74],
  ["zh/audrey-tang", 53.5],
  ["fr/rhapsodie", 69],
])("holds its F1 on %s", async (name, floor) => {
  expect(report(name, speechF1(spokenTest(name), await modelFor(name)))).toBeGreaterThan(floor);
});

it("loses little when live", () => {
  const f1 = (segmentCall) =>
    f1Of(
      calls.slice(0, Number(process.env.LIVE_CALLS ?? 1)).flatMap((words) => {
        const ends = new Set(segmentCall(words).map((sentence) => sentence.words.at(-1)));
        return words.slice(0, -1).map((word) => ({ gold: Boolean(word.eos), found: ends.has(word) }));
      }),
    );
  const live = f1((words) => {
    const stream = createSpeechStream({ model });
    return [...stream.push(words), ...stream.end()];
  });
  expect(report("live F1", live)).toBeGreaterThan(
    report(
      "batch F1",
      f1((words) => segmentSpeech(words, { model })),
    ) - 1,
  );
}, 1_200_000);

it.each([
  ["en/ewt", ["en/ewt", "en/gum"], 93],
  ["zh/gsdsimp", ["zh/gsdsimp"], 80],
])("tags %s without case or marks", async (name, sources, floor) => {
  const tagger = new Tagger(
    taggerFrom(await readCorpusFiles(sources.map((own) => `${ROOT}/tagged/${own}.train.conllu.gz`)), 1),
  );
  const right = taggedText(await readCorpusFiles([`${ROOT}/tagged/${name}.test.conllu.gz`])).flatMap((words) =>
    tagger.tag(words.map(({ word }) => word)).map((tag, i) => Number(tag === words[i].tag)),
  );
  expect(report(`${name} tags`, 100 * mean(right))).toBeGreaterThan(floor);
});
