import { once } from "node:events";
import { readdir, readFile } from "node:fs/promises";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { extname } from "node:path";
import { badInput } from "../errors.js";
import { print } from "./terminal.js";

const TYPES: Readonly<Record<string, string>> = { ".html": "text/html", ".js": "text/javascript", ".css": "text/css" };
/** The page can load its own files and send nothing anywhere. */
const POLICY = "default-src 'none'; script-src 'self' 'wasm-unsafe-eval'; style-src 'self'; img-src data:";

/** Serves the built package's own files, on loopback, until interrupted. */
export async function runPlayground({ port }: { port: number }): Promise<number> {
  const folder = new URL("../web/", import.meta.url);
  const names = new Set((await readdir(folder)).filter((name) => extname(name) in TYPES));
  const server = createServer(async (request, response) => {
    const name = request.url?.split("?")[0].slice(1) || "playground.html";
    const body = names.has(name) ? await readFile(new URL(name, folder)).catch(() => undefined) : undefined;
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
