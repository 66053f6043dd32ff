import type { AdditiveData } from "../../learn/additive.js";
import type { StageData } from "../../model/data.js";
import { atomsOf } from "../../model/templates.js";
import { nodeBuffer } from "../../runtime/base64.js";
import { ATOM_NAMES } from "../atoms.js";
import { infoOf } from "../characters.js";
import { TextFeatures } from "../features.js";
import { instantiate } from "../instantiate.js";
import {
  ATOMS_AT,
  CODES_AT,
  KINDS_AT,
  MODEL_AT,
  SPANS_AT,
  STATE_AT,
  STATE_LENGTH,
  UNROLLED_ATOMS,
  WINDOW_LENGTH,
} from "../layout.js";

/** What kernels/scanner exports. */
interface KernelExports {
  useLexicon(length: number, language: number, ownAbbreviations: boolean): void;
  useStages(address: number, floor: number): void;
  scan(length: number, final: boolean): number;
  readFar(): number;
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

/** The bytes of a LinearStage in kernels/scanner/stages.ts. */
const STAGE_BYTES = 72;
/** Below this length, a loop copies a text faster than a call into Node. */
const SHORT_TEXT = 24;

const isLinear = ({ members, values, templates }: StageData): boolean =>
  members.length === 1 &&
  "steps" in members[0].classifier &&
  values.length === 0 &&
  !templates.some((name) => /prior|\.tag/.test(name) || atomsOf(name).length > UNROLLED_ATOMS);

/** A scanner kernel, loaded with one model's lexicon and its leading linear stages. It serves one scan at a time. */
export class ScannerKernel {
  readonly exports: KernelExports;
  readonly atoms: Int32Array;
  readonly state: Int32Array;
  readonly codes: Uint16Array;
  readonly kinds: Uint8Array;
  /** Where the four words of the current gap start and end. */
  readonly spans: Int32Array;
  readonly stageCount: number;
  /** The address of the first stage, or 0. */
  readonly stagesAt: number;
  host!: Host;
  private readonly bytes?: { write(text: string, offset: number, encoding: "utf16le"): number };

  constructor(
    readonly lexicon: Int32Array,
    allStages: readonly StageData[] = [],
  ) {
    const firstOther = allStages.findIndex((stage) => !isLinear(stage));
    const stages = allStages.slice(0, firstOther < 0 ? undefined : firstOther).map((stage) => {
      const { templates, needsFar } = new TextFeatures(stage);
      return {
        ...stage,
        classifier: stage.members[0].classifier as AdditiveData,
        program: templates.unrolled(UNROLLED_ATOMS),
        needsFar,
      };
    });
    const tablesBytes = stages.reduce(
      (sum, { classifier, program }) => sum + classifier.table.byteLength + program.byteLength,
      0,
    );
    const recordsAt = MODEL_AT + lexicon.byteLength;
    const { exports, buffer } = instantiate(recordsAt + STAGE_BYTES * stages.length + tablesBytes, {
      infoOf,
      isOwnAbbreviation: (word: number) => this.host.isOwnAbbreviation(word),
      visitGap: (end: number, next: number, breaks: number, quoted: number, logOdds: number) =>
        this.host.visitGap(end, next, breaks, quoted, logOdds),
      visitParagraphEnd: (end: number) => this.host.visitParagraphEnd(end),
    });
    this.exports = exports as KernelExports;
    this.atoms = new Int32Array(buffer, ATOMS_AT, ATOM_NAMES.length);
    this.state = new Int32Array(buffer, STATE_AT, STATE_LENGTH);
    this.codes = new Uint16Array(buffer, CODES_AT, WINDOW_LENGTH);
    this.kinds = new Uint8Array(buffer, KINDS_AT, WINDOW_LENGTH);
    this.spans = new Int32Array(buffer, SPANS_AT, 8);
    this.bytes = nodeBuffer?.from(buffer, CODES_AT, 2 * WINDOW_LENGTH);
    this.stageCount = stages.length;
    this.stagesAt = stages.length === 0 ? 0 : recordsAt;

    new Int32Array(buffer, MODEL_AT).set(lexicon);
    let free = recordsAt + STAGE_BYTES * stages.length;
    const place = (array: Int32Array): number => {
      new Int32Array(buffer, free).set(array);
      free += array.byteLength;
      return free - array.byteLength;
    };
    stages.forEach(
      (
        {
          classifier: { table, unit, bias },
          members: [{ calibration }],
          program,
          needsFar,
          carry = 0,
          within = Number.POSITIVE_INFINITY,
        },
        k,
      ) => {
        const at = recordsAt + STAGE_BYTES * k;
        const following = k + 1 < stages.length ? at + STAGE_BYTES : 0;
        new Float64Array(buffer, at, 6).set([unit, bias, calibration.slope, calibration.intercept, carry, within]);
        new Int32Array(buffer, at + 48, 6).set([
          place(table),
          table.length,
          place(program),
          free,
          Number(needsFar),
          following,
        ]);
      },
    );
  }

  /** Copies part of a text into the window, at `offset`. */
  load(text: string, from: number, to: number, offset: number): void {
    const { bytes, codes } = this;
    if (bytes && to - from > SHORT_TEXT) bytes.write(text.slice(from, to), 2 * offset, "utf16le");
    else for (let at = from; at < to; at++) codes[offset + at - from] = text.charCodeAt(at);
  }
}
