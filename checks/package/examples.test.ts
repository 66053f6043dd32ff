import { readdirSync } from "node:fs";
import { expect, it } from "vitest";
import { run } from "../../test/support.js";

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
