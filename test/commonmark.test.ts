import { tests } from "commonmark-spec";
import { Parser } from "htmlparser2";
import { expect, it } from "vitest";
import { segment } from "../src/index.js";
import { squeeze } from "./support.js";

const BLOCKS = /^(?:p|h[1-6]|li|pre|blockquote|ul|ol|hr|div|table|tr|td)$/;

/** The text of each block in a page. An image shows its `alt`. */
function blocksOf(html) {
  const blocks = [""];
  let isHidden = false;
  const edge = (name, opens) => {
    if (BLOCKS.test(name)) blocks.push("");
    if (name === "script" || name === "style") isHidden = opens;
  };
  new Parser({
    onopentag(name, { alt = "" }) {
      edge(name, true);
      blocks[blocks.length - 1] += alt;
    },
    onclosetag: (name) => edge(name, false),
    ontext(text) {
      if (!isHidden) blocks[blocks.length - 1] += text;
    },
  }).end(html);
  return blocks.map(squeeze).filter(Boolean);
}

const endsOf = (texts) => texts.map((_, k) => texts.slice(0, k + 1).join("").length);

/** The section of each example in the spec whose text differs from `plain`, or one of whose blocks ends no sentence. */
function departures() {
  return tests.flatMap(({ markdown, html, section }) => {
    const [source, page] = [markdown, html].map((text) => text.replaceAll("→", "\t"));
    const blocks = blocksOf(page);
    const plain = segment(source, { format: "markdown" }).map((own) => squeeze(own.plain));
    const agrees = plain.join("") === blocks.join("") && endsOf(blocks).every((end) => endsOf(plain).includes(end));
    return agrees ? [] : [section];
  });
}

// docs/text.md names the kinds of departure.
it("departs from the CommonMark spec no further than the manual says", () => {
  const counts = {};
  for (const section of departures()) counts[section] = (counts[section] ?? 0) + 1;
  expect(counts).toEqual({
    "Backslash escapes": 2,
    "Entity and numeric character references": 3,
    "Thematic breaks": 4,
    "ATX headings": 3,
    "Setext headings": 4,
    "Indented code blocks": 1,
    "Fenced code blocks": 2,
    "HTML blocks": 25,
    "Link reference definitions": 18,
    "Block quotes": 2,
    "List items": 1,
    Lists: 2,
    "Code spans": 2,
    "Emphasis and strong emphasis": 25,
    Links: 36,
    Images: 7,
    Autolinks: 1,
    "Raw HTML": 9,
    "Hard line breaks": 2,
  });
});
