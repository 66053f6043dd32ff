import wasm from "../generated/scanner.js";
import translated from "../generated/scanner-js.js";
import { fromBase64 } from "../runtime/base64.js";

const PAGE = 65_536;
let compiled: WebAssembly.Module | undefined;

/** Starts a scanner with `bytes` of memory. Where WebAssembly may not be compiled, its translation to JavaScript runs. */
export function instantiate(bytes: number, host: WebAssembly.ModuleImports): { exports: unknown; buffer: ArrayBuffer } {
  const pages = Math.ceil(bytes / PAGE);
  try {
    compiled ??= new WebAssembly.Module(fromBase64(wasm));
    const memory = new WebAssembly.Memory({ initial: pages });
    return { exports: new WebAssembly.Instance(compiled, { env: { memory }, host }).exports, buffer: memory.buffer };
  } catch {
    const buffer = new ArrayBuffer(pages * PAGE);
    return { exports: translated({ env: { memory: { buffer } }, host }), buffer };
  }
}
