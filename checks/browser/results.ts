// Sentences, their reasons, chunks and the voice.
import { readFileSync } from "node:fs";
import { expect, it } from "vitest";
import { createVoiceStream } from "../../src/index.js";
import { endmark, scratch } from "../../test/support.js";

const TOUR = "examples/tour.vosk.jsonl";

export function checkResults({ page, idle, type, fill, enter, click, select, open, rows, textOf, download }) {
  const file = scratch();
  const why = async (word) => {
    await page
      .getByRole("button", { name: `After “${word}”` })
      .first()
      .click();
    return textOf("#reasons");
  };
  const pasted = async () => {
    await click("#clear");
    await page.keyboard.press("Control+V");
    return page.inputValue("#input");
  };

  it("copies sentences without their probabilities, by the button or by selecting them", async () => {
    const text = "Dr. Lund paid 20. Sales rose by 5.";
    await type(text);
    await click("#copy");
    await expect.poll(() => textOf("#copy")).toBe("Copied");
    expect(await pasted()).toBe("Dr. Lund paid 20.\nSales rose by 5.\n");
    await type(text);
    await page.click("#status");
    await page.evaluate(() => getSelection().selectAllChildren(document.querySelector("#rows")));
    await page.keyboard.press("Control+C");
    expect((await pasted()).trim()).toBe("Dr. Lund paid 20.\nSales rose by 5.");
  });

  it("reaches and downloads every sentence of a long text", async () => {
    const sentences = Array.from({ length: 950 }, (_, k) => `We counted ${k + 1} boats with Dr. Lund today.`);
    const path = file("boats.txt", sentences.join(" "));
    await open(path);
    expect(await textOf("#status")).toBe("950 sentences · plain text");
    await click("#next");
    expect((await rows())[0]).toBe(sentences[100]);
    await enter("#page-number", 99);
    expect(await rows()).toEqual(sentences.slice(900));
    expect(await page.locator("#rows li").last().getAttribute("data-label")).toBe("950");
    expect(await why("Dr.")).toContain("“Dr” is a known abbreviation");
    expect(await download("#lines")).toEqual({ name: "boats.sentences.txt", text: endmark(["split", path]).stdout });
    expect((await download("#jsonl")).text).toBe(endmark(["split", path, "--to", "jsonl"]).stdout);
  });

  it("gives a verdict and reasons in plain words, which follow the threshold", async () => {
    await type("We met at 5 p.m. Ruth was late. Ask Dr. Lund.");
    const shown = await why("Dr.");
    expect(shown).toMatch(/Not cut: [\d.]+% is under the threshold of 50%\s+“Dr” is a known abbreviation\s+-\d/);
    const weights = (await page.locator(".weight").allTextContents()).map(Number);
    expect(weights.reduce((sum, weight) => sum + weight)).toBeCloseTo(Number(/add up to (\S+),/.exec(shown)[1]), 1);
    await why("p.m.");
    await fill("#threshold", "0.99");
    expect(await textOf("#verdict")).toMatch(/p\.m\.”\s+Not cut: .* threshold of 99%/);
    await click("#reset-threshold");
    expect(await textOf("#verdict")).toContain("threshold of 50%");
  });

  it("says when a link, a blank line, a recogniser's mark or a speaker decided", async () => {
    await open(file("links.md", "See [the notes. They help](a.md) today\n\nThanks."));
    expect(await why("notes.")).toContain("Not cut: a link is kept whole");
    expect(await why("today")).toContain("Cut: a blank line follows");
    const words = "We went up to the. Top of the hill Really?".split(" ");
    await open(
      file("talk.json", JSON.stringify(words.map((word, i) => ({ word, start: i / 3, speaker: i > 8 ? "B" : "A" })))),
    );
    expect(await why("the.")).toContain("The recogniser wrote a mark here, in “the.”");
    expect(await why("hill")).toContain("Cut: the speaker changes");
  });

  it("shows a timeline of votes, on which any word can be chosen", async () => {
    await click("#sample-speech");
    expect(await why("coming.")).toMatch(/A pause of 0\.55 s follows.*network \d+%\s*MaxEnt \d+%/s);
    await page.locator(".moment", { hasText: "thanks" }).click();
    expect(await textOf("#verdict")).toMatch(/thanks”\s+Not cut/);
  });

  it("keeps pasted markup as text", async () => {
    for (const format of ["plain text", "Markdown", "unpunctuated speech"]) {
      await select("#format", format);
      await type('<img src="data:," onerror="document.title=1"><b>Bold.</b> Then <i>more.</i>');
      expect((await rows()).join()).toMatch(/<b>bold/i);
      expect(await page.locator("main img, main b, main i").count()).toBe(0);
    }
  });

  it.each(["examples/reply.md", TOUR])("shows the command's chunks of %s", async (path) => {
    await open(path);
    await click("#view-chunks");
    await enter("#max-length", 120);
    const expected = endmark(["chunk", path, "--max-length", "120", "--self-contained"]).stdout;
    expect(await rows()).toEqual(
      expected
        .trim()
        .split("\n")
        .map((line) => JSON.parse(line).content),
    );
    expect((await download("#jsonl")).text).toBe(expected);
  });

  it("replays a reply, and shows each piece once it is ready", async () => {
    const stream = createVoiceStream();
    const pieces = [...stream.push(readFileSync("examples/reply.md", "utf8")), ...stream.end()].map(({ say }) => say);
    const shown = page.locator("#rows li:visible");
    await click("#sample-reply");
    expect(await rows()).toEqual(pieces);
    await page.click("#replay");
    await shown.first().waitFor();
    expect(await shown.count()).toBeLessThan(pieces.length);
    expect(await textOf("#reply")).toContain(pieces[0]);
    await page.click("#replay");
    await idle();
    expect(await shown.count()).toBe(pieces.length);
  });
}
