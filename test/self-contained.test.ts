import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { chunk, segment } from "../src/index.js";
import { anyMarkup } from "./support.js";

const contents = (text, format, maxLength = 500, options = {}) =>
  chunk(text, { format, maxLength, selfContained: true, ...options }).map(({ content }) => content);
const paths = (text, format, maxLength, options = {}) =>
  chunk(text, { format, maxLength, ...options }).map(({ headings }) => headings.join("/"));
const numbered = (count, make) => Array.from({ length: count }, (_, k) => make(k));

const BLOCKS = [
  ...[
    "# Top\n",
    "## Part\n",
    "### Detail of the part\n",
    "Title\n=====\n",
    "\n",
    "\n",
    "It rained. We left.\n",
    "Steps:\n",
  ],
  ...[
    "- one\n",
    "  - two\n",
    "| a | b |\n",
    "|---|---|\n",
    "+---+---+\n",
    "```js\n",
    "```\n",
    "    deep();\n",
    "> ",
    "$$\n",
  ],
  ...[
    ":::tip\n",
    ":::\n",
    "import A from 'a'\n",
    "<h2>",
    "</h2>",
    "<table>",
    "</table>",
    "<tr>",
    "<th>",
    "<td rowspan=2>",
  ],
  ...[
    "<pre>",
    "</pre>",
    "<nav>",
    "</nav>",
    "<li>",
    "<p>",
    "&amp;",
    "word ",
    "😀",
    "\r\n",
    "x".repeat(30),
    "---\ntitle: T\n---\n",
  ],
];
const anyDocument = fc.oneof(
  anyMarkup,
  fc.array(fc.constantFrom(...BLOCKS), { maxLength: 40, size: "max" }).map((parts) => parts.join("")),
);
const anyOptions = fc
  .record({
    format: fc.constantFrom("text", "markdown", "html"),
    maxLength: fc.integer({ min: 2, max: 120 }),
    share: fc.constantFrom(0, 0.4),
    selfContained: fc.boolean(),
    length: fc.constantFrom(undefined, (text) => text.split(/\s+/).length),
  })
  .map((options) => ({ ...options, overlap: options.maxLength * options.share }));

it("keeps to the limit, in order, and loses no letter of prose", () => {
  fc.assert(
    fc.property(anyDocument, anyOptions, (text, options) => {
      const { format, maxLength, selfContained, length = (own) => own.length } = options;
      const chunks = chunk(text, options);
      let covered = 0;
      for (const own of chunks) {
        expect(own.text).toBe(text.slice(own.start, own.end));
        expect(own.text).toBe(own.text.trim());
        expect(length(own.content ?? own.text)).toBeLessThanOrEqual(maxLength);
        expect((own.content ?? own.text).trim()).not.toBe("");
        if (format !== "html") expect(text.slice(covered, own.start).trim()).toBe("");
        if (options.overlap === 0) expect(own.start).toBeGreaterThanOrEqual(covered);
        expect(own.end).toBeGreaterThanOrEqual(covered);
        covered = own.end;
      }
      if (!selfContained || /<nav>|<title/.test(text)) return;
      const prose = segment(text, { format }).flatMap((own) => (own.block === "other" ? [] : (own.plain ?? own.text)));
      const given = chunks.map(({ content }) => content).join("");
      // The letters of the prose come in the contents in the same order.
      let at = 0;
      for (const [letter] of prose.join("").matchAll(/\p{L}/gu)) {
        at = given.indexOf(letter, at) + 1;
        expect(at).toBeGreaterThan(0);
      }
    }),
  );
});

