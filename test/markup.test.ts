import { decodeHTML } from "entities";
import fc from "fast-check";
import { micromark } from "micromark";
import { describe, expect, it } from "vitest";
import { createStream, segment } from "../src/index.js";
import { drain, squeeze } from "./support.js";

const parts = (text, format) => segment(text, { format }).map((own) => [own.block, own.text, own.plain]);

describe("Markdown", () => {
  it.each([
    [
      "# Tides #\nThey turn. We wait.",
      [
        ["heading", "# Tides #", "Tides"],
        ["paragraph", "They turn.", "They turn."],
        ["paragraph", "We wait.", "We wait."],
      ],
    ],
    [
      "Tides\n=====\nThey turn.",
      [
        ["heading", "Tides\n=====", "Tides"],
        ["paragraph", "They turn.", "They turn."],
      ],
    ],
    [
      "1. **Stop.** Look up\n2. Go",
      [
        ["listItem", "1. **Stop.**", "Stop."],
        ["listItem", "Look up", "Look up"],
        ["listItem", "2. Go", "Go"],
      ],
    ],
    ["Use `a. B? C` here.", [["paragraph", "Use `a. B? C` here.", "Use a. B? C here."]]],
    [
      'Read [Why? Ask us](a.b "No. Yes.") now.',
      [["paragraph", 'Read [Why? Ask us](a.b "No. Yes.") now.', "Read Why? Ask us now."]],
    ],
    [
      "~~~\nOne. Two.\n\nThree.\n~~~\nDone.",
      [
        ["code", "~~~\nOne. Two.\n\nThree.\n~~~", "One. Two.\n\nThree."],
        ["paragraph", "Done.", "Done."],
      ],
    ],
    [
      "Run:\n\n    one. Two\n\n    three\n\nDone.",
      [
        ["paragraph", "Run:", "Run:"],
        ["code", "one. Two\n\n    three", "one. Two\n\nthree"],
        ["paragraph", "Done.", "Done."],
      ],
    ],
    [
      "| A | B |\n|---|---|\n| c | d |",
      [
        ["tableCell", "| A |", "A"],
        ["tableCell", "B |\n|---|---|", "B"],
        ["tableCell", "| c |", "c"],
        ["tableCell", "d |", "d"],
      ],
    ],
    [
      "A | B\n-|-\nc | d",
      [
        ["tableCell", "A |", "A"],
        ["tableCell", "B\n-|-", "B"],
        ["tableCell", "c |", "c"],
        ["tableCell", "d", "d"],
      ],
    ],
    ["> It is cold\n> out here.", [["quote", "> It is cold\n> out here.", "It is cold out here."]]],
    [
      "---\ntitle: A. B\n---\nHi.",
      [
        ["other", "---\ntitle: A. B\n---", ""],
        ["paragraph", "Hi.", "Hi."],
      ],
    ],
    [
      "It fell.[^1] We ran.",
      [
        ["paragraph", "It fell.[^1]", "It fell."],
        ["paragraph", "We ran.", "We ran."],
      ],
    ],
    [
      "Let $f(x). Y$ be \\( a*b*c \\) for $5.",
      [["paragraph", "Let $f(x). Y$ be \\( a*b*c \\) for $5.", "Let $f(x). Y$ be (a*b*c) for $5."]],
    ],
    ["\\[\na\n- b\n\\]", [["code", "\\[\na\n- b\n\\]", "a\n- b"]]],
    [
      "Call `open()`. `close()` frees it.",
      [
        ["paragraph", "Call `open()`.", "Call open()."],
        ["paragraph", "`close()` frees it.", "close() frees it."],
      ],
    ],
    [
      "Set a[i][j] in *.js or x\\* and\\\nstop.",
      [["paragraph", "Set a[i][j] in *.js or x\\* and\\\nstop.", "Set a[i][j] in *.js or x* and stop."]],
    ],
    [
      "[^1]: One\n[^b]: Two",
      [
        ["paragraph", "[^1]: One", "One"],
        ["paragraph", "[^b]: Two", "Two"],
      ],
    ],
    ['+++\ntitle = "A. B"\n+++', [["other", '+++\ntitle = "A. B"\n+++', ""]]],
    ["- [x] snake_case, 2 * 3 &amp; \\*", [["listItem", "- [x] snake_case, 2 * 3 &amp; \\*", "snake_case, 2 * 3 & *"]]],
  ])("%j", (text, expected) => {
    expect(parts(text, "markdown")).toEqual(expected);
    expect(parts(text.replaceAll("\n", "\r\n"), "markdown").map((own) => own.map(squeeze))).toEqual(
      expected.map((own) => own.map(squeeze)),
    );
  });

  it.each([
    ["---\n# Shown in the menu\n\ntitle: Tides\n---\nHi.", "Hi."],
    ["---\ndate created: May\n---\nHi.", "Hi."],
    ["---\n标题: 潮汐\n---\nHi.", "Hi."],
    ["+++\n[extra]\nwide = true\n+++\nHi.", "Hi."],
    [`---\ntags:\n${"  - tide\n".repeat(300)}---\nHi.`, "Hi."],
    ["---\nNote: it turns.\n\nWe wait.", "Note: it turns. We wait."],
    ["---\n\nNote: it turns.\n\n---\nHi.", "Note: it turns. Hi."],
    ["---\n# Tides\n\nThey turn.\n\n---\nHi.", "Tides They turn. Hi."],
  ])("tells front matter from an opening rule, case %#", (source, shown) => {
    for (const text of [source, source.replaceAll("\n", "\r\n")]) {
      const sentences = segment(text, { format: "markdown" });
      expect(sentences.flatMap((own) => own.plain || []).join(" ")).toBe(shown);
      expect(drain(createStream({ format: "markdown" }), [...text])).toEqual(sentences);
    }
  });

  it("shows the text that micromark renders, and never joins two of its blocks", () => {
    const inline = fc.constantFrom(
      "Some words",
      "it ended. Then",
      "*soft*",
      "**loud. Very**",
      "_low_",
      "`x. Y`",
      "``a ` b``",
      "[a. B](u.v)",
      '[c](w "T. U")',
      "<https://a.example/B.c>",
      "&copy;",
      "\\#",
      "a_b_c",
      "<i>tag</i>",
    );
    const line = fc.array(inline, { minLength: 1, maxLength: 5 }).map((own) => `So ${own.join(" ")}`);
    const shapes = [
      (a, b) => `${a}\n${b}`,
      (a, b) => `## ${a}\n${b}`,
      (a, b) => `- ${a}\n- ${b}`,
      (a, b) => `1. ${a}\n   ${b}`,
      (a, b) => `> ${a}\n> ${b}`,
      (a, b) => `${a}\n---\n${b}`,
      (a, b) => `\`\`\`js\n${a}\n\n${b}\n\`\`\``,
    ];
    const block = fc.tuple(fc.constantFrom(...shapes), line, line).map(([shape, a, b]) => shape(a, b));
    const endsOf = (texts) => texts.map((_, k) => squeeze(texts.slice(0, k + 1).join("")).length);
    fc.assert(
      fc.property(fc.array(block, { minLength: 1, maxLength: 5 }), (blocks) => {
        const text = blocks.join("\n\n");
        const rendered = micromark(text, { allowDangerousHtml: true })
          .split(/<\/(?:p|h2|li|pre)>/)
          .map((html) => decodeHTML(html.replace(/<[^>]*>/g, "")));
        const plain = segment(text, { format: "markdown" }).map((own) => own.plain);
        expect(squeeze(plain.join(""))).toBe(squeeze(rendered.join("")));
        expect(endsOf(plain)).toEqual(expect.arrayContaining(endsOf(rendered)));
      }),
    );
  });
});

