import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { ROOT } from "../../recipes/corpora.js";
import { coreOf } from "../../src/speech/units.js";
import { endmark, jsonLines } from "../../test/support.js";

// Real recognisers' files lie beside the corpora, with a table of what each holds.
const FOLDER = join(ROOT, "../formats");
const rows = readFileSync(join(FOLDER, "expected.tsv"), "utf8")
  .trim()
  .split("\n")
  .slice(1)
  .map((line) => line.split("\t"));

it.each(rows.filter(([, count]) => count !== "0"))(
  "reads %s",
  (name, count, first, start, last, end, speakers, lastStart, timing) => {
    const words = jsonLines(endmark(["split", join(FOLDER, name), "--to", "jsonl"]).stdout).flatMap(
      (sentence) => sentence.words,
    );
    const final = words.at(-1);
    expect([words.length, coreOf(words[0].word), words[0].start, coreOf(final.word)]).toEqual([
      +count,
      first,
      +start,
      last,
    ]);
    expect(timing === "start only" ? final.start : final.end).toBe(Number(timing === "start only" ? lastStart : end));
    expect(new Set(words.flatMap(({ speaker }) => speaker ?? [])).size).toBe(+speakers);
    expect(endmark(["split", join(FOLDER, name), "--to", "srt"]).stdout).toMatch(/^1\n\d\d:/);
  },
);
