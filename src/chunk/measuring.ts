import { badOption } from "../errors.js";

/** Work that yields each text that it needs measured, so that one algorithm serves plain and async measures. */
export type Measuring<Result> = Generator<string, Result, number>;

export function* measuresAtMost(text: string, limit: number): Measuring<boolean> {
  const length = yield text;
  if (!(length >= 0)) throw badOption(`the length function must return a number, 0 or more, not ${length}`);
  return length <= limit;
}

/** The greatest n up to `most` that fits, or 0. Galloping keeps the cost in proportion to the answer. */
export function* longestFit(most: number, fits: (n: number) => Measuring<boolean>): Measuring<number> {
  let [fitting, failing] = [0, most + 1];
  while (failing - fitting > 1) {
    const n = failing > most ? Math.min(most, fitting * 2 + 1) : (fitting + failing) >>> 1;
    if (yield* fits(n)) fitting = n;
    else failing = n;
  }
  return fitting;
}

/** Does the work with a caller's `length` option. */
export function measureWith<Result>(length: ((text: string) => number) | undefined, work: Measuring<Result>): Result {
  const measure = length ?? ((text: string): number => text.length);
  if (typeof measure !== "function") throw badOption("length must be a function that measures a string");
  let step = work.next();
  while (!step.done) step = work.next(measure(step.value));
  return step.value;
}
