import { rank } from "../learn/math.js";
import type { Run } from "./passage.js";

/** The text that chunks are measured in, and how its offsets match the source's. */
export interface ShownText {
  readonly text: string;
  /** Where the source stands after the first `offset` characters. */
  toSource(offset: number): number;
  /** How many characters stand for the source up to `offset`. */
  fromSource(offset: number): number;
}

export const asItIs = (text: string): ShownText => ({ text, toSource: (at) => at, fromSource: (at) => at });

/** Puts a text together from runs, which come in the order of the source. */
export class RewrittenText implements ShownText {
  text = "";
  /** For each run that has a source: where it starts and ends here, and there. */
  private readonly here = { starts: [] as number[], ends: [] as number[] };
  private readonly there = { starts: [] as number[], ends: [] as number[] };

  add(text: string): void {
    this.text += text;
  }

  write({ text, start, end }: Run): void {
    if (start < end && text !== "") {
      this.here.starts.push(this.text.length);
      this.here.ends.push(this.text.length + text.length);
      this.there.starts.push(start);
      this.there.ends.push(end);
    }
    this.add(text);
  }

  toSource(offset: number): number {
    return translate(offset, this.here, this.there);
  }

  fromSource(offset: number): number {
    return translate(offset, this.there, this.here);
  }
}

type Side = Readonly<Record<"starts" | "ends", readonly number[]>>;

function translate(offset: number, from: Side, to: Side): number {
  const run = rank(from.starts, offset - 1) - 1;
  if (run < 0) return 0;
  return offset >= from.ends[run] ? to.ends[run] : Math.min(to.ends[run], to.starts[run] + offset - from.starts[run]);
}
