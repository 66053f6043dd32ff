import type { PackOptions } from "../chunk/pack.js";
import type { SubtitleOptions } from "../formats/writers/cues/rules.js";

/** The flags of `split` and `chunk`. They are plain data, so that worker threads can be given them. */
export interface SplitFlags extends SubtitleOptions {
  readonly lang?: string;
  readonly from?: string;
  readonly to: string;
  readonly model?: string;
  readonly audio?: string;
  readonly speakers?: string;
  readonly recording?: string;
  readonly output?: string;
  readonly encoding?: string;
  readonly threshold?: number;
  readonly abbreviations?: string[];
  readonly splitLines?: boolean;
  readonly splitQuotes?: boolean;
  readonly restore?: boolean;
  readonly repunctuate?: boolean;
  readonly unmarked?: boolean;
  readonly explain?: boolean;
  readonly listFaults?: boolean;
  readonly jobs?: number;
  readonly ignoreErrors?: boolean;
  readonly maxLength?: number;
  readonly overlap?: number;
  readonly selfContained?: boolean;
}

/** Undefined unless the command is `chunk`. */
export const packOptionsOf = ({ maxLength, overlap, selfContained }: SplitFlags): PackOptions | undefined =>
  maxLength === undefined ? undefined : { maxLength, overlap, selfContained };
