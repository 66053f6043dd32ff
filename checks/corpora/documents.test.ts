import { readdirSync, readFileSync } from "node:fs";
import { basename, join } from "node:path";
import { expect, it } from "vitest";
import { ROOT } from "../../recipes/corpora.js";
import { detectTranscript } from "../../src/formats/transcripts/readers.js";
import { segment } from "../../src/index.js";
import { detectMarkup } from "../../src/text/formats.js";
import { endmark, jsonLines, scratch, squeeze } from "../../test/support.js";

// Manuals quote JSON, tables and times, as transcripts have them. None may be taken for one.

const file = scratch();

const documentsIn = (folder) =>
  readdirSync(folder, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile() && /\.(?:mdx?|html|txt)$/i.test(entry.name))
    .map((entry) => join(entry.parentPath, entry.name));

it.each(["docs", "node_modules", join(ROOT, "../documents")])("reads all in %s as written text", (folder) => {
  const documents = documentsIn(folder).map((path, i) => ({ path, name: `${i}`, text: readFileSync(path, "utf8") }));
  expect(documents.length).toBeGreaterThan(5);
  const [inputs, outputs] = ["in", "out"].map((side) => join(basename(folder), side));
  for (const { path, name, text } of documents) file(join(inputs, name + path.slice(path.lastIndexOf("."))), text);
  expect(endmark(["split", file(inputs), "--to", "jsonl", "--output", file(outputs)]).status).toBe(0);

  for (const { path, name, text } of documents) {
    // Standard input has no ending to go by.
    expect(detectTranscript(text)?.name, path).toBeUndefined();
    const printed = jsonLines(readFileSync(file(join(outputs, `${name}.jsonl`)), "utf8")).map((own) => own.text);
    const format = detectMarkup(text, path);
    // Markup is no part of a sentence. The library's own tests hold it to what a renderer shows.
    const kept = format === "text" ? [text] : segment(text, { format }).map((own) => own.text);
    expect(squeeze(printed.join("")) === squeeze(kept.join("")), path).toBe(true);
  }
});
