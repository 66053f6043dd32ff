import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { createVoiceStream, EndmarkError } from "../src/index.js";
import { anyMarkup, cutUp, drain, toySentences } from "./support.js";

const piecesOf = (reply, options = {}, lengths = [3]) => drain(createVoiceStream(options), cutUp(reply, lengths));
const said = (reply, options = {}) => piecesOf(reply, options).map(({ say }) => say);
const sentences = (reply, options = {}) => said(reply, { firstClause: false, ...options });

/** How many characters of a reply have come when `words` are released. */
function releasedAt(reply, words, options = {}) {
  const voice = createVoiceStream(options);
  const index = [...reply].findIndex((character) => voice.push(character).some(({ say }) => say.includes(words)));
  return index < 0 ? Number.POSITIVE_INFINITY : index + 1;
}

const FRAGMENTS = [
  ...["Yes", "the tide", "Dr. Lund", "3.5", "門", "。", "，", "😀", "👩‍🔬", "é", "x", "because"],
  ...[" ", " ", " ", ". ", ", ", ": ", "! ", "\n", "\n\n", "\r\n", "    ", "- ", "1. ", "# ", "> ", "---"],
  ...["*", "**", "_", "`", "```", "~~", "[", "]", "](", "(", ")", "![", "|", "|---|", "&amp;", "&lt;", ">", "<", ":::"],
  ...["$", "$$", "\\(", "\\)", "\\[", "\\]", "\\frac{a}", "{", "}", "^", "\\", "\\begin{a}", "\\end{a}"],
  ...["<think>", "</think>", "<break/>", "<speak>", "</speak>", '<voice n="a">', "</voice>", "[sighs]", "<!--", "-->"],
  ...[
    "<table>",
    "</table>",
    "<p>",
    "<br>",
    "w".repeat(70),
    "[^1]",
    "[a]: http://b",
    "[1]",
    "【1†",
    "】",
    "](http",
    '<a b="',
    "```md",
    "<|",
    "<sup>",
    "42. ",
  ],
];
const anyReply = fc.oneof(
  anyMarkup,
  fc.array(fc.constantFrom(...FRAGMENTS), { maxLength: 50, size: "max" }).map((parts) => parts.join("")),
);
const anyOptions = fc.record({
  maxLength: fc.constantFrom(10, 23, 60, 250),
  instead: fc.constantFrom(
    {},
    { code: "Code.", formula: "a sum", table: (rows) => `${rows.length}`, thinking: (own) => own },
  ),
});

it("gives the same pieces however a reply arrives, in order, within the limit, and never empty", () => {
  const anyLengths = fc.array(fc.integer({ min: 1, max: 9 }), { minLength: 1, maxLength: 4 });
  fc.assert(
    fc.property(anyReply, anyOptions, anyLengths, (reply, options, lengths) => {
      const pieces = piecesOf(reply, options, lengths);
      expect(pieces).toEqual(piecesOf(reply, options, [reply.length]));
      for (const [i, { say, start, end }] of pieces.entries()) {
        expect(say).toMatch(/[\p{L}\p{N}]/u);
        expect(say).toBe(say.trim());
        expect(say).not.toMatch(/\p{Cc}/u);
        expect(say.length).toBeLessThanOrEqual(options.maxLength);
        expect([pieces[i - 1]?.end ?? 0, start, end, reply.length]).toSatisfy((own) =>
          own.every((at, k) => at >= (own[k - 1] ?? 0)),
        );
      }
    }),
  );
});

it("says every word of prose once, where its offsets point", () => {
  const reply = toySentences(60)
    .join("")
    .replaceAll(". ", (mark, at) => (at % 3 === 0 ? ", and " : mark));
  for (const maxLength of [30, 80, 250]) {
    const pieces = piecesOf(reply, { maxLength });
    expect(pieces.map(({ say }) => say).join(" ")).toBe(reply.trim().replace(/\s+/g, " "));
    for (const { say, start, end } of pieces) expect(reply.slice(start, end).replace(/\s+/g, " ")).toBe(say);
  }
});

