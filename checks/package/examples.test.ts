import { readdirSync, readFileSync, symlinkSync } from "node:fs";
import { join, resolve } from "node:path";
import { expect, it } from "vitest";
import { CLI, run, scratch } from "../../test/support.js";

const EXPECTED = {
  "ai-sdk.mjs": /^"Dr\. Lund is in\. "\n"She can see you at 3 p\.m\. today\."\n$/,
  "chunks.mjs": /^0 Harbour Walk Reopens/,
  "frameworks.mjs": /LangChain: Harbour.*LlamaIndex: 0 Harbour/s,
  "live-speech.mjs": /^0\.6 Good morning/,
  "subtitles.mjs": /^1\n00:00:00,600 --> /,
  "text.mjs": /^heading Tides\nparagraph High water is at 6\.40 a\.m\.\n/,
  "train.mjs": /^2 clauses before, 4 after\n$/,
  "voice.mjs": /^If you open config\.json in an editor,\nyou can set port there:\nThe code is on your screen\.\n$/,
};

// peers.test.ts runs the example that needs LiveKit.
it.each(readdirSync("examples").filter((name) => name.endsWith(".mjs") && name !== "livekit.mjs"))(
  "runs %s",
  (name) => {
    const { status, stdout, stderr } = run(process.execPath, [`examples/${name}`]);
    expect(status, stderr).toBe(0);
    expect(stdout).toMatch(EXPECTED[name]);
  },
);

/** The commands and the text of one section of a page. */
function section(page, heading) {
  const [, text] = readFileSync(page, "utf8").split(`\n## ${heading}\n`);
  const [own] = text.split("\n## ");
  const [, commands] = /```sh\n(.*?)```/s.exec(own);
  return { text: own, commands };
}

it.each([
  ["A speech model for a new language", /neither model is clearly better.*00:00:00,000 --> /s],
  ["The speech paper's system", /report\.md\n$/],
])("runs the worked example “%s”, and gets its figures", (heading, expected) => {
  const { text, commands } = section("docs/training.md", heading);
  const folder = scratch()("");
  symlinkSync(resolve("examples"), join(folder, "examples"));
  const script = commands.replaceAll("npx endmark", '"$NODE" "$CLI"');
  const env = { ...process.env, NODE: process.execPath, CLI };
  const { status, stdout, stderr } = run("bash", ["-ec", script], { cwd: folder, env });
  expect(status, stderr).toBe(0);
  expect(stdout).toMatch(expected);
  expect(stderr, "a warning about one of two models names it").not.toMatch(/^endmark: no speech model/m);
  const scores = [...stdout.matchAll(/^ {2}F1 ([\d.]+)/gm)].map(([, f1]) => f1);
  expect(scores.length).toBeGreaterThan(0);
  for (const f1 of scores) expect(text).toContain(f1);
});
