import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";
import { expect, it } from "vitest";
import { packTable } from "../src/learn/packed-table.js";
import { Random } from "../src/learn/random.js";
import { createRows } from "../src/learn/rows.js";
import { gatherEvidence, SpeechFeatures } from "../src/speech/features.js";
import { TextFeatures } from "../src/text/features.js";
import { ANY_LANGUAGE, LEADING, NUMERIC, TRAILING } from "../src/text/kernel/constants.js";
import { ScannerKernel } from "../src/text/kernel/scanner-kernel.js";
import { abbreviationHash, abbreviationId, statisticsId } from "../src/text/lexicon.js";
import { languageId } from "../src/text/options.js";
import { Scanner } from "../src/text/scanner.js";
import { ABBREVIATIONS, KNOWN_WORDS, RECORDINGS, TEXTS, WORDS_IN_MANY_SCRIPTS } from "./frozen-inputs.js";

// Saved weights are tied to the values of atoms. These digests come from the release that wrote format 1, and are
// never recorded again: if one differs, add a new atom and leave the old one as it was.
const frozen = JSON.parse(readFileSync("test/fixtures/format-1-atoms.json", "utf8"));

/** A digest of each column of some blocks of rows, by the column's name. */
function digests(names, blocks) {
  return Object.fromEntries(
    names.map((name, column) => {
      const values = blocks.flatMap((block) =>
        Array.from({ length: block.length / names.length }, (_, row) => block[row * names.length + column]),
      );
      return [name, createHash("sha256").update(values.join()).digest("hex").slice(0, 12)];
    }),
  );
}

/** Arbitrary statistics for the known words, so that every field of an entry takes many values. */
function lexicon(values) {
  const random = new Random(1);
  const kinds = { leading: LEADING, numeric: NUMERIC, trailing: TRAILING };
  const entries = [
    ...KNOWN_WORDS.map((word) => [statisticsId(abbreviationHash(word)), random.below(values)]),
    ...ABBREVIATIONS.flatMap(([language, written, kind]) =>
      [languageId(language), ANY_LANGUAGE].map((scope) => [
        abbreviationId(abbreviationHash(written), scope),
        kinds[kind],
      ]),
    ),
  ];
  return packTable(
    entries.map(([id]) => id),
    entries.map(([, value]) => value),
  );
}

function textDigests(templates, model) {
  const features = new TextFeatures({ templates, values: [] });
  const kernel = new ScannerKernel(model);
  const blocks = [];
  const visitor = {
    paragraphEnd() {},
    gap(gap) {
      const row = createRows(1, templates.length, 0);
      gap.read(features.reach);
      features.extract(gap.atoms, (blocks.length % 241) / 20 - 6, row, 0);
      blocks.push(row.ids);
      return true;
    },
  };
  for (const [k, text] of TEXTS.entries())
    new Scanner({ kernel, language: languageId([undefined, "en", "de"][k % 3]) }, visitor).push(text, true);
  return digests(templates, blocks);
}

it("gives every text atom the values that format 1 fixed", () => {
  expect(textDigests(Object.keys(frozen.text), { lexicon: lexicon(2 ** 11) })).toEqual(frozen.text);
});

it("gives the later text atoms the values that they first had", () => {
  const later = JSON.parse(readFileSync("test/fixtures/later-text-atoms.json", "utf8"));
  expect(textDigests(Object.keys(later), { lexicon: lexicon(2 ** 12) })).toEqual(later);
});

it("gives every speech atom and value what format 1 fixed", () => {
  const set = { templates: Object.keys(frozen.speech), values: Object.keys(frozen.speechValues) };
  const rows = RECORDINGS.map((words) => {
    const evidence = gatherEvidence(words);
    evidence.prior = Float32Array.from(evidence.tokens, (_, unit) => (unit % 401) / 20 - 10);
    return new SpeechFeatures(set).extract(evidence);
  });
  expect(
    digests(
      set.templates,
      rows.map(({ ids }) => ids),
    ),
  ).toEqual(frozen.speech);
  const thousandths = rows.map(({ values }) => values.map((value) => Math.round(1000 * value)));
  expect(digests(set.values, thousandths)).toEqual(frozen.speechValues);
});

// The same holds for the atoms that came with the shared body.
it("gives the later speech atoms the values that they first had", () => {
  const later = JSON.parse(readFileSync("test/fixtures/later-speech-atoms.json", "utf8"));
  const templates = Object.keys(later);
  const rows = [...RECORDINGS, WORDS_IN_MANY_SCRIPTS].map((words) => {
    const evidence = gatherEvidence(words, false, { splitsKana: true });
    evidence.side = Float32Array.from({ length: 4 * evidence.tokens.length }, (_, at) => (at % 401) / 20 - 10);
    return new SpeechFeatures({ templates, values: [] }).extract(evidence).ids;
  });
  expect(digests(templates, rows)).toEqual(later);
});