it.each([
  [
    "## Tides ##\nHigh water is at **six**.\n\n---\n\n1. Go _early_.\n2. Take ~~boots~~ `wellies`.",
    ["Tides", "High water is at six.", "Go early.", "Take boots wellies."],
  ],
  ["> [!NOTE]\n> Mind the step.\n\n- [x] Oars\n• Rope", ["Mind the step.", "Oars", "Rope"]],
  [":::tip Go early\nIt fills up.\n:::", ["Go early", "It fills up."]],
  [
    'See [the map](https://a.example/m_(1) "Map") or ![a view](v.png).[^1]\n\n[^1]: Both are old.\n\n[m]: https://a.example',
    ["See the map or a view.", "Both are old."],
  ],
  [`Read [this](https://a.example/${"x".repeat(400)}) first. Then go.`, ["Read this first.", "Then go."]],
  [`[${"long words ".repeat(12)}end](https://a.example) it is.`, [`${"long words ".repeat(12)}end it is.`]],
  ["Run this:\n```sh\nls. Then\n\nmore\n```\nIt lists them.", ["Run this:", "It lists them."]],
  ["1. Type:\n   ```\n   ls\n   ```\n2. Wait.\n\n~~~\nnever closed", ["Type:", "Wait."]],
  [
    "Type this.\n\n    x = 1\n    print x\n\nThen this.\n\n    It is only indented.",
    ["Type this.", "Then this.", "It is only indented."],
  ],
  ["Fares:\n| To | Fare |\n|---|---|\n| Sark | 9 |\nAll are single.", ["Fares:", "All are single."]],
  ["Fares follow.\n\nTo | Fare\n--- | ---\nSark | 9\n\nBye.", ["Fares follow.", "Bye."]],
  [
    "<table><tr><td>9</td></tr></table>\n<p>One<br>two.</p><p>The <table> tag is old.</p><!-- no -->",
    ["One two.", "The table tag is old."],
  ],
  ["<think>\nShe wants tides.\n\n```\n</think>\n\nIt is low.", ["It is low."]],
  [`<think> ${"Let me see. ".repeat(30)}</think>Low. <thinking>Or?</thinking> Yes, low.`, ["Low.", "Yes, low."]],
  ["It is low.\n<think>I never stop", ["It is low."]],
  ["The area is $\\pi r^2$, so \\( r \\) must be \\(3\\).", ["The area is, so r must be 3."]],
  [
    "So:\n\\[ a = b \\]\n$$\nc = d\n$$\n\\begin{align}\ne &= f\n\\end{align}\nDone, with \\frac{1}{2} left.",
    ["So:", "Done, with left."],
  ],
  [`We get \\(${"\\alpha + ".repeat(20)}1\\) in all. Good.`, ["We get in all.", "Good."]],
  ["\\[\na = b\n\nIt never closed.", ["It never closed."]],
  [
    "It costs $5 or $10, and $HOME is $3-$4 away. Rated $$ to $$$ here.",
    ["It costs $5 or $10, and $HOME is $3-$4 away.", "Rated $$ to $$$ here."],
  ],
  ["|x| is at most 1. Use a | b on [0, 1) and \\[sic\\].", ["|x| is at most 1.", "Use a | b on [0, 1) and [sic]."]],
  [
    "A lone ` mark. And *one star. Set max_len to 2*3 or 4 * 5, ~6 at C#.",
    ["A lone mark.", "And one star.", "Set max_len to 2×3 or 4 × 5, ~6 at C#."],
  ],
  [
    "[Ann]: Hello\n\nIf x<y, use List<String> or `<div>` &amp; &lt;break/&gt; now.",
    ["[Ann]: Hello", "If x<y, use List String or div & break now."],
  ],
  ["Well done! 🎉🎉\n\n👩‍🔬\n\n✔️ Sent 😀, thanks. ...", ["Well done!", "Sent, thanks. ..."]],
  ["Art - Monet\nMusic - Bach\nand others", ["Art - Monet", "Music - Bach and others"]],
  [
    "This line was wrapped at a margin, and so it goes on to\nMonday without a pause.",
    ["This line was wrapped at a margin, and so it goes on to Monday without a pause."],
  ],
  ["---\nTitle: Tides\n---\nLow.", ["Title: Tides", "Low."]],
  [
    "The **<script>** tag runs.\n1. <style> - CSS\n\n用<think>标签。Bye (<table>).",
    ["The script tag runs.", "style - CSS", "用 think 标签。", "Bye ( table)."],
  ],
  [`Sure. <think> ${"I must think. ".repeat(20)}</think>Hello.`, ["Sure.", "Hello."]],
  ["```md\n# Title\n```sh\nls\n```\n## Usage\n```\n\nThat is the file.", ["That is the file."]],
  ["Run this: ```sh\nls\n```\n\nOr:\n```py\nprint(1)```\n\nIt prints.", ["Run this:", "Or:", "It prints."]],
  ["~~~ Chapter One ~~~\n\nA poem:\n\n    the fog comes in", ["Chapter One", "A poem:", "the fog comes in"]],
  [
    "Il coûte 5 $ ou 10 $ par mois.\n\nThe tip is $5 (in US$).",
    ["Il coûte 5 $ ou 10 $ par mois.", "The tip is $5 (in US$)."],
  ],
  [
    "Both ($$) are cheap + cheerful, as is Jo's ($$). Mail a_b@c.d now.",
    ["Both ($$) are cheap + cheerful, as is Jo's ($$).", "Mail a_b@c.d now."],
  ],
  ["So:\n\\[\n\\boxed{42}\n\\]", ["So:", "42"]],
  [
    "It is $50\\%$ off, or $\\boxed{\\$1{,}000}$, which is \\textbf{very good}.",
    ["It is 50% off, or $1,000, which is very good."],
  ],
  ["Take $9 \\times 2 = \\$18$ and $n!$ or $[0, 1]$ and $ 2x + 3 = 7 $ too.", ["Take and or and too."]],
  ["- 3. Oktober\n- >= 5 years\n\n42. That is it.", ["3. Oktober", ">= 5 years", "42.", "That is it."]],
  ["If a<b and c>d, or i<n and j=0 or k>3, stop.", ["If a<b and c>d, or i<n and j=0 or k>3, stop."]],
  ["| a |\n|---|\n| 1 |\nNote that P(A|B) matters.", ["Note that P(A|B) matters."]],
  [
    "Say 10<sup>3</sup> or x**2 of 5[1](https://a.example) parks.[2][3] Yes【4:0†source】.<|end|>",
    ["Say 10^3 or x**2 of 5 parks.", "Yes."],
  ],
  [`<a href="https://a.example/${"x".repeat(200)}">Go</a> now.`, ["Go now."]],
  [
    "|x| is one, and so is |y|\n\n[Note]: /r/boats is good [cite: 1].",
    ["|x| is one, and so is |y|", "[Note]: /r/boats is good."],
  ],
  [
    "Call f[0](x) for 2*x\na) now\nb) later\n- <tr>: a row",
    ["Call f[0](x) for 2×x", "a) now", "b) later", "tr: a row"],
  ],
  ['Sure.<tool_call>{"name": "tide"}</tool_call>', ["Sure."]],
  ["See [the map][m] first. [sighs][laughs] Go.", ["See the map first.", "[sighs][laughs] Go."]],
  ["  \n\n***\n\n```\n```\n", []],
])("says %j", (reply, expected) => {
  expect(sentences(reply)).toEqual(expected);
  expect(sentences(reply.replaceAll("\n", "\r\n"))).toEqual(expected);
});

