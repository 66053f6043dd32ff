// Opening files, and what the page remembers and forgets.
import { readFileSync } from "node:fs";
import { gzipSync } from "node:zlib";
import { expect, it } from "vitest";
import { endmark, run, scratch } from "../../test/support.js";

const TOUR = "examples/tour.vosk.jsonl";
const tourWords = readFileSync(TOUR, "utf8")
  .trim()
  .split("\n")
  .flatMap((line) => JSON.parse(line).result ?? []);

export function checkFiles(visitor) {
  const { page, address, network, problems, idle, reload, fill, enter, click, select, open, rows, textOf, download } =
    visitor;
  const file = scratch();
  const tone = (name, seconds) => {
    run("ffmpeg", ["-y", "-f", "lavfi", "-i", `sine=frequency=180:duration=${seconds}`, file(name)]);
    return file(name);
  };

  it.each([
    ["a picture", () => "docs/playground.png", "not valid utf-8 text: this is binary data"],
    ["a recording alone", () => tone("alone.mp3", 1), "this is binary data"],
    ["UTF-16 without its mark", () => file("wide.txt", Buffer.from("It rained.", "utf16le")), "this is binary data"],
    ["broken JSON", () => file("cut.json", readFileSync(TOUR).subarray(0, 500)), "is cut off"],
    ["unknown JSON", () => file("other.json", '{"a": [1]}'), "this JSON is not"],
    ["speaker turns", () => file("turns.rttm", "SPEAKER a 1 0.0 1.0 <NA> <NA> x <NA> <NA>\n"), "has no words"],
    ["MicroDVD", () => file("film.sub", "{24}{48}Fog ahead.\n"), "MicroDVD"],
  ])("refuses %s as the command does, with no flag and no old results", async (_, make, cause) => {
    const path = make();
    await open("examples/notice.txt");
    await open(path);
    expect(endmark(["split", path]).stderr).toContain(cause);
    expect(await textOf("#problem")).toContain(cause);
    expect(await textOf("#problem")).not.toContain("--");
    expect([await rows(), await page.isVisible("#downloads"), await textOf("#verdict")]).toEqual([[], false, ""]);
  });

  it("reads Windows-1252 once it is named, and UTF-16 and gzip unasked", async () => {
    const sentences = ["Le café est fermé.", "Nous irons à côté."];
    await open(file("old.txt", Buffer.from(sentences.join(" "), "latin1")));
    expect(await textOf("#problem")).toMatch(/^old\.txt: .* under Encoding/);
    await select("#encoding", "Western European (Windows-1252)");
    expect(await rows()).toEqual(sentences);
    for (const path of [
      file("wide.txt", Buffer.from(`\ufeff${sentences.join(" ")}`, "utf16le")),
      file("zipped.txt.gz", gzipSync(sentences.join(" "))),
    ]) {
      await open(path);
      expect([await rows(), await page.inputValue("#input")]).toEqual([sentences, sentences.join(" ")]);
    }
  });

  it.each([
    ["bare words", () => TOUR],
    // The recogniser's marks have a threshold of their own, and these doubtful ones lie between the two.
    [
      "doubtful marks",
      () =>
        file(
          "marks.json",
          JSON.stringify(tourWords.map((own, i) => ({ ...own, word: own.word + (i % 3 ? "" : ".") }))),
        ),
    ],
  ])("writes the command's subtitles for %s", async (_, make) => {
    const path = make();
    await open(path);
    for (const to of ["srt", "vtt"])
      expect((await download(`#${to}`)).text).toBe(endmark(["split", path, "--to", to]).stdout);
  });

  it("takes a recording that is dropped with its transcript, or opened after it", async () => {
    const files = [TOUR, tone("tour.mp3", 30)].map((path) => [path.split("/").at(-1), [...readFileSync(path)]]);
    await page.evaluate((given) => {
      const dataTransfer = new DataTransfer();
      for (const [name, bytes] of given)
        dataTransfer.items.add(
          new File([Uint8Array.from(bytes)], name, { type: name.endsWith("mp3") ? "audio/mpeg" : "" }),
        );
      const drop = Object.defineProperty(new Event("drop"), "dataTransfer", { value: dataTransfer });
      document.dispatchEvent(drop);
    }, files);
    await page.waitForSelector("#audio");
    await idle();
    expect(await textOf("#why")).toContain("Pitch, loudness and silence in the audio");
    await click("#remove-audio");
    expect(await textOf("#why")).not.toContain("Pitch");
    await open(tone("short.wav", 2));
    expect(await textOf("#problem")).toContain("short.wav: the audio is shorter than the transcript");
    await click("#remove-audio");
    expect(await rows()).toContain("And thanks for coming.");
  });

  it("keeps what was typed when a recording is opened", async () => {
    await visitor.type(readFileSync(TOUR, "utf8"));
    await open(tone("pasted.mp3", 30));
    await page.waitForSelector("#audio");
    await idle();
    expect(await textOf("#why")).toContain("Pitch, loudness and silence in the audio");
    expect(await page.inputValue("#input")).toBe(readFileSync(TOUR, "utf8"));
    await enter("#input", "It is my only copy.");
    await open(tone("stray.mp3", 1));
    expect(await textOf("#problem")).toContain("stray.mp3: a recording needs a transcript");
    expect(await page.inputValue("#input")).toBe("It is my only copy.\n");
  });

  it("shows HTML as it is copied, with each gap in its place", async () => {
    await open(file("page.html", "<p>Tom &amp; <b>Dr.</b> Lund <a href='x.y'>left</a>.</p><p>Bye</p>"));
    expect(await rows()).toEqual(["Tom & Dr. Lund left.", "Bye"]);
    const before = await page.locator(".gap").evaluateAll((gaps) => gaps.map((gap) => gap.previousSibling.textContent));
    expect(before).toEqual(["Tom &", " Dr.", " Lund left."]);
  });

  it("says when it cannot use the length for chunks", async () => {
    await click("label:has(#view-chunks)");
    expect(await page.isVisible("#length-rule")).toBe(false);
    await enter("#max-length", 10);
    expect(await page.isVisible("#length-rule")).toBe(true);
  });

  it("forgets a file's settings with the file, and opens the same one twice", async () => {
    await open(TOUR);
    const first = await rows();
    await select("#language", "German");
    await fill("#threshold", "0.9");
    expect(await textOf("#status")).toContain("German speech model");
    expect(await page.inputValue("#file")).toBe("");
    await open(TOUR);
    expect([await rows(), await page.inputValue("#language")]).toEqual([first, ""]);
    await open(file("film.srt", "1\n00:00:01,000 --> 00:00:02,000\nHallo.\n"));
    await select("#language", "German");
    await enter("#input", "It is prose. It has no cues.");
    expect([await textOf("#status"), await page.inputValue("#language")]).toEqual(["2 sentences · plain text", ""]);
  });

  it.each([
    ["speech", /speech-en\.js/, () => click("#sample-speech"), "English speech model"],
    ["text", /models\/text\.js/, reload, "plain text"],
  ])("tries again to download the %s model", async (_, refused, act, status) => {
    network.refuses = refused;
    await act();
    expect(await textOf("#problem")).toContain("could not be downloaded");
    network.refuses = undefined;
    await click("#retry");
    expect([await textOf("#status"), await page.isVisible("#problem")]).toEqual([
      expect.stringContaining(status),
      false,
    ]);
    // The browser logs the refusal.
    problems.length = 0;
  });

  it("works on hours of speech in a worker, with a sign of progress, and shows times as a player does", async () => {
    const hours = Array.from({ length: 300 }, (_, k) =>
      tourWords.map(({ word, start, end }) => ({ word, start: start + 25 * k, end: end + 25 * k })),
    );
    await page.setInputFiles("#file", file("hours.json", JSON.stringify(hours.flat())));
    // A page that did this work itself could not draw the sign, or answer while it is there.
    await page.locator("#progress", { hasText: "Weighing" }).waitFor();
    await idle();
    expect(await page.isVisible("#partial")).toBe(true);
    await enter("#page-number", 99);
    expect(await page.locator(".note").last().getAttribute("data-label")).toMatch(/^2:04:\d\d$/);
    const count = async () => Number.parseInt((await textOf("#status")).replace(",", ""), 10);
    const before = await count();
    await page.evaluate(() => {
      window.steps = [];
      const step = document.querySelector("#step");
      new MutationObserver(() => window.steps.push(step.textContent)).observe(step, { childList: true });
    });
    await fill("#threshold", "0.9");
    expect(await count()).toBeLessThan(before);
    expect(await page.evaluate(() => window.steps)).toEqual(["Finding sentences…"]);
  });

  it("serves only its own files", async () => {
    expect(address).toMatch(/^http:\/\/127\.0\.0\.1:/);
    expect((await fetch(`${address}package.json`)).status).toBe(404);
  });
}
