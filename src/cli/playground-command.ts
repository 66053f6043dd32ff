import { once } from "node:events";
import { readdir, readFile } from "node:fs/promises";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { extname } from "node:path";
import { badInput } from "../errors.js";
import { print } from "./terminal.js";

const TYPES: Readonly<Record<string, string>> = { ".html": "text/html", ".js": "text/javascript", ".css": "text/css" };
/** The page can load its own files and send nothing anywhere. */
const POLICY =
  "default-src 'none'; script-src 'self' 'wasm-unsafe-eval'; style-src 'self'; img-src data:; media-src blob:";

/** The files of one of the build's folders, by the paths at which they are served. */
async function filesIn(name: string, prefix: string): Promise<[string, URL][]> {
  const folder = new URL(`../${name}/`, import.meta.url);
  const files = (await readdir(folder)).filter((file) => extname(file) in TYPES);
  return files.map((file) => [prefix + file, new URL(file, folder)]);
}

/** Serves the built package's own files, on loopback, until interrupted. */
export async function runPlayground({ port }: { port: number }): Promise<number> {
  const files = new Map([...(await filesIn("web", "")), ...(await filesIn("endmark-models", "endmark-models/"))]);
  const server = createServer(async (request, response) => {
    const name = request.url?.split("?")[0].slice(1) || "playground.html";
    const file = files.get(name);
    const body = file && (await readFile(file).catch(() => undefined));
    if (body)
      response
        .writeHead(200, { "content-type": `${TYPES[extname(name)]}; charset=utf-8`, "content-security-policy": POLICY })
        .end(body);
    else response.writeHead(404).end("not found");
  });
  await once(server.listen(port, "127.0.0.1"), "listening").catch((error) => {
    throw badInput(`cannot listen on port ${port} (${error.code}); choose another with --port`);
  });
  await print([`http://127.0.0.1:${(server.address() as AddressInfo).port}/\n`]);
  return 0;
}