it.each([
  [
    'Wait.<break time="1s"/> Now go. [whispers] Be quiet.',
    ["Wait.", '<break time="1s"/> Now go.', "[whispers] Be quiet."],
  ],
  ["<speak>AT&amp;T is up.</speak>", ["<speak>AT&amp;T is up.</speak>"]],
  ["That was close! [laughs]", ["That was close! [laughs]"]],
  ["One <break/> two. Bye. <break/>", ["One <break/> two.", "Bye. <break/>"]],
  ["[sighs]\n\nFine.\n\n<break/>", ["[sighs] Fine."]],
  [
    '<prosody rate="slow">Go on. Stop here.</prosody> Good.',
    ['<prosody rate="slow">Go on.</prosody>', '<prosody rate="slow">Stop here.</prosody>', "Good."],
  ],
  [
    'Call <say-as interpret-as="characters">A. B. Co</say-as> now.</emphasis>',
    ['Call <say-as interpret-as="characters">A. B. Co</say-as> now.'],
  ],
])("passes the speech tags of %j", (reply, expected) => {
  expect(sentences(reply)).toEqual(expected);
});

describe("words in place of what is left out", () => {
  const reply = "<think>Hm.</think>\nAs $a^2$ grows:\n\n```py\npass\n```\n\n| a |\n|---|\n| 1 |\n\nDone.";

  it("may be fixed, and are said when the part starts", () => {
    const instead = { code: "Code follows.", formula: "the square", table: "A table.", thinking: "One moment." };
    expect(sentences(reply, { instead })).toEqual([
      "One moment.",
      "As the square grows:",
      "Code follows.",
      "A table.",
      "Done.",
    ]);
    expect(releasedAt(reply, "Code follows.", { instead })).toBeLessThanOrEqual(reply.indexOf("pass"));
  });

  it("may come from the part's source", () => {
    const sources = [];
    const note = (source) => void sources.push(source);
    expect(sentences(reply, { instead: { code: note, formula: note, table: note, thinking: note } })).toEqual(
      sentences(reply),
    );
    expect(sources).toEqual(["<think>Hm.</think>", "$a^2$", "```py\npass\n```", "| a |\n|---|\n| 1 |"]);
  });
});

