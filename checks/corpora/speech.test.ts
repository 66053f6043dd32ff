import { expect, it } from "vitest";
import { ROOT } from "../../recipes/corpora.js";
import { planCues } from "../../src/formats/writers/cues.js";
import { timedSentences } from "../../src/formats/writers/timeline.js";
import { createSpeechStream, loadSpeechModel, segmentSpeech } from "../../src/speech.js";
import { Tagger } from "../../src/tag/tagger.js";
import { taggedText, taggerFrom } from "../../src/train/tagging.js";
import { readCorpusFiles } from "../../src/train.js";
import { f1Of, mean, report, speechF1, spokenTest } from "./scoring.js";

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
  expect(report(name, await speechF1(name))).toBeGreaterThan(floor);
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

it("ends cues at sentence ends far more often than greedy filling does", () => {
  const hits = calls.flatMap((words) => {
    const timed = timedSentences(segmentSpeech(words, { model }));
    const shown = timed.flat();
    let count = 0;
    const ours = new Set(
      planCues(timed, {}, "en").map(({ lines }) => {
        count += lines.join(" ").split(" ").length;
        return count - 1;
      }),
    );
    let [lines, width, start] = [1, -1, shown[0].start];
    const greedy = new Set(
      shown.flatMap(({ text, end }, i) => {
        [lines, width] = width + 1 + text.length > 42 ? [lines + 1, text.length] : [lines, width + 1 + text.length];
        if (lines <= 2 && end - start <= 7000) return [];
        [lines, width, start] = [1, text.length, shown[i].start];
        return [i - 1];
      }),
    );
    return shown.slice(0, -1).flatMap(({ word }, i) => (word.eos ? [[ours.has(i), greedy.has(i)]] : []));
  });
  const [ours, greedy] = ["ours", "greedy"].map((name, k) =>
    report(`sentence ends that end a cue, ${name}`, 100 * mean(hits.map((hit) => Number(hit[k])))),
  );
  expect(ours).toBeGreaterThan(Math.max(75, 3 * greedy));
});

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