describe("HTML", () => {
  it.each([
    [
      "<h1>Tides</h1><p><b>They turn.</b> We\n  wait.</p>",
      [
        ["heading", "Tides", "Tides"],
        ["paragraph", "<b>They turn.</b>", "They turn."],
        ["paragraph", "We\n  wait.", "We wait."],
      ],
    ],
    [
      "<UL><LI>One<LI><p>Two</UL>After",
      [
        ["listItem", "One", "One"],
        ["listItem", "Two", "Two"],
        ["paragraph", "After", "After"],
      ],
    ],
    [
      '<td>See <a title="No. Yes.">R&amp;D</a>.</td>',
      [["tableCell", 'See <a title="No. Yes.">R&amp;D</a>.', "See R&D."]],
    ],
    [
      "<script>a. B</script><!-- C. D --><p>Use <code>e. F</code> now.",
      [["paragraph", "Use <code>e. F</code> now.", "Use e. F now."]],
    ],
    ["<ruby>雨<rt>あめ</ruby>です。", [["paragraph", "<ruby>雨<rt>あめ</ruby>です。", "雨です。"]]],
    ["<pre>One. Two &lt; 3</pre>", [["code", "One. Two &lt; 3", "One. Two < 3"]]],
  ])("%j", (text, expected) => {
    expect(parts(text, "html")).toEqual(expected);
  });

  it("takes any depth of nesting", () => {
    expect(parts(`${"<div><b>".repeat(50_000)}<p>Deep.`, "html")).toEqual([["paragraph", "Deep.", "Deep."]]);
  });
});

it.each(["script", "style", "template", "svg", "iframe", "noscript"])("leaves out what is inside <%s>", (name) => {
  const sentences = segment(`<p>We left.</p><${name}>Not. Shown.</${name}><p>It rained.</p>`, { format: "html" });
  expect(sentences.map(({ plain }) => plain)).toEqual(["We left.", "It rained."]);
});
