import { GOLDEN_RATIO, hashText, mix } from "../learn/math.js";

export const atomsOf = (template: string): string[] => template.split("+");

/** A constant, plus each atom times the factor for its position. */
export interface HashSum {
  readonly constant: number;
  readonly factors: ReadonlyMap<number, number>;
}

/** Hashes conjunctions of atoms into feature ids. Both media, in training and in prediction, go through it. */
export class Templates {
  /** For each template: its seed, its number of atoms, and their positions. */
  private readonly program: Int32Array;

  constructor(names: readonly string[], positionOf: (atom: string) => number) {
    this.program = Int32Array.from(
      names.flatMap((name) => [hashText(name), atomsOf(name).length, ...atomsOf(name).map(positionOf)]),
    );
  }

  /** The same hashes before they are mixed, multiplied out. */
  asSums(): HashSum[] {
    const { program } = this;
    const sums: HashSum[] = [];
    for (let at = 0; at < program.length; at += 2 + program[at + 1]) {
      const factors = new Map<number, number>();
      let factor = 1;
      for (let k = at + 1 + program[at + 1]; k > at + 1; k--) {
        factor = Math.imul(factor, GOLDEN_RATIO);
        factors.set(program[k], (factors.get(program[k]) ?? 0) + factor);
      }
      sums.push({ constant: Math.imul(program[at], factor), factors });
    }
    return sums;
  }

  /** Writes one id a template into `ids`, from `offset` on. */
  hash(atoms: Int32Array, ids: Int32Array, offset: number): void {
    const { program } = this;
    for (let at = 0, to = offset; at < program.length; to++) {
      let hash = program[at];
      const end = at + 2 + program[at + 1];
      for (at += 2; at < end; at++) hash = Math.imul(hash + atoms[program[at]], GOLDEN_RATIO);
      ids[to] = mix(hash);
    }
  }
}
