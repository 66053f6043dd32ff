import { fromBase64 } from "./base64.js";

export const PAGE_BYTES = 65_536;

/** A valid module whose one function has a SIMD vector for a local variable. */
const SIMD_MODULE = "AGFzbQEAAAABBAFgAAADAgEACgYBBAEBews=";

/** Runtimes word their refusals in many ways, so they are known by refusing a module that cannot be at fault. */
function refusesSimd(): boolean {
  try {
    new WebAssembly.Module(fromBase64(SIMD_MODULE));
    return false;
  } catch {
    return true;
  }
}

export interface RunningModule {
  readonly exports: unknown;
  readonly buffer: ArrayBuffer;
}

/** One of the build's WebAssembly modules, which all use SIMD. It is compiled on first use. */
export class EmbeddedModule {
  /** Null once the runtime has refused it. */
  private compiled?: WebAssembly.Module | null;

  constructor(private readonly base64: string) {}

  /**
   * Starts an instance with its own memory. It returns undefined where the runtime cannot, as on edge runtimes and
   * under a strict content security policy, so that the caller can use plain JavaScript. Any other failure is thrown.
   */
  start(bytes: number, imports: WebAssembly.Imports = {}): RunningModule | undefined {
    if (this.compiled === undefined) this.compiled = this.compile();
    const memory = this.compiled && reserve(bytes);
    if (!this.compiled || !memory) return undefined;
    const { exports } = new WebAssembly.Instance(this.compiled, { ...imports, env: { memory } });
    return { exports, buffer: memory.buffer };
  }

  private compile(): WebAssembly.Module | null {
    const binary = fromBase64(this.base64);
    try {
      return new WebAssembly.Module(binary);
    } catch (error) {
      // With a RangeError, older browsers refuse to compile more than 4 KB on their main thread.
      if (error instanceof RangeError || refusesSimd()) return null;
      throw error;
    }
  }
}

/** Each memory reserves gigabytes of addresses, which a process under `ulimit -v` lacks though it has the bytes. */
function reserve(bytes: number): WebAssembly.Memory | undefined {
  try {
    return new WebAssembly.Memory({ initial: Math.ceil(bytes / PAGE_BYTES) });
  } catch (error) {
    if (error instanceof RangeError) return undefined;
    throw error;
  }
}