describe("headings", () => {
  const PAGES = {
    markdown:
      "Hello there.\n\n# Boats\n\n## The `dinghy` {#d}\n\nIt is small.\n\nOars. Rope.\n-----\n\nBring both.\n\nTides\n===\n\nThey turn.",
    text: "Hello there.\n\n=====\nBoats\n=====\n\nThe dinghy\n~~~~~~~~~~\n\nIt is small.\n\nOars. Rope.\n~~~~~~~~~~~\nBring both.\n\n=====\nTides\n=====\nThey turn.",
    html: `<p>Hello there.<h1>Boats</h1><h2>The <i>dinghy</i><a href="#d">¶</a></h2><p>It is small.<h2>Oars. Rope.</h2><p>Bring both.<h1>Tides</h1>They turn.`,
  };

  it.each(Object.entries(PAGES))("open the contents in %s, whatever its line ends", (format, page) => {
    for (const text of [page, page.replaceAll("\n", "\r\n")]) {
      expect(contents(text, format)).toEqual([
        "Hello there.",
        "Boats > The dinghy\n\nIt is small.",
        "Boats > Oars. Rope.\n\nBring both.",
        "Tides\n\nThey turn.",
      ]);
      expect(paths(text, format, 500, { selfContained: true })).toEqual([
        "",
        "Boats/The dinghy",
        "Boats/Oars. Rope.",
        "Tides",
      ]);
    }
  });

  it("come with every chunk, and `content` only when asked for", () => {
    expect(chunk("# A\n\n## B\n\nOne is here. Two is here.", { format: "markdown", maxLength: 25 })).toEqual([
      { text: "# A\n\n## B\n\nOne is here.", start: 0, end: 23, headings: ["A", "B"] },
      { text: "Two is here.", start: 24, end: 36, headings: ["A", "B"] },
    ]);
  });

  it.each([
    ["markdown", '---\ntitle: "Boats"\n---\n\n## Oars\n\nTwo.', ["Boats > Oars\n\nTwo."]],
    ["markdown", "---\ntitle: Boats\n---\n\n# All boats\n\nTwo.", ["All boats\n\nTwo."]],
    [
      "markdown",
      "# A\n\nOne.\n\n## B\n\nTwo.\n\n# Empty\n\n# C\n\nThree.",
      ["A\n\nOne.\n\n## B\n\nTwo.", "Empty", "C\n\nThree."],
    ],
    ["markdown", '<h1 align="center">Boats</h1>\n\n```\n# no heading\n```', ["Boats\n\n```\n# no heading\n```"]],
    ["html", "<title>Boats</title><h2>Boats</h2><p>Two.", ["Boats\n\nTwo."]],
    ["html", '<h2>A</h2><div class="note"><h3>Note</h3><p>One.</div><p>Two.', ["A\n\nNote\n\nOne.\n\nTwo."]],
    ["text", "See you on Monday.\n--------\nAnn", ["See you on Monday.\n--------\nAnn"]],
    ["html", "<h2>B</h3><p>One.<p>Two.", ["B\n\nOne.\n\nTwo."]],
    ["html", "<table><tr><th>News<tr><td><h1>Boats</h1><p>Two.</table>", ["News", "Boats\n\nTwo."]],
    ["markdown", "## Boats { #b .wide }\n\nTwo.", ["Boats\n\nTwo."]],
    ["text", "Thanks\nAnn\n---\nSent by post", ["Thanks\nAnn\n---\nSent by post"]],
    ["text", "It fails:\n\n    row(boat)\n    ^^^^^^^^^", ["It fails:\n\n    row(boat)\n    ^^^^^^^^^"]],
    ["text", "Try\n```\nls\n```", ["Try\n```\nls\n```"]],
  ])("in the %s %j", (format, text, expected) => {
    expect(contents(text, format)).toEqual(expected);
  });

  it("give way to the body, the outermost first", () => {
    const page = "# A guide to the small boats of the bay\n\n## Oars\n\nIt is small. Bring both oars with you.";
    expect(contents(page, "markdown", 40)).toEqual([
      "A guide to the small boats of the bay",
      "Oars\n\nIt is small.",
      "Oars\n\nBring both oars with you.",
    ]);
    expect(contents("# A guide to the small boats\n\nIt is small.", "markdown", 30)).toEqual([
      "A guide to the small boats",
      "It is small.",
    ]);
  });
});

describe.each([
  [
    "markdown",
    "| Port  | Fare |\n|-------|------|\n",
    (k) => `| Bay ${k} | Cheap. Slow. |\n`,
    "",
    "| Port | Fare |\n|---|---|\n",
  ],
  [
    "markdown",
    "<table>\n<tr><th>Port</th><th>Fare</th></tr>\n",
    (k) => `<tr><td>Bay ${k}</td>\n<td>Cheap. Slow.</td></tr>\n`,
    "</table>",
    "| Port | Fare |\n| --- | --- |\n",
  ],
  [
    "html",
    "<table><thead><tr><td>Port<td>Fare<tbody>",
    (k) => `<tr><td>Bay ${k}<td><p>Cheap.<p>Slow.`,
    "</table>",
    "| Port | Fare |\n| --- | --- |\n",
  ],
  [
    "text",
    "+-------+------+\n| Port  | Fare |\n+=======+======+\n",
    (k) => `| Bay ${k} | Cheap. Slow. |\n+-------+------+\n`,
    "",
    "| Port | Fare |\n+===+===+\n",
  ],
])("a table in %s: %j", (format, top, row, bottom, header) => {
  const table = top + numbered(12, row).join("") + bottom;

  it.each([0, 30])("has whole rows under its header, with an overlap of %i", (overlap) => {
    const pieces = contents(table, format, 120, { overlap });
    expect(pieces.length).toBeGreaterThan(3);
    for (const piece of pieces) {
      expect(piece.slice(0, header.length)).toBe(header);
      expect(`${piece.slice(header.length)}\n`).toMatch(/^(?:\| Bay \d+ \| Cheap\. Slow\. \|\n)+$/);
    }
  });

  it("loses its header before a row is cut", () => {
    expect(contents(table, format, 32)).toEqual(
      expect.arrayContaining(numbered(12, (k) => `| Bay ${k} | Cheap. Slow. |`)),
    );
  });
});

