// Cost a byte of markup and of hostile input, against prose in the same format.
import { split } from "../dist/node/index.js";
import { english, race } from "./measure.mjs";

const paragraphs = english()
  .join("\n\n")
  .replace(/[<>&*_`[\]|\\]/g, "")
  .split(/\n{2,}/);
const marked = (paragraph, wrap) =>
  paragraph.replace(/ (\w{9,12}) /g, (all, word, at) => (at % 5 === 0 ? ` ${wrap[at % 3](word)} ` : all));
const MARKDOWN = [(word) => `**${word}**`, (word) => `\`${word}\``, (word) => `[${word}](https://example.org/${word})`];
const HTML = [(word) => `<b>${word}</b>`, (word) => `<code>${word}</code>`, (word) => `<a href="/${word}">${word}</a>`];
const PROSE = {
  text: paragraphs.join("\n\n"),
  markdown: paragraphs
    .map((own, i) => (own.length < 40 ? `## ${own}` : `${i % 7 === 0 ? "- " : ""}${marked(own, MARKDOWN)}`))
    .join("\n\n"),
  html: paragraphs.map((own) => `<p>${marked(own, HTML)}</p>`).join("\n"),
};

const ANY = {
  dots: ".",
  "spaced dots": ". ",
  "open quotes": "“",
  "quoted words": "“a ",
  "open brackets": "(",
  "square brackets": "[",
  spaces: " ",
  "line breaks": "\n",
  "one word": "a",
  capitals: "NO STOP ",
  names: "Ab ",
  "one-word sentences": "Ab. ",
  "doubtful stops": "no. ",
  "lone capitals": "A\n",
  emoji: "😀",
};
const HOSTILE = {
  text: ANY,
  markdown: {
    ...ANY,
    "nested quotes": "> ",
    "nested lists": "- ",
    "nested emphasis": "*a **b ",
    "nested links": "[a](",
    backticks: "`` ` ",
  },
  html: { ...ANY, "nested blocks": "<div>", "nested inlines": "<b>a ", "open tags": "<a " },
};

function nanosecondsAByte(unit, format, bytes) {
  const text = Buffer.from(unit.repeat(Math.ceil(bytes / Buffer.byteLength(unit))))
    .subarray(0, bytes)
    .toString();
  return (race({ run: () => split(text, { format }) }, 5).run * 1e9) / bytes;
}

const prose = Object.fromEntries(
  Object.entries(PROSE).map(([format, text]) => [format, nanosecondsAByte(text, format, 1e7)]),
);
for (const [format, inputs] of Object.entries(HOSTILE)) {
  console.log(
    `${format}: prose at ${(1000 / prose[format]).toFixed(0)} MB/s, ${(prose.text / prose[format]).toFixed(2)} of plain text. Times the cost of prose, at 1 MB and 10 MB:`,
  );
  const ratios = Object.entries(inputs).map(
    ([name, unit]) =>
      `${name} ${[1e6, 1e7].map((bytes) => (nanosecondsAByte(unit, format, bytes) / prose[format]).toFixed(1)).join("/")}`,
  );
  console.log(`  ${ratios.join(", ")}`);
}
