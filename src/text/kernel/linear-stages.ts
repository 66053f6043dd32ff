import { HOSTED_ATOMS, LINEAR_STAGE } from "../../generated/scanner-host.js";
import type { AdditiveData } from "../../learn/additive.js";
import type { StageData } from "../../model/data.js";
import { atomsOf } from "../../model/templates.js";
import { TextFeatures } from "../features.js";
import { UNROLLED_ATOMS } from "./constants.js";
import { writeStruct } from "./struct.js";

/** A stage that the scanner can run by itself: one table of weights, over atoms that it fills. */
interface KernelStage {
  readonly data: StageData;
  readonly classifier: AdditiveData;
  readonly program: Int32Array;
  readonly reach: number;
}

const fitsKernel = (atoms: readonly string[]): boolean =>
  atoms.length <= UNROLLED_ATOMS && !atoms.some((atom) => HOSTED_ATOMS.includes(atom));

/** A model's stages up to the first that needs JavaScript. */
export function leadingLinearStages(stages: readonly StageData[]): KernelStage[] {
  const leading: KernelStage[] = [];
  for (const data of stages) {
    const [{ classifier }, ...others] = data.members;
    if (others.length > 0 || !("steps" in classifier) || data.values.length > 0) break;
    if (!data.templates.map(atomsOf).every(fitsKernel)) break;
    const { templates, reach } = new TextFeatures(data);
    leading.push({ data, classifier, program: templates.unrolled(UNROLLED_ATOMS), reach });
  }
  return leading;
}

export const sizeOfStages = (stages: readonly KernelStage[]): number =>
  stages.reduce(
    (sum, { classifier, program }) => sum + LINEAR_STAGE.bytes + classifier.table.byteLength + program.byteLength,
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
  stages.forEach(({ data, classifier: { table, unit, bias }, program, reach }, k) => {
    const programAt = place(program);
    writeStruct(new DataView(buffer), recordAt(k), LINEAR_STAGE, {
      unit,
      bias,
      ...data.members[0].calibration,
      carry: data.carry ?? 0,
      within: data.within ?? Number.POSITIVE_INFINITY,
      table: place(table),
      tableLength: table.length,
      program: programAt,
      programEnd: programAt + program.byteLength,
      reach,
      skipsAdded: Number(data.skipsAdded ?? false),
      following: k + 1 < stages.length ? recordAt(k + 1) : 0,
    });
  });
}
