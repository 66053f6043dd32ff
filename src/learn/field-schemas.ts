import * as v from "valibot";

// What the fields of a model file are checked with.

/** Limits on declared sizes, so that a small file cannot ask for much memory or time. */
export const MAX_FEATURES = 512;
export const MAX_PARTS = 16;

export const finiteNumber = (): v.GenericSchema<number> => v.pipe(v.number(), v.finite());
export const positiveNumber = (): v.GenericSchema<number> => v.pipe(finiteNumber(), v.gtValue(0));
export const finiteNumbers = (): v.GenericSchema<number[]> => v.array(finiteNumber());

export const finiteFloats = (): v.GenericSchema<Float32Array> =>
  v.pipe(
    v.instance(Float32Array),
    v.check((array) => array.every(Number.isFinite), "a weight is not finite"),
  );

export const packedTable = (): v.GenericSchema<Int32Array> =>
  v.pipe(
    v.instance(Int32Array),
    v.check(({ length }) => length > 0 && length % 2 === 0, "a table has a wrong length"),
  );

/** Stages, members or layers. */
export const someParts = <Item extends v.GenericSchema>(
  item: Item,
): v.GenericSchema<v.InferInput<Item>[], v.InferOutput<Item>[]> =>
  v.pipe(v.array(item), v.minLength(1), v.maxLength(MAX_PARTS));
