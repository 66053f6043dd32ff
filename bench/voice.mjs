// What a voice gets of real replies, beside LiveKit's own tokenizer with and without LiveKit's text filters.
import { execFileSync } from "node:child_process";
import { setImmediate } from "node:timers/promises";
import { audit, deltasOf, piecesOf, REPLIES } from "../checks/corpora/voice-audit.ts";
import { createVoiceStream } from "../dist/node/index.js";

const PEERS = "checks/package/peers";
execFileSync("npm", ["ci", "--ignore-scripts", "--no-audit", "--no-fund", "--prefix", PEERS]);
const { tokenize, voice } = await import(`../${PEERS}/node_modules/@livekit/agents/dist/index.js`);

/** Gives LiveKit one delta at a time, and lets it finish with each before the next. */
async function throughLiveKit(text, filter) {
  const stream = new tokenize.basic.SentenceTokenizer().stream();
  const pieces = [];
  let [came, input] = [0, undefined];
  const deltas = new ReadableStream({ start: (controller) => (input = controller) });
  const feeding = (async () => {
    for await (const delta of filter(deltas)) stream.pushText(delta);
    stream.endInput();
  })();
  const listening = (async () => {
    for await (const { token } of stream) pieces.push({ say: token, came });
  })();
  for (const delta of deltasOf(text)) {
    came += delta.length;
    input.enqueue(delta);
    await setImmediate();
  }
  input.close();
  await Promise.all([feeding, listening]);
  return pieces;
}

const TOOLS = {
  endmark: ({ lang, text }) => piecesOf(createVoiceStream({ language: lang }), text),
  LiveKit: ({ text }) => throughLiveKit(text, (deltas) => deltas),
  "LiveKit, filtered": ({ text }) =>
    throughLiveKit(text, (deltas) =>
      voice.textTransforms.applyTextTransforms(deltas, ["filter_markdown", "filter_emoji"]),
    ),
};

const results = {};
for (const [name, tool] of Object.entries(TOOLS)) {
  const spoken = [];
  for (const reply of REPLIES) spoken.push(await tool(reply));
  results[name] = audit(spoken);
}
console.table(results);