it("keeps cells in their columns", () => {
  const page = "<table><tr><th><th colspan=2>Fare<tr><td rowspan=2>Sark<td>a|b<td><tr><td>9<td>5</table>";
  expect(contents(page, "html")).toEqual(["| | Fare | |\n| --- | --- | --- |\n| Sark | a\\|b | |\n| Sark | 9 | 5 |"]);
});

it("reads a table that only lays out a page as prose", () => {
  expect(contents("<table><tr><td><h1>Boats</h1><p>Two.<td>Oars.</table>", "html")).toEqual(["Boats\n\nTwo.\n\nOars."]);
});

describe("code", () => {
  const code = numbered(20, (k) => `${k % 4 === 0 ? "" : "  "}step(${k} < 9);`).join("\n");
  const indented = (margin) => code.replace(/^/gm, margin);

  it.each([
    ["markdown", `\`\`\`js\n${code}\n\`\`\``, "```js", "```"],
    ["markdown", `~~~~ js\r\n${code.replaceAll("\n", "\r\n")}`, "~~~~js", "~~~~"],
    ["markdown", `> \`\`\`js\n${indented("> ")}\n> \`\`\``, "```js", "```"],
    ["markdown", `\n${indented("    ")}`, "```", "```"],
    ["markdown", `\\[\n${code}\n\\]`, "\\[", "\\]"],
    [
      "html",
      `<pre><code>${code.replaceAll("<", "&lt;").replaceAll("step", "<b>step</b>")}\n</code></pre>`,
      "```",
      "```",
    ],
  ])("in %s is cut between lines, and fenced again: %#", (format, text, opening, closing) => {
    const pieces = contents(text, format, 90).map((piece) => piece.split("\n"));
    expect(pieces.length).toBeGreaterThan(3);
    for (const lines of pieces) expect([lines[0], lines.at(-1)]).toEqual([opening, closing]);
    expect(pieces.flatMap((lines) => lines.slice(1, -1)).join("\n")).toBe(code);
  });

  it("has a longer fence than any that it shows", () => {
    expect(contents("<pre>```\nx\n```</pre>", "html")).toEqual(["````\n```\nx\n```\n````"]);
  });
});

it.each([
  ["a list", "markdown", "Bring these.\n\n- Oars and rope\n- A chart"],
  ["code", "markdown", "Run this:\n\n```\nmake every part\n```"],
  ["a table", "markdown", "The fares\n\n| To |\n|---|\n| Sark |"],
  ["a list", "text", "Bring these:\n- Oars and rope\n- A chart"],
  ["a list", "html", "<p>Bring these:</p><ul><li>Oars and rope and a chart</ul>"],
])("keeps the line that introduces %s with it in %s", (_, format, rest) => {
  const first = "We sail at dawn from the north quay.";
  for (const selfContained of [false, true])
    expect(chunk(`${first}\n\n${rest}`, { format, maxLength: 60, selfContained })[0].text).toBe(first);
});

