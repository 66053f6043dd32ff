import * as v from "valibot";
import { badInput } from "../../errors.js";
import { parseSeconds } from "../lines.js";
import type { Reading } from "./entries.js";

/** A recogniser's JSON format. */
export interface JsonFormat {
  readonly name: string;
  /** Whether a value is of this format. Formats are tried in a fixed order. */
  matches(value: unknown): boolean;
  read(value: unknown): Reading;
}

/** Whether a dotted path leads to a value. Arrays on the way are searched. */
export function has(value: unknown, path: string): boolean {
  const follow = (node: unknown, keys: readonly string[], depth: number): boolean => {
    if (keys.length === 0) return node !== undefined;
    if (Array.isArray(node)) return depth < 2 && node.some((item) => follow(item, keys, depth + 1));
    return (
      typeof node === "object" && node !== null && follow((node as Record<string, unknown>)[keys[0]], keys.slice(1), 0)
    );
  };
  return !Array.isArray(value) && follow(value, path.split("."), 0);
}

/** Unknown fields are ignored; a known one of the wrong type is an error that names it. */
export function jsonFormat<Schema extends v.GenericSchema>(
  name: string,
  signs: string | ((value: unknown) => boolean),
  schema: Schema,
  read: (value: v.InferOutput<Schema>) => Reading,
): JsonFormat {
  return {
    name,
    matches: typeof signs === "string" ? (value) => signs.split(" ").some((path) => has(value, path)) : signs,
    read(value) {
      const { issues, output } = v.safeParse(schema, value, { abortEarly: true });
      if (issues)
        throw badInput(
          `this looks like ${name} output, but ${v.getDotPath(issues[0]) ?? "its top level"} is wrong (${issues[0].message.slice(0, 100)})`,
        );
      return read(output as v.InferOutput<Schema>);
    },
  };
}

/** Missing and null are alike. */
export const maybe = <Schema extends v.GenericSchema>(
  schema: Schema,
): v.GenericSchema<unknown, v.InferOutput<Schema> | undefined> =>
  v.optional(
    v.pipe(
      v.nullable(schema),
      v.transform((value) => value ?? undefined),
    ),
  ) as v.GenericSchema<unknown, v.InferOutput<Schema> | undefined>;

export const list = <Entries extends v.ObjectEntries>(
  entries: Entries,
): v.GenericSchema<unknown, v.InferOutput<v.ObjectSchema<Entries, undefined>>[]> =>
  v.nullish(v.array(v.object(entries)), []) as v.GenericSchema<
    unknown,
    v.InferOutput<v.ObjectSchema<Entries, undefined>>[]
  >;

/** A time in seconds, from a number or a numeric string with `perSecond` units to the second. */
export const time = (perSecond: number): v.GenericSchema<unknown, number | undefined> =>
  maybe(
    v.pipe(
      v.union([v.number(), v.string()]),
      v.transform((value) => (typeof value === "number" ? value : parseSeconds(value)) / perSecond),
      v.finite("expected a time"),
    ),
  );

export const seconds = time(1);
export const milliseconds = time(1000);
export const text = v.string();
export const label = maybe(v.union([v.string(), v.number()]));
export const optionalText = maybe(text);

/** Some tools write an array as a string that holds it. */
export const perhapsQuoted = <Schema extends v.GenericSchema>(
  schema: Schema,
): v.GenericSchema<unknown, v.InferOutput<Schema>> => v.union([schema, v.pipe(v.string(), v.parseJson(), schema)]);
