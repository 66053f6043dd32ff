import { expect, it } from "vitest";
import { chunk, createStream, createVoiceStream, segment } from "../src/index.js";
import { readModel } from "../src/model/file.js";
import { loadSpeechModel, segmentSpeech, writeTranscript } from "../src/speech.js";
import { readCorpusFiles, train } from "../src/train.js";
import { drain, scratch, toySentences, toySpeech } from "./support.js";

const file = scratch();
const model = await loadSpeechModel("und");
const TEXT = "Er feiert sein 25. Dienstjubiläum bald. Sie ist die 100. Kundin im Laden.";

const USES = {
  segment: (options) => segment(TEXT, options),
  chunk: (options) => chunk(TEXT, { maxLength: 65, ...options }),
  createStream: (options) => drain(createStream(options), [TEXT]),
  createVoiceStream: (options) => drain(createVoiceStream(options), [TEXT]),
  segmentSpeech: (options) =>
    segmentSpeech(
      TEXT.split(" ").map((word) => ({ word })),
      { model, ...options },
    ),
  writeTranscript: (options) => writeTranscript(segmentSpeech(toySpeech(2), { model }), { format: "ttml", ...options }),
  readCorpusFiles: (options) => readCorpusFiles([file("corpus.txt", "Ja.\nNein.\n")], options),
  train: async (options) =>
    readModel((await train([{ sentences: toySentences(100) }], { learners: ["maxent"], ...options })).bytes).language,
};

it.each(Object.entries(USES))("%s takes lang for language, which outranks it", async (_, use) => {
  const german = await use({ language: "de" });
  expect(await use({})).not.toEqual(german);
  expect(await use({ lang: "de" })).toEqual(german);
  expect(await use({ lang: "fr", language: "de" })).toEqual(german);
});
