import { HOSTED_ATOMS, LINEAR_STAGE } from "../../generated/scanner-host.js";
import type { AdditiveData } from "../../learn/additive.js";
import type { StageData } from "../../model/data.js";
import { atomsOf, type HashSum } from "../../model/templates.js";
import { TextFeatures } from "../features.js";
import { GROUP_TEMPLATES, TERMS_AT_ONCE } from "./constants.js";
import { writeStruct } from "./struct.js";

/** A stage that the scanner can run by itself: one table of weights, over atoms that it fills. */
interface KernelStage {
  readonly data: StageData;
  readonly classifier: AdditiveData;
  readonly program: Int32Array;
  readonly reach: number;
  readonly needsPrior: boolean;
}

const fitsKernel = (atoms: readonly string[]): boolean => !atoms.some((atom) => HOSTED_ATOMS.includes(atom));

const WORD_BYTES = Int32Array.BYTES_PER_ELEMENT;
const ALL_BITS = -1;

/** The groups of templates that kernels/scanner/weights.ts reads. */
function programOf(sums: readonly HashSum[]): Int32Array {
  const program: number[] = [];
  for (let first = 0; first < sums.length; first += GROUP_TEMPLATES) {
    const group = sums.slice(first, first + GROUP_TEMPLATES);
    const start = program.length;
    const addVector = (laneOf: (sum: HashSum) => number | undefined): void => {
      for (let lane = 0; lane < GROUP_TEMPLATES; lane++) program.push((group[lane] && laneOf(group[lane])) ?? 0);
    };
    addVector(({ constant }) => constant);
    addVector(() => ALL_BITS);
    const lengthAt = program.push(0) - 1;
    const atoms = [...new Set(group.flatMap(({ factors }) => [...factors.keys()]))];
    for (let term = 0; term < atoms.length || term % TERMS_AT_ONCE !== 0; term++) {
      addVector(({ factors }) => factors.get(atoms[term]));
      program.push(WORD_BYTES * (atoms[term] ?? 0));
    }
    program[lengthAt] = WORD_BYTES * (program.length - start);
  }
  return Int32Array.from(program);
}

/** Granlund and Montgomery's multiplier, which divides every number of 31 bits exactly. */
function reciprocalOf(divisor: number): { reciprocal: number; reciprocalShift: number } {
  const bits = 32 - Math.clz32(divisor - 1);
  return { reciprocal: Number(((1n << BigInt(31 + bits)) - 1n) / BigInt(divisor)) + 1, reciprocalShift: bits - 1 };
}

/** A model's stages up to the first that needs JavaScript. */
export function leadingLinearStages(stages: readonly StageData[]): KernelStage[] {
  const leading: KernelStage[] = [];
  for (const data of stages) {
    const [{ classifier }, ...others] = data.members;
    if (others.length > 0 || !("steps" in classifier) || data.values.length > 0) break;
    if (!data.templates.map(atomsOf).every(fitsKernel)) break;
    const { templates, reach, needsPrior } = new TextFeatures(data);
    leading.push({ data, classifier, program: programOf(templates.asSums()), reach, needsPrior });
  }
  return leading;
}

export const sizeOfStages = (stages: readonly KernelStage[]): number =>
  stages.reduce(
    (sum, { classifier, program }) => sum + LINEAR_STAGE.bytes + classifier.table.byteLength + 2 * program.byteLength,
    0,
  );

/** Writes a linked list of the stages at `address`, with their arrays after it. */
export function writeStages(buffer: ArrayBuffer, address: number, stages: readonly KernelStage[]): void {
  const recordAt = (stage: number): number => address + LINEAR_STAGE.bytes * stage;
  let free = recordAt(stages.length);
  const place = (array: Int32Array): number => {
    new Int32Array(buffer, free).set(array);
    free += array.byteLength;
    return free - array.byteLength;
  };
  stages.forEach(({ data, classifier: { table, unit, bias }, program, reach, needsPrior }, k) => {
    const programAt = place(program);
    writeStruct(new DataView(buffer), recordAt(k), LINEAR_STAGE, {
      unit,
      bias,
      ...data.members[0].calibration,
      carry: data.carry ?? 0,
      within: data.within ?? Number.POSITIVE_INFINITY,
      table: place(table),
      tableLength: table.length,
      ...reciprocalOf(table.length),
      program: programAt,
      programEnd: programAt + program.byteLength,
      // A group needs less scratch memory than its part of the program takes.
      scratch: place(new Int32Array(program.length)),
      reach,
      skipsAdded: Number(data.skipsAdded ?? false),
      readsPrior: Number(needsPrior),
      following: k + 1 < stages.length ? recordAt(k + 1) : 0,
    });
  });
}
