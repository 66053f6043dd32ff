import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { ROOT, readSplit, sources, splitPath } from "../../recipes/corpora.js";
import { WRITTEN_LANGUAGES } from "../../recipes/speech/languages.js";
import { writtenTalk } from "../../recipes/speech/written-talk.js";
import { writtenExamples } from "../../recipes/text/written.js";
import { lettersOf } from "../../src/language/profile-features.js";
import { jsonLines } from "../../test/support.js";
import { WRITTEN_CASES } from "../../test/written-cases.js";

const RUN = 5;

function wordRuns({ sentences }) {
  const words = sentences.flatMap((sentence) => sentence.toLowerCase().match(/[\p{L}\p{M}\p{N}]+/gu) ?? []);
  return words.slice(RUN - 1).map((_, i) => words.slice(i, i + RUN).join(" "));
}

it(`trains on no written example that shares ${RUN} words in a row with a held-out case`, () => {
  const shared = ["text", "text-hard"].flatMap((name) =>
    jsonLines(readFileSync(join(ROOT, `../cases/${name}.jsonl`), "utf8")),
  );
  const heldOut = new Set([...shared, ...WRITTEN_CASES.flatMap(({ cases }) => cases)].flatMap(wordRuns));
  const leaked = writtenExamples().filter((example) => wordRuns(example).some((run) => heldOut.has(run)));
  expect(heldOut.size).toBeGreaterThan(0);
  expect(leaked.map(({ id }) => id)).toEqual([]);
});

it.each(WRITTEN_LANGUAGES)("has no written talk in %s that repeats a passage of a test split", (language) => {
  // Shorter runs are set phrases. Japanese is counted in characters, and Vietnamese in syllables.
  const length = { ja: 24, vi: 12 }[language] ?? 9;
  const runsOf = ({ sentences }) => {
    const words = lettersOf(sentences.join(" "));
    return words.slice(length - 1).map((_, i) => words.slice(i, i + length).join(" "));
  };
  const tested = sources("prose").filter(({ lang, name }) => lang === language && splitPath("prose", name, "test"));
  const heldOut = new Set(tested.flatMap(({ name }) => readSplit("prose", name, "test").flatMap(runsOf)));
  expect(heldOut.size).toBeGreaterThan(0);
  expect(
    writtenTalk(language)
      .flatMap(runsOf)
      .filter((run) => heldOut.has(run)),
  ).toEqual([]);
});
