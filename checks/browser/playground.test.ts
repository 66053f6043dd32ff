import { spawn } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { chromium } from "playwright-core";
import { afterAll, afterEach, beforeEach, expect, it } from "vitest";
import { CLI, endmark, run } from "../../test/support.js";

const TOUR = "examples/tour.vosk.jsonl";
const server = spawn(process.execPath, [CLI, "playground"]);
const address = String(await once(server.stdout, "data")).trim();
const browser = await chromium.launch({
  executablePath: process.env.CHROMIUM ?? run("which", ["chromium"]).stdout.trim(),
  args: ["--disable-quic"],
});
const page = await browser.newPage({ viewport: { width: 1240, height: 800 } });
const problems = [];
page.on("pageerror", (error) => problems.push(error.message));
page.on("console", (message) => message.type() === "error" && problems.push(message.text()));

beforeEach(() => page.goto(address));
afterEach(() => expect(problems.splice(0)).toEqual([]));
afterAll(async () => {
  await browser.close();
  server.kill();
});

const sentences = page.locator("#sentences li");

it("shows sentences as one types, and why", async () => {
  if (process.env.SCREENSHOT) await page.screenshot({ path: process.env.SCREENSHOT, fullPage: true });
  await page.fill("#input", "Ask Dr. Lund. She knows.");
  expect(await sentences.allTextContents()).toEqual([expect.stringMatching(/^Ask Dr\.\d+% Lund\.\d+%$/), "She knows."]);
  await page.locator(".gap").first().click();
  expect(await page.textContent("#why")).toContain("prev.listed");
  await page.fill("#threshold", "0.01");
  await page.fill("#input", "We met at 5 p.m. Ruth was late");
  expect(await sentences.count()).toBe(2);
  await page.fill("#threshold", "0.99");
  expect(await sentences.count()).toBe(1);
});

it("keeps pasted markup as text", async () => {
  const markup = '<img src="data:," onerror="document.title=1"><b>Bold.</b>';
  for (const format of ["text", "markdown", "spoken"]) {
    await page.selectOption("#format", format);
    await page.fill("#input", markup);
    await expect.poll(() => page.textContent("#sentences"), { timeout: 20_000 }).toMatch(/<b>bold/i);
    expect(await page.locator("main img, main b").count()).toBe(0);
  }
});

it("takes a dropped transcript, shows its timeline, and gives the command's subtitles", async () => {
  await page.evaluate(
    (text) => {
      const dataTransfer = new DataTransfer();
      dataTransfer.items.add(new File([text], "tour.jsonl"));
      document.dispatchEvent(new DragEvent("drop", { dataTransfer }));
    },
    readFileSync(TOUR, "utf8"),
  );
  expect(await page.locator(".moment").nth(6).getAttribute("title")).toMatch(
    /after “coming\.”.*network: \d+%, entropy weight 0\.\d\d; maxent/,
  );
  if (process.env.SPEECH_SCREENSHOT) await page.screenshot({ path: process.env.SPEECH_SCREENSHOT, fullPage: true });
  const [download] = await Promise.all([page.waitForEvent("download"), page.click("#srt")]);
  expect(readFileSync(await download.path(), "utf8")).toBe(endmark(["split", TOUR, "--to", "srt"]).stdout);
});

it("serves only its own files", async () => {
  expect(address).toMatch(/^http:\/\/127\.0\.0\.1:/);
  expect((await fetch(`${address}package.json`)).status).toBe(404);
});
