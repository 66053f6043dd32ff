// What the page and its worker tell each other. The worker has the models, and the page only draws.

import type { AudioAnalysis } from "../src/audio/analysis.js";
import type { Vote } from "../src/explain/speech.js";
import type { Reason } from "../src/explain/verdict.js";

export type View = "sentences" | "chunks" | "voice";
export type Direction = "ltr" | "rtl";
export type DownloadFormat = "lines" | "jsonl" | "srt" | "vtt";

/** A longer text would make the page's text box slow, so only its start is shown there. */
export const MAX_EDITABLE_LENGTH = 60_000;
/** The page decodes a recording to this many samples a second, which is all that the analysis uses. */
export const SAMPLE_RATE = 8000;

/** The characters of a reply that come at once, which is about one token of a language model. */
export const DELTA_LENGTH = 4;

/** Messages are copied, so an `id` tells the worker that it has seen the same thing before. */
export interface Identified<Content> {
  readonly id: number;
  readonly name: string;
  readonly content: Content;
}

/** A setting that is undefined is left to endmark, as it is when the command has no flag for it. */
export interface Job {
  readonly source: Identified<Blob>;
  readonly audio?: Identified<AudioAnalysis>;
  readonly from?: string;
  readonly encoding?: string;
  readonly language?: string;
  readonly threshold?: number;
  readonly view: View;
  readonly maxLength: number;
  readonly selfContained: boolean;
}

/** A word of a transcript on the timeline. */
export interface Moment {
  readonly word: string;
  readonly seconds: number;
  readonly pause: number | null;
  readonly votes: readonly Vote[];
}

export interface Gap {
  /** The same for this gap at any threshold. */
  readonly id: number;
  /** In its row's text. */
  readonly offset: number;
  /** The others are reached only from the timeline. */
  readonly hasButton: boolean;
  readonly probability: number;
  readonly cut: boolean;
  readonly cause: string;
  readonly verdict: string;
  readonly reasons: readonly Reason[];
  readonly moment?: Moment;
}

/** A sentence, a chunk or a piece to say. */
export interface Row {
  readonly text: string;
  /** Such as its time and speaker. */
  readonly note?: string;
  readonly gaps?: readonly Gap[];
  /** For a piece to say: how many characters of the page's `reply` had come when it was ready. */
  readonly readyAt?: number;
}

export interface ShownRow extends Row {
  readonly direction: Direction;
  /** How many characters of a very long row are left out. */
  readonly omitted: number;
}

export interface Page {
  /** A transcript has no voice view, and gives its sentences instead. */
  readonly view: View;
  readonly isTranscript: boolean;
  readonly description: string;
  readonly warnings: readonly string[];
  /** The one that most gaps have. */
  readonly threshold: number;
  readonly downloads: readonly DownloadFormat[];
  readonly rowCount: number;
  readonly pageCount: number;
  /** Both count from 0. */
  readonly number: number;
  readonly firstRow: number;
  readonly rows: readonly ShownRow[];
  /** For the voice view: the part of the text from which the rows came. */
  readonly reply?: string;
}

export interface Preview {
  readonly text: string;
  readonly isWhole: boolean;
  readonly direction: Direction | "auto";
}

/** What the worker does for the page. */
export interface Tasks {
  preview(job: Job): Promise<Preview>;
  page(job: Job, number: number): Promise<Page>;
  write(job: Job, format: DownloadFormat): Promise<string>;
  listen(channels: Float32Array[]): Promise<AudioAnalysis>;
}

export interface Request {
  readonly id: number;
  readonly task: keyof Tasks;
  readonly inputs: unknown[];
}

export type Reply =
  | { readonly step: string }
  | { readonly id: number; readonly result: unknown }
  | { readonly id: number; readonly failure: string; readonly mayPass: boolean };

/** A failure whose message is fit to show. One that `mayPass`, such as a failed download, is worth trying again. */
export class Failure extends Error {
  constructor(
    message: string,
    readonly mayPass = false,
  ) {
    super(message);
  }
}
