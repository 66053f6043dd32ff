import { cpSync, mkdirSync, readdirSync, readFileSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { afterAll, expect, it } from "vitest";
import { run } from "../../test/support.js";

// A user's project: the built package beside the real frameworks. It lies within their folder, to find them.
const PROJECT = resolve("checks/package/peers/project");
const INSTALLED = join(PROJECT, "node_modules/endmark");
const remove = () => rmSync(PROJECT, { recursive: true, force: true });

remove();
afterAll(remove);
mkdirSync(INSTALLED, { recursive: true });
for (const name of ["package.json", "dist/node", "dist/types", "dist/endmark-models"])
  cpSync(name, join(INSTALLED, name), { recursive: true });
symlinkSync(resolve("models"), join(INSTALLED, "models"));
writeFileSync(join(PROJECT, "package.json"), '{"type": "module"}');

function output(program) {
  const { status, stdout, stderr } = run(process.execPath, ["--input-type=module", "-e", program], { cwd: PROJECT });
  expect(status, stderr).toBe(0);
  return stdout;
}

it("runs the example for LiveKit", () => {
  expect(output(readFileSync("examples/livekit.mjs", "utf8"))).toBe(
    "Your parcel left St. Ives at noon.\nIt should be with you by Friday.\n",
  );
});

it("feeds a synthesiser through LiveKit's StreamAdapter", () => {
  const program = `
    import { initializeLogger, tts } from "@livekit/agents";
    import { EndmarkTokenizer } from "endmark/livekit";
    initializeLogger({ pretty: false, level: "silent" });
    class Printer extends tts.TTS {
      label = "printer";
      async *synthesize(text) { console.log(text); }
    }
    const tokenizer = new EndmarkTokenizer({ instead: { code: "See the code." } });
    const stream = new tts.StreamAdapter(new Printer(24000, 1, { streaming: false }), tokenizer).stream();
    for (const delta of ["When you are ready", ", we can *start*:\\n~~~\\ngo", "\\n~~~\\nGood luck! 🍀"]) stream.pushText(delta);
    stream.endInput();
    for await (const _ of stream);
    console.log(tokenizer.tokenize("When you are ready, we can start. Go.").length);`;
  expect(output(program)).toBe("When you are ready,\nwe can start:\nSee the code.\nGood luck!\n2\n");
});

it("makes the nodes of whichever copy of LlamaIndex made the document", () => {
  const program = `
    import * as core from "@llamaindex/core/schema";
    import * as whole from "llamaindex";
    import { EndmarkNodeParser } from "endmark/llamaindex";
    const transformations = [new EndmarkNodeParser({ format: "markdown" })];
    for (const { Document, TextNode } of [core, whole]) {
      const documents = [new Document({ text: "# Boats\\nThey float." })];
      const [node] = await new whole.IngestionPipeline({ transformations, disableCache: true }).run({ documents });
      console.log(node instanceof TextNode, node instanceof Document, ...node.metadata.headings);
    }
    console.log(core.TextNode === whole.TextNode);`;
  expect(output(program)).toBe("true false Boats\ntrue false Boats\nfalse\n");
});

/** What the manual's examples take as given: the reader's own data and functions, and results of an earlier example. */
const GIVEN = `
declare const text: string, page: string, fileText: string;
declare const reply: AsyncIterable<string>;
declare function speak(text: string): void;
declare function show(sentence: { text: string }): void;
declare function embed(text: string): void;
declare const tokenizer: { encode(text: string): number[] };
declare const recogniser: { on(event: "word" | "silence", listener: (word: import("endmark/speech").Word) => void): void };
declare const synthesiser: import("@livekit/agents").tts.TTS;
declare const words: import("endmark/speech").Word[];
declare const model: import("endmark/speech").SpeechModel;
`;

it("compiles every example in the manual under tsc --strict", () => {
  const pages = [
    "README.md",
    "models/README.md",
    "recipes/README.md",
    ...readdirSync("docs").map((name) => `docs/${name}`),
  ];
  const examples = pages
    .filter((page) => page.endsWith(".md"))
    .flatMap((page) =>
      Array.from(
        readFileSync(page, "utf8").matchAll(/^ *```(?:js|ts|javascript|typescript)\n(.*?)^ *```$/gms),
        ([, code], i) => [`${page.replace(/\W/g, "-")}-${i + 1}.ts`, `${code}export {};\n`],
      ),
    );
  expect(examples.length).toBeGreaterThan(12);
  const files = [...examples, ["given.d.ts", GIVEN]];
  for (const [name, code] of files) writeFileSync(join(PROJECT, name), code);
  const options =
    "--ignoreConfig --strict --noEmit --skipLibCheck --module nodenext --target es2022 --types node".split(" ");
  const { status, stdout } = run(resolve("node_modules/.bin/tsc"), [...options, ...files.map(([name]) => name)], {
    cwd: PROJECT,
  });
  expect(stdout).toBe("");
  expect(status).toBe(0);
});
