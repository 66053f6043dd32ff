import { spawn } from "node:child_process";
import { once } from "node:events";
import { readdirSync, readFileSync, rmSync } from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";
import { chromium, firefox } from "playwright-core";
import { afterAll, afterEach, beforeEach, expect, vi } from "vitest";
import { CLI, run, scratch } from "../../test/support.js";

const pathOf = (variable, program) => process.env[variable] ?? run("which", [program]).stdout.trim();

const LAUNCHERS = {
  Chromium: (downloadsPath) =>
    chromium.launch({ downloadsPath, executablePath: pathOf("CHROMIUM", "chromium"), args: ["--disable-quic"] }),
  // From 1.65 on, Playwright sends a command that Debian's Firefox lacks, so package.json holds it below that.
  Firefox: (downloadsPath) =>
    firefox.launch({ downloadsPath, channel: "moz-firefox", executablePath: pathOf("FIREFOX", "firefox-esr") }),
};

/** Playwright hears of no download in Firefox, so the folder is watched. The file is empty until it is whole. */
async function savedBy(act, folder) {
  for (const name of readdirSync(folder)) rmSync(join(folder, name));
  await act();
  return vi.waitFor(() => {
    const [name, ...partial] = readdirSync(folder);
    const text = readFileSync(join(folder, name), "utf8");
    expect([name.endsWith(".part"), partial.length, text === ""]).toEqual([false, 0, false]);
    return { name, text };
  }, 30_000);
}

const DESKTOP = { width: 1240, height: 760 };

/** Serves the playground behind a proxy that can refuse files, and opens it afresh for each test of the caller's file. */
export async function visit(browserName) {
  const server = spawn(process.execPath, [CLI, "playground"]);
  const address = String(await once(server.stdout, "data")).trim();
  const network = { refuses: undefined };
  const proxy = createServer(async (request, response) => {
    if (network.refuses?.test(request.url)) return response.writeHead(503).end();
    const answer = await fetch(address + request.url.slice(1));
    response.writeHead(answer.status, Object.fromEntries(answer.headers)).end(Buffer.from(await answer.arrayBuffer()));
  });
  await once(proxy.listen(0, "127.0.0.1"), "listening");

  const downloads = scratch()("");
  const browser = await LAUNCHERS[browserName](downloads);
  const page = await browser.newPage({ viewport: DESKTOP });
  const problems = [];
  page.on("pageerror", (error) => problems.push(error.message));
  page.on("console", (message) => message.type() === "error" && problems.push(message.text()));

  const idle = () => page.waitForSelector('#result[aria-busy="false"]');
  /** Does something to the page, and waits for its results. */
  const settled =
    (act) =>
    async (...inputs) => {
      await act(...inputs);
      await idle();
    };
  const reload = settled(() => page.goto(`http://127.0.0.1:${proxy.address().port}/`));

  beforeEach(async () => {
    network.refuses = undefined;
    await page.setViewportSize(DESKTOP);
    await reload();
  });
  afterEach(() => expect(problems.splice(0)).toEqual([]));
  afterAll(async () => {
    await browser.close();
    proxy.close();
    server.kill();
  });

  return {
    ...{ page, address, network, problems, idle, reload },
    type: settled((text) => page.fill("#input", text)),
    fill: settled((selector, value) => page.fill(selector, value)),
    // Real keys, since what `fill` does in Firefox is not what typing does.
    enter: settled(async (selector, text) => {
      await page.focus(selector);
      await page.keyboard.press("Control+A");
      await page.keyboard.type(`${text}\n`);
    }),
    click: settled((selector) => page.click(selector)),
    select: settled((selector, label) => page.selectOption(selector, { label })),
    open: settled((...paths) => page.setInputFiles("#file", paths)),
    rows: () => page.locator("#rows .text").allTextContents(),
    textOf: (selector) => page.innerText(selector),
    async download(selector) {
      if (browserName === "Firefox") return savedBy(() => page.click(selector), downloads);
      const [file] = await Promise.all([page.waitForEvent("download"), page.click(selector)]);
      return { name: file.suggestedFilename(), text: readFileSync(await file.path(), "utf8") };
    },
  };
}
