import { readFileSync } from "node:fs";
import { expect, it } from "vitest";
import { createProgram } from "../src/cli/program.js";
import { TEXTS } from "./frozen-inputs.js";
import { run } from "./support.js";

const node = (...args) => run(process.execPath, args);

const asModule = (code) => `data:text/javascript,${encodeURIComponent(code)}`;
const STAND_IN = asModule("export const tokenize = { SentenceStream: Object, SentenceTokenizer: Object };");
const HOOK = `export const resolve = (name, context, next) => next(name === "@livekit/agents" ? "${STAND_IN}" : name, context);`;
/** LiveKit is too large to install here, and `check:package` runs the adapter with the real one. */
const WITHOUT_LIVEKIT = [
  "--import",
  asModule(`import { register } from "node:module"; register("${asModule(HOOK)}");`),
];

/** A flag's choices count one by one, so that a new choice goes on a new line. */
const promisesIn = (lines) =>
  new Set(
    lines.flatMap((line) => {
      const [flag, choices] = line.split("> ");
      return choices?.split(" ").map((choice) => `${flag}> ${choice}`) ?? line;
    }),
  );

// Programs depend on every line of this file. Lines may be added, and never changed or taken away.
it("keeps its exports and flags", () => {
  const entries = Object.keys(JSON.parse(readFileSync("package.json", "utf8")).exports).filter(
    (path) => !path.endsWith(".json"),
  );
  const exported = entries
    .map((path) => path.replace(".", "endmark").replace("*", "de"))
    .flatMap((name) => {
      const { stdout } = node(
        ...WITHOUT_LIVEKIT,
        "--input-type=module",
        "-e",
        `console.log(Object.keys(await import("${name}")).join(" "))`,
      );
      return stdout
        .trim()
        .split(" ")
        .map((own) => `${name}: ${own}`);
    });
  const flags = createProgram(() => {}).commands.flatMap((command) =>
    command.options.map(({ flags: own, argChoices = [] }) =>
      `endmark ${command.name()} ${own} ${argChoices.join(" ")}`.trim(),
    ),
  );
  const promised = readFileSync("test/fixtures/interface.txt", "utf8").trim().split("\n");
  expect(promisesIn([...exported, ...flags])).toEqual(promisesIn(promised));
});

it("gives the same results without WebAssembly, Buffer or eval, as on an edge runtime", () => {
  const program = (folder, before) => `${before}
    const [{ segment }, speech] = await Promise.all(["index", "speech"].map((name) => import("./dist/${folder}/" + name + ".js")));
    const words = speech.readTranscript(${JSON.stringify(readFileSync("examples/tour.vosk.jsonl", "utf8"))}).words;
    const spoken = speech.segmentSpeech(words, { model: await speech.loadSpeechModel("en") });
    const written = segment(${JSON.stringify(`${readFileSync("examples/notice.txt", "utf8")}门开着。😀 谁来过？${TEXTS.slice(0, 20).join("\n\f")}`)});
    console.log(JSON.stringify([...written, ...spoken].map(({ text, probability }) => [text, probability])));`;
  const results = (...args) =>
    JSON.parse(node("--disallow-code-generation-from-strings", "--input-type=module", "-e", program(...args)).stdout);
  const usual = results("node", "");
  expect(usual.length).toBeGreaterThan(15);
  expect(results("web", "delete globalThis.WebAssembly; delete globalThis.Buffer;")).toEqual(
    usual.map(([text, p]) => [text, expect.closeTo(p, 2)]),
  );
});
