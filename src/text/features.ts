import { badOption } from "../errors.js";
import { ATOM_NAMES, ATOM_REACHES } from "../generated/scanner-host.js";
import { GapAtom } from "../generated/scanner-memory.js";
import type { Rows } from "../learn/rows.js";
import type { FeatureSet } from "../model/data.js";
import { atomsOf, Templates } from "../model/templates.js";
import { NEAR } from "./kernel/constants.js";
import { priorBin } from "./kernel/prior.js";

function positionOf(name: string): number {
  const position = ATOM_NAMES.indexOf(name);
  if (position < 0) throw badOption(`unknown text feature "${name}"; docs/features.md lists them`);
  return position;
}

/** Turns a gap's atoms into a row. */
export class TextFeatures {
  /** How far a gap must be read. */
  readonly reach: number;
  readonly needsPrior: boolean;
  readonly templates: Templates;
  private readonly values: readonly number[];

  constructor({ templates, values }: FeatureSet) {
    const names = [...templates.flatMap(atomsOf), ...values];
    this.reach = Math.max(NEAR, ...names.map((name) => ATOM_REACHES[positionOf(name)]));
    this.needsPrior = names.includes("prior");
    this.templates = new Templates(templates, positionOf);
    this.values = values.map(positionOf);
  }

  /** `prior` is the log-odds from the stages so far. */
  extract(atoms: Int32Array, prior: number, rows: Rows, row: number): void {
    const { values } = this;
    if (this.needsPrior) atoms[GapAtom.prior] = priorBin(prior);
    this.templates.hash(atoms, rows.ids, row * rows.idWidth);
    for (let k = 0; k < values.length; k++)
      rows.values[row * rows.valueWidth + k] = values[k] === GapAtom.prior ? prior : atoms[values[k]];
  }
}
