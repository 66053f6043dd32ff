import { gather, isZipped } from "../../src/decoding.js";
import { badInput } from "../../src/errors.js";
import { type Input, openInput } from "../../src/input/open.js";
import type { Job } from "../protocol.js";
import { rememberLast } from "./remember.js";
import { startStep } from "./steps.js";

export interface Source extends Pick<Input, "written" | "head"> {
  readonly text: string;
}

/** In characters: several novels, or a day of speech in the wordiest format. The command takes more. */
const MAX_LENGTH = { written: 2 ** 23, transcript: 2 ** 26 };

async function* bytesOf({ name, content }: Job["source"]): AsyncGenerator<Uint8Array> {
  const stream = isZipped(name) ? content.stream().pipeThrough(new DecompressionStream("gzip")) : content.stream();
  // Safari cannot yet loop over a stream.
  const reader = stream.getReader();
  try {
    for (let step = await reader.read(); !step.done; step = await reader.read()) yield step.value;
  } catch {
    throw badInput(
      `this is ${isZipped(name) ? "not a whole gzip file" : "a folder"}, or it has changed since it was opened`,
    );
  }
}

export const readSource = rememberLast(
  ({ source, from, encoding }: Job) => [source.id, from, encoding],
  async ({ source, from, encoding }): Promise<Source> => {
    startStep("Reading");
    const { written, head, pieces } = await openInput(bytesOf(source), source.name, {
      from,
      encoding,
      needsHead: true,
    });
    const text = await (written
      ? gather(pieces, MAX_LENGTH.written, "a text in the playground")
      : gather(pieces, MAX_LENGTH.transcript, "a transcript in the playground"));
    return { written, head, text };
  },
);