describe("a page", () => {
  const body =
    "<h1>Boats</h1><p>They <b>float</b>\n&amp; sail.<br>Mostly.<ol start=3><li>Oars<ul><li>Two</ul><li>Rope</ol>";
  const clean = ["Boats\n\nThey float & sail.\nMostly.\n\n3. Oars\n  - Two\n4. Rope"];
  const links = '<a href="/">Home</a> <a href="/a">About us</a>';

  it.each([
    `<nav><h2>Menu</h2>${links}</nav>`,
    `<header><h1><a href="/">Site</a></h1>${links}</header>`,
    `<div role="navigation">Pages</div>`,
    `<ul class="x site-nav"><li>${links}</ul>`,
    `<div id="sidebar">${links}</div>`,
    "<footer><p>All rights reserved.</footer>",
    '<div class="footer">Made in Sark.</div>',
    '<div class="cookie-banner"><p>We use cookies.</div>',
    '<p hidden>No.</p><span aria-hidden="true">No</span><script>no()</script><a class="skip-link">Skip</a>',
  ])("loses %s", (furniture) => {
    expect(contents(furniture + body + furniture, "html")).toEqual(clean);
  });

  it.each([
    '<section id="navigation"><h2>Stars</h2><p>Kept.</section>',
    '<div class="wy-nav-content"><p>Kept. <a href="/">Up</a></div>',
    '<div class="has-nav"><p>Kept. <a href="/">Up</a></div>',
    '<div class="sidebar"><p>Kept.</div>',
    '<p>Open the <span class="menu"><a href="/">Kept.</a></span>',
    "<blockquote>So.<footer>Kept.</footer></blockquote>",
    '<footer class="footnotes">Kept.</footer>',
    "<nav><p>Kept. The end tag is missing.",
    '<div aria-hidden="true"><main>Kept.</main></div>',
    '<h1><a class="header-anchor" href="#a"><span>Kept.</span></a></h1>',
    '<section id="related-work"><h2>More</h2><p><a href="/">Kept. It is all a link.</a></section>',
    '<dl><dt id="term-navigation">Kept.<a class="headerlink" href="#t">¶</a></dt></dl>',
    '<table><tr class="footer"><td>Kept.</td><td>9</td></tr></table>',
    '<div class="post tag-cookie-consent"><p>Kept.</div>',
    '<div aria-hidden="true"><h2>Title</h2><p>Kept.</div><div role="dialog">Join</div>',
    '<table><tr><td>A<td><img alt="Kept."></table>',
    '<table><tr><td>A<td><span class="sr-only">Kept.</span></table>',
    "<header><h1>Title</h1><p>Kept.</header>",
  ])("keeps %s", (part) => {
    expect(contents(part, "html").join()).toContain("Kept.");
  });
});

describe("MDX", () => {
  const page = [
    "import Tabs from '@theme/Tabs';\nimport {\n  A,\n  B,\n} from './a.js'\nexport const size = {\n  a: 1,\n\n  b: 2,\n}",
    "import duties from abroad are high.",
    ":::warning[Cold] \nWear a coat. Bring two.\n:::",
    "!!! tip Go early\n\n    It fills up.",
    "{/* Not for readers */}",
  ].join("\n\n");

  it("has statements and admonitions as structure", () => {
    expect(
      segment(page, { format: "markdown" })
        .map(({ block, plain }) => `${block} ${plain}`)
        .slice(0, -1),
    ).toEqual([
      ...["other ", "other ", "other ", "paragraph import duties from abroad are high."],
      ...[
        "other Cold",
        "paragraph Wear a coat.",
        "paragraph Bring two.",
        "other ",
        "other Go early",
        "paragraph It fills up.",
      ],
    ]);
  });

  it("embeds their labels alone", () => {
    expect(contents(page, "markdown")).toEqual([
      "import duties from abroad are high.\n\nWarning: Cold\nWear a coat. Bring two.\n\nTip: Go early\n\n    It fills up.",
    ]);
  });
});

it.each([
  ["markdown", "---\nNote: a draft.\nPlease read it.\n---\n\nBody.", "Please read it."],
  ["markdown", "{/* a */} Real prose {/* b */}", "Real prose"],
  ["markdown", "[Ann]: Hello", "[Ann]: Hello"],
  ["html", "<p>It has 10<sup>6</sup> cells.", "10^6 cells"],
  [
    "html",
    "<pre><div><div>make</div></div><div>test</div>\n<div>run</div><button>Copy</button></pre>",
    "```\nmake\ntest\nrun\n```",
  ],
  ["html", '<ol start="0"><li>A<li value="7">B<li>C</ol><ol type="a"><li>D</ol>', "0. A\n7. B\n8. C\na. D"],
])("keeps the sense of the %s %j", (format, text, expected) => {
  expect(contents(text, format).join()).toContain(expected);
});

it("cuts a row that is too long between words, and leaves no bar alone", () => {
  const page =
    "<table><tr><th>Feature<th>Support<tr><td>String.prototype.localeCompare()<td>partial, not locale aware at all</table>";
  for (let maxLength = 40; maxLength < 80; maxLength++) {
    const chunks = chunk(page, { format: "html", maxLength, selfContained: true });
    expect(chunks.map(({ content }) => content).join()).toContain("String.prototype.localeCompare()");
    for (const { text } of chunks) expect(text, `${maxLength}`).toMatch(/\w/);
  }
});
