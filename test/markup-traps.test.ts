import { expect, it } from "vitest";
import { chunk, createStream, segment } from "../src/index.js";
import { drain } from "./support.js";

const shown = (text, format, options) => segment(text, { format, ...options }).flatMap(({ plain }) => plain || []);

it.each([
  ["[Update]: the bridge is open again.", ["[Update]: the bridge is open again."]],
  ['[map]:\n  /maps/bay.png\n  "The bay"\nSail early.', ["Sail early."]],
  ["Call grid[0](x, y) twice.", ["Call grid[0](x, y) twice."]],
  ["**Try '*Ilium*' next.** It is short.", ["Try 'Ilium' next.", "It is short."]],
  ["*See [*both*](a.b)* now, ***all** of it*.", ["See both now, all of it."]],
  ["Pass **options to it.", ["Pass **options to it."]],
  ["It holds 2**8 values.", ["It holds 2**8 values."]],
  ["**注意：**门开着。", ["注意：门开着。"]],
  ["<div>\n    <b>Seeds</b> are free.\n    Take some.\n</div>", ["Seeds are free.", "Take some."]],
  ["Before.\n<STYLE media=print>\na { top: 0 }\n\nb { top: 1 }\n</STYLE>\nAfter.", ["Before.", "After."]],
  ["> > ```\n> > if (a)\n> >   b();\n> > ```", ["if (a)\n  b();"]],
  ["> ```\n> make\n\nIt builds.", ["make", "It builds."]],
  ["1. Type:\n   ```\n   make\n     all\n2. Wait.", ["Type:", "make\n  all", "Wait."]],
  ["1. Type:\n   ```\nmake\n\nmake test\n   ```\n2. Wait.", ["Type:", "make\n\nmake test", "Wait."]],
  ["```md\n> ```\n    ```js\n    ```\n```\nDone.", ["> ```\n    ```js\n    ```", "Done."]],
  ["```\nmake\n    ```\nDone.", ["make", "Done."]],
  ["- Run:\n  ```\n  cat <<E\nhi\n  E\n  ```\n- Wait.", ["Run:", "cat <<E\nhi\nE", "Wait."]],
  ['<script src="a.js" />\n\nOne.\n\n<Script id="b">\n\nTwo.', ["One.", "Two."]],
  ["- <style> tags go.\n- Others stay.", ["tags go.", "Others stay."]],
  ["<script>\nrun();\n</script >\nDone.", ["Done."]],
  ["See ![the bay](Bay at dusk.png) and [more]({{ site.url }}/x).", ["See the bay and more."]],
  ["[//]: # Not for readers\n[a]:\u00a0 /x\n\nHi.", ["Hi."]],
  [
    '??? tip "Why?"\n\n    It is cheap. It lasts.\n\nRun:\n\n    a. B',
    ["Why?", "It is cheap.", "It lasts.", "Run:", "a. B"],
  ],
  ["[^1]: A note.\n\n    It goes on. It ends.", ["A note.", "It goes on.", "It ends."]],
  ["1. Oats\n2.\n3. Rye", ["Oats", "Rye"]],
])("reads the Markdown %j", (source, expected) => {
  for (const ending of ["\n", "\r\n"]) {
    const text = source.replaceAll("\n", ending);
    expect(shown(text, "markdown")).toEqual(expected.map((own) => own.replaceAll("\n", ending)));
    expect(drain(createStream({ format: "markdown" }), [...text])).toEqual(segment(text, { format: "markdown" }));
  }
});

it.each([
  ["<div HIDDEN><div>No.</div>No.</div><p>Yes.", ["Yes."]],
  ['<p>It is <span style="color:red; DISPLAY: none">not </span>ready.', ["It is ready."]],
  ["<p hidden>No.<p>Yes.", ["Yes."]],
  ["<ul><li hidden>No.<ul><li>No.</ul><li>Yes.<li hidden>No.</ul>Too.", ["Yes.", "Too."]],
  ["<div><span hidden>No.</div><p>Yes.", ["Yes."]],
  ['<body style="display:none"><input hidden><p hidden="until-found">Yes.', ["Yes."]],
  ["<nav><a>Maps</a><a>Tides</a> <a>Fares</a></nav>", ["Maps", "Tides", "Fares"]],
  ["<p>Tap <button>Send</button> once.<p><button>Yes</button><button>No</button>", ["Tap Send once.", "Yes", "No"]],
  [
    '<p>Let <span style="display: none"><math><mi>y</mi><annotation>\\y</annotation></math></span> grow.',
    ["Let y grow."],
  ],
  ['<p>Let <span><math><mi>y</mi></math></span><span aria-hidden="true">y</span> grow.', ["Let y grow."]],
  ["<table><thead hidden><tr><th>No<tbody><tr><td>Yes</table>", ["Yes"]],
  ["<p>One <span hidden>no<p>Two <video><p>No</p></video>", ["One", "Two"]],
  ["<pre>a<br>b<BR/>c</pre>", ["a\nb\nc"]],
  ["<head><title/></head><p>Yes.<audio>No.</audio><canvas>No.</canvas>", ["Yes."]],
])("reads the HTML %j", (text, expected) => {
  expect(shown(text, "html")).toEqual(expected);
});

it("takes a page's language from its root, unless the caller names one", () => {
  const body = "<p>Sie kommt am 9. Oktober u. Max holt sie ab. Gut.";
  const read = (tag, language) =>
    segment(`<html ${tag}>${body}`, { format: "html", language }).map((own) => own.probability);
  expect(read("class=a LANG='de-CH'")).toEqual(read("", "de"));
  expect(read('lang="de"', "en")).toEqual(read("", "en"));
  expect(read('lang="{{ lang }}"')).toEqual(read(""));
  expect(read("", "de")).not.toEqual(read("", "en"));
});

it.each([
  ["markdown", (k) => `| Bed ${k} | Dig it. Sow it. |\n`, /^\| Bed.*\|$/s],
  ["html", (k) => `<tr><td>Bed ${k}</td>\n<td>Dig it. Sow it.</td></tr>`, /^Bed.*Sow it\.$/s],
])("keeps the rows of a table whole in chunks of %s", (format, row, whole) => {
  const chunks = chunk(Array.from({ length: 12 }, (_, k) => row(k)).join(""), { format, maxLength: 110, overlap: 45 });
  expect(chunks.length).toBeGreaterThan(3);
  for (const { text } of chunks) expect(text).toMatch(whole);
});

it("does not hold a stream back after a link's definition", () => {
  expect(createStream({ format: "markdown" }).push("[a]: /x\n\nIt rained all day. We left the town at")).toHaveLength(
    2,
  );
});

it("decodes a page's entities as a browser does, with or without their semicolons", () => {
  const plain = (page) => segment(page, { format: "html" }).map((sentence) => sentence.plain);
  expect(plain("<p>R&D &amp; Q&A &copy2020 &#65&#x42; &notit; &nope; &lt")).toEqual([
    "R&D & Q&A ©2020 AB ¬it; &nope; <",
  ]);
  expect(plain("<pre>a  &lt;\tb</pre><xmp>a &amp; b</xmp>")).toEqual(["a  <\tb", "a &amp; b"]);
});
