import { resolve } from "node:path";
import { buildSync } from "esbuild";

// Each way to run a program that uses endmark. A row builds `program.js` in the project's folder, and returns the
// command that runs the result. What it writes to `away` lies where no node_modules can be reached.

const tool = (name) => resolve("checks/package/runtimes/node_modules/.bin", name);

export const PROGRAM = `
import { split } from "endmark";
import { loadSpeechModel, segmentSpeech } from "endmark/speech/de";
export async function answer() {
  const [spoken] = segmentSpeech([{ word: "vielen" }, { word: "dank" }], { model: await loadSpeechModel() });
  return split("Ask Dr. Lund. She knows.")[1] + " " + spoken.text;
}`;
export const ANSWER = "She knows. Vielen Dank.";
export const MAIN = 'import { answer } from "./program.js"; answer().then((text) => console.log(text));';

const WORKER =
  'import { answer } from "./program.js"; export default { test: async () => console.log(await answer()) };';
const WORKERD_CONFIG = `using Workerd = import "/workerd/workerd.capnp";
const config :Workerd.Config = (services = [
  (name = "main", worker = (modules = [(name = "worker.js", esModule = embed "worker.js")], compatibilityDate = "2025-01-01"))
]);`;
const JEST_TEST = `import { answer } from "./program.js"; test("answers", async () => { process.stdout.write(await answer()); });`;

const esbuild =
  (name, options) =>
  ({ project, away }) => {
    buildSync({ entryPoints: [project("main.js")], bundle: true, platform: "node", outfile: away(name), ...options });
    return [process.execPath, away(name)];
  };

const vite =
  (name, config) =>
  ({ project, away, succeed }) => {
    const build = { ...config.build, outDir: away(name), emptyOutDir: true };
    project("vite.config.js", `export default ${JSON.stringify({ ...config, build })};`);
    succeed(tool("vite"), ["build"]);
    return [process.execPath, away(`${name}/main.js`)];
  };

export const RUNTIMES = {
  "esbuild for Node, with a condition": esbuild("esm.mjs", { format: "esm", conditions: ["production"] }),
  "esbuild for Node, as CommonJS": esbuild("common.cjs", { format: "cjs", conditions: ["production"] }),
  "Vite for a server": vite("vite-server", { ssr: { noExternal: true }, build: { ssr: "main.js" } }),
  "Vite for a browser": vite("vite-web", { build: { lib: { entry: "main.js", formats: ["es"], fileName: "main" } } }),
  Bun: ({ project }) => [tool("bun"), project("main.js")],
  "bun build": ({ away, succeed }) => {
    succeed(tool("bun"), ["build", "main.js", "--target=bun", "--outfile", away("bun.js")]);
    return [tool("bun"), away("bun.js")];
  },
  "bun build for Node": ({ away, succeed }) => {
    succeed(tool("bun"), ["build", "main.js", "--target=node", "--outfile", away("bun-node.js")]);
    return [process.execPath, away("bun-node.js")];
  },
  "bun build --compile": ({ away, succeed }) => {
    succeed(tool("bun"), ["build", "main.js", "--compile", "--outfile", away("compiled")]);
    return [away("compiled")];
  },
  Deno: ({ project }) => [tool("deno"), "run", "--no-prompt", project("main.js")],
  workerd: ({ project, away }) => {
    const conditions = ["workerd", "worker", "browser"];
    const entryPoints = [project("worker.js", WORKER)];
    buildSync({ entryPoints, bundle: true, format: "esm", conditions, outfile: away("worker.js") });
    return [tool("workerd"), "test", away("config.capnp", WORKERD_CONFIG)];
  },
  Jest: ({ project }) => {
    project("program.test.js", JEST_TEST);
    const config = JSON.stringify({ rootDir: project(""), transform: {}, testTimeout: 60_000 });
    return [process.execPath, "--experimental-vm-modules", tool("jest"), "--config", config];
  },
};
