import wasm from "../../generated/scanner.js";
import { ATOM_NAMES, WORD_SPANS } from "../../generated/scanner-host.js";
import translated from "../../generated/scanner-js.js";
import {
  AFTER_TERMINAL_AT,
  ATOMS_AT,
  CODES_AT,
  CODES_BYTES,
  GAP_AT,
  HISTORY_AT,
  JOINED_AT,
  KINDS_AT,
  MODEL_AT,
  SPACED_AT,
  WORD_LEVELS_AT,
} from "../../generated/scanner-memory.js";
import type { ModelData } from "../../model/data.js";
import { nodeBuffer } from "../../runtime/base64.js";
import { EmbeddedModule, PAGE_BYTES, type RunningModule } from "../../runtime/webassembly.js";
import { infoOf } from "../characters.js";
import { format1Gate } from "../gate.js";
import { EMPTY_LEXICON } from "../lexicon.js";
import { WINDOW_LENGTH } from "./constants.js";
import { leadingLinearStages, sizeOfStages, writeStages } from "./linear-stages.js";
import { readField } from "./struct.js";

export const WORD_PARTS = ["prev2", "prev", "next", "next2"] as const;
export type WordPart = (typeof WORD_PARTS)[number];

/** What kernels/scanner exports. */
interface KernelExports {
  useLexicon(length: number): void;
  useGate(): void;
  usePages(joins: boolean): void;
  begin(language: number, ownAbbreviations: boolean, stagesAt: number, floor: number): void;
  scan(length: number, final: boolean): number;
  read(reach: number): number;
  classify(length: number): void;
  wordEnd(from: number, limit: number): number;
  hashWord(from: number, to: number): number;
}

/** What it calls back; see kernels/scanner/host.ts. */
export interface Host {
  isOwnAbbreviation(word: number): boolean;
  visitGap(end: number, next: number, breaks: number, quoted: number, logOdds: number): boolean;
  visitParagraphEnd(end: number): void;
}

/** Below this length, a loop copies a text faster than a call into Node. */
const SHORT_TEXT = 24;

const scanner = new EmbeddedModule(wasm);

/** Where WebAssembly with SIMD cannot run, the scanner's translation to JavaScript does. */
function startScanner(bytes: number, host: WebAssembly.ModuleImports): RunningModule {
  const running = scanner.start(bytes, { host });
  if (running) return running;
  const buffer = new ArrayBuffer(Math.ceil(bytes / PAGE_BYTES) * PAGE_BYTES);
  return { exports: translated({ env: { memory: { buffer } }, host }), buffer };
}

/** A scanner kernel, loaded with one model's gate, lexicon and leading linear stages. It serves one scan at a time. */
export class ScannerKernel {
  readonly exports: KernelExports;
  readonly atoms: Int32Array;
  /** All that the scanner remembers of the text so far. Only the scanner knows its fields. */
  readonly history: Int32Array;
  readonly kinds: Uint8Array;
  readonly stageCount: number;
  /** The address of the first stage, or 0. */
  readonly stagesAt: number;
  host!: Host;
  private readonly memory: DataView;
  private readonly codes: Uint16Array;
  private readonly codeBytes?: { write(text: string, offset: number, encoding: "utf16le"): number };

  constructor({
    lexicon = EMPTY_LEXICON,
    stages: allStages = [],
    gate = format1Gate(),
    readsLayout = false,
  }: Partial<ModelData>) {
    const stages = leadingLinearStages(allStages);
    const afterLexicon = MODEL_AT + lexicon.byteLength;
    const { exports, buffer } = startScanner(afterLexicon + sizeOfStages(stages), {
      infoOf,
      isOwnAbbreviation: (word: number) => this.host.isOwnAbbreviation(word),
      visitGap: (end: number, next: number, breaks: number, quoted: number, logOdds: number) =>
        this.host.visitGap(end, next, breaks, quoted, logOdds),
      visitParagraphEnd: (end: number) => this.host.visitParagraphEnd(end),
    });
    this.exports = exports as KernelExports;
    this.memory = new DataView(buffer);
    this.atoms = new Int32Array(buffer, ATOMS_AT, ATOM_NAMES.length);
    this.history = new Int32Array(buffer, HISTORY_AT, (GAP_AT - HISTORY_AT) / Int32Array.BYTES_PER_ELEMENT);
    this.codes = new Uint16Array(buffer, CODES_AT, WINDOW_LENGTH);
    this.kinds = new Uint8Array(buffer, KINDS_AT, WINDOW_LENGTH);
    this.codeBytes = nodeBuffer?.from(buffer, CODES_AT, CODES_BYTES);
    this.stageCount = stages.length;
    this.stagesAt = stages.length === 0 ? 0 : afterLexicon;
    new Int32Array(buffer, MODEL_AT).set(lexicon);
    writeStages(buffer, afterLexicon, stages);
    const bytes = new Int8Array(buffer);
    bytes.set(gate.spaced, SPACED_AT);
    bytes.set(gate.afterTerminal, AFTER_TERMINAL_AT);
    bytes.set(gate.joined, JOINED_AT);
    bytes.set(gate.wordLevels, WORD_LEVELS_AT);
    this.exports.useLexicon(lexicon.length);
    this.exports.useGate();
    this.exports.usePages(readsLayout);
  }

  /** Copies part of a text into the window, at `offset`. */
  load(text: string, from: number, to: number, offset: number): void {
    const { codeBytes, codes } = this;
    if (codeBytes && to - from > SHORT_TEXT)
      codeBytes.write(text.slice(from, to), codes.BYTES_PER_ELEMENT * offset, "utf16le");
    else for (let at = from; at < to; at++) codes[offset + at - from] = text.charCodeAt(at);
  }

  /** One of the words around the current gap, once it has been read far enough. */
  wordAt(part: WordPart): string {
    const to = readField(this.memory, GAP_AT, WORD_SPANS, `${part}To`);
    return String.fromCharCode(...this.codes.subarray(this.startOf(part), to));
  }

  /** Where that word starts in the window. */
  startOf(part: WordPart): number {
    return readField(this.memory, GAP_AT, WORD_SPANS, `${part}From`);
  }
}