it.each([
  ["When the tide has gone out, we can walk over, and come back by boat.", "When the tide has gone out,"],
  ["Well, if you leave by noon, you will be there in time.", "Well, if you leave by noon,"],
  ["The pier opened on May 5, 1921, and it cost 12,500 pounds to build.", "The pier opened on May 5, 1921,"],
  ["The boat sails from Portland, Maine, but only in the summer months.", "The boat sails from Portland, Maine,"],
  [
    "The harbour master keeps a small red notebook which lists every boat on the moorings.",
    "The harbour master keeps a small red notebook",
  ],
  [
    "Cuando baje la marea del todo, podremos cruzar andando hasta la isla con los niños.",
    "Cuando baje la marea del todo,",
  ],
  ["等到潮水退下去以后，我们就可以走到岛上去。", "等到潮水退下去以后，"],
])("starts %j early", (reply, first) => {
  const pieces = said(reply);
  expect(pieces[0]).toBe(first);
  expect(pieces).toHaveLength(2);
});

it("cuts only the first sentence of each turn at a clause", () => {
  const sentence = "When the tide has gone out, we can walk over. ";
  const voice = createVoiceStream();
  const turn = () => [...voice.push(sentence + sentence), ...voice.flush()];
  expect(turn().map(({ start }) => start)).toEqual([0, 28, 46]);
  expect(turn().map(({ start }) => start)).toEqual([92, 120, 138]);
});

it("keeps names, numbers and phrases whole at the limit", () => {
  const reply =
    "we asked Dr. Maria van der Berg about the 2.5 million tonnes that the port of New York took in 12 days";
  for (let maxLength = 30; maxLength < reply.length; maxLength++)
    for (const say of sentences(reply, { maxLength }))
      expect(say, `${maxLength}`).not.toMatch(/\b(?:Dr\.|Maria|van|der|the|2\.5|of|New|in|12|about)$/);
});

it.each(["a | b", "[0, 1)", "[a", "`", "*a", "_a", "$x", "\\(", "<a", "<!--", "a](b", "<script> tags", "$5"])(
  "does not wait long after %j",
  (mark) => {
    const reply = `Take ${mark} here. ${"The next one follows. ".repeat(30)}`;
    expect(releasedAt(reply, "here.") - reply.indexOf(mark)).toBeLessThanOrEqual(120);
    const lines = `Take ${mark} here.\n${"The next one follows. ".repeat(30)}`;
    // An open bracket leaves the text model in doubt, and it then reads four words on.
    expect(releasedAt(lines, "here.")).toBeLessThanOrEqual(lines.indexOf("follows. The next") + "follows. The".length);
  },
);

it("takes empty deltas, and refuses what is no text", () => {
  const voice = createVoiceStream();
  expect([undefined, null, "", "Hi."].flatMap((delta) => voice.push(delta))).toEqual([]);
  expect(() => voice.push(7)).toThrow(/must be a string/);
  expect(voice.end()).toEqual([{ say: "Hi.", start: 0, end: 3 }]);
  expect(() => voice.push("More.")).toThrow(/has ended/);
});

it.each([
  { maxLength: 3 },
  { maxLength: "80" },
  { instead: "x" },
  { instead: { maths: "x" } },
  { instead: { code: 1 } },
  { firstClause: 0 },
])("refuses %j", (options) => {
  expect(() => createVoiceStream(options)).toThrow(EndmarkError);
});
