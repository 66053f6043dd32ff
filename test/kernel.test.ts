import { existsSync, readFileSync } from "node:fs";
import fc from "fast-check";
import { afterEach, describe, expect, it, vi } from "vitest";
import { compileScanner } from "../scripts/generate/compile.mjs";
import network from "../src/generated/network.js";
import scanner from "../src/generated/scanner.js";
import { loadTextModel, segment } from "../src/index.js";
import { EmbeddedModule } from "../src/runtime/webassembly.js";
import { anyText } from "./support.js";

describe("the scanner's build", () => {
  const compileWith = (file, original, changed) =>
    compileScanner({
      readFile(path) {
        const source = existsSync(path) ? readFileSync(path, "utf8") : null;
        return path.endsWith(file) ? source.replace(original, changed) : source;
      },
    });
  const manyFields = Array.from({ length: 32 }, (_, k) => `extra${k}: i32;`).join("");

  it.each([
    ["history.ts", "class History {", `$& ${manyFields}`, /History outgrows/],
    ["gap.ts", "extends WordSpans {", `$& ${manyFields}`, /Gap outgrows/],
    ["structs.ts", "class LinearStage {", "$& extra: f64;", /LinearStage.unit is not at byte 0/],
    ["index.ts", /$/, `export const table = memory.data<u8>([${Array(5000).fill(1)}]);`, /constants outgrow/],
  ])("stops when %s does not fit its memory", async (file, original, changed, message) => {
    await expect(compileWith(file, original, changed)).rejects.toThrow(message);
  });
});

it("finds the same sentences and probabilities with SIMD as in plain JavaScript", () => {
  const bytes = readFileSync("models/text.endmark");
  const vectors = loadTextModel(bytes);
  const refusal = vi.spyOn(EmbeddedModule.prototype, "start").mockReturnValue(undefined);
  const plain = loadTextModel(bytes);
  refusal.mockRestore();
  fc.assert(
    fc.property(anyText, fc.nat(40), (given, wordLength) => {
      const text = `${"w".repeat(wordLength)}${given} ${"é".repeat(wordLength)}. ${given}`;
      expect(segment(text, { model: vectors })).toEqual(segment(text, { model: plain }));
    }),
  );
});

describe("starting WebAssembly", () => {
  const start = (base64 = network) => new EmbeddedModule(base64).start(1);
  const failing = (name, error) =>
    vi.stubGlobal(
      "WebAssembly",
      Object.create(WebAssembly, {
        [name]: {
          value: class {
            constructor() {
              throw error;
            }
          },
        },
      }),
    );
  afterEach(() => vi.unstubAllGlobals());

  it("works here", () => {
    expect(start().exports).toHaveProperty("multiply");
  });

  it.each([
    ["Module", new WebAssembly.CompileError("disallowed by the embedder")],
    ["Module", new EvalError("blocked by the content security policy")],
    ["Memory", new RangeError("could not allocate memory")],
  ])("gives way to JavaScript when the runtime refuses a %s", (name, error) => {
    failing(name, error);
    expect(start()).toBeUndefined();
  });

  it.each(Object.entries({ network, scanner }))("throws when the %s itself is damaged", (_, module) => {
    expect(() => start(module.slice(0, 400))).toThrow(WebAssembly.CompileError);
  });

  it("throws when the module cannot be linked", () => {
    failing("Instance", new WebAssembly.LinkError("an import is missing"));
    expect(start).toThrow(/an import is missing/);
  });
});
