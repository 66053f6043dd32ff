import { createRequire } from "node:module";
import type * as Embedded from "./embedded.js";

// Reading a model's file takes a millisecond; parsing it as a module takes longer than Node takes to start.
// Importing node:fs as a module would load its promise and stream halves too.
const { readFileSync } = createRequire(import.meta.url)("node:fs") as typeof import("node:fs");

const read = (name: string): Uint8Array => readFileSync(new URL(`../../models/${name}.endmark`, import.meta.url));

export const textModelBytes: typeof Embedded.textModelBytes = () => read("text");

export const markModelBytes: typeof Embedded.markModelBytes = () => read("marks");

export const speechModelBytes: typeof Embedded.speechModelBytes = async (name) => read(`speech-${name}`);

/** Only training needs the shared body, so it is never a module. */
export const bodyBytes = (): Uint8Array => read("body");
