import { GOLDEN_RATIO, hashText, mix } from "../learn/math.js";

export const atomsOf = (template: string): string[] => template.split("+");

/** Hashes conjunctions of atoms into feature ids. Both media, in training and in prediction, go through it. */
export class Templates {
  /** For each template: its seed, its number of atoms, and their positions. */
  private readonly program: Int32Array;

  constructor(names: readonly string[], positionOf: (atom: string) => number) {
    this.program = Int32Array.from(
      names.flatMap((name) => [hashText(name), atomsOf(name).length, ...atomsOf(name).map(positionOf)]),
    );
  }

  /** The same hashes, multiplied out: for each template a constant, then `width` pairs of an atom's byte offset and its factor. */
  unrolled(width: number): Int32Array {
    const { program } = this;
    const terms: number[] = [];
    for (let at = 0; at < program.length; at += 2 + program[at + 1]) {
      const pairs = new Array<number>(2 * width).fill(0);
      let factor = 1;
      for (let k = program[at + 1] - 1; k >= 0; k--) {
        factor = Math.imul(factor, GOLDEN_RATIO);
        pairs[2 * k] = 4 * program[at + 2 + k];
        pairs[2 * k + 1] = factor;
      }
      terms.push(Math.imul(program[at], factor), ...pairs);
    }
    return Int32Array.from(terms);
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
