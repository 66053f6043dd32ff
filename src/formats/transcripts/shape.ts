import * as v from "valibot";
import { badInput } from "../../errors.js";
import { parseSeconds } from "../lines.js";
import type { Reading } from "./entries.js";
import { hasAny, isObject, plainKey } from "./keys.js";

/** A recogniser's JSON format. */
export interface JsonFormat {
  readonly name: string;
  /** Whether a value is of this format. Formats are tried in a fixed order. */
  matches(value: unknown): boolean;
  read(value: unknown): Reading;
  /** Whether it is given the messages that say they are interim, too. */
  readonly knowsInterim?: boolean;
  /** Whether its text runs on from message to message, so that it reads them as one list. */
  readonly spansMessages?: boolean;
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
    matches: typeof signs === "string" ? (value) => hasAny(value, signs) : signs,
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

type Output<Entries extends v.ObjectEntries> = v.InferOutput<v.ObjectSchema<Entries, undefined>>;

/** An object whose keys may be in snake, camel or Pascal case. */
export function fields<Entries extends v.ObjectEntries>(entries: Entries): v.GenericSchema<unknown, Output<Entries>> {
  const spellings = new Map(Object.keys(entries).map((key) => [plainKey(key), key]));
  const respell = (value: unknown): unknown => {
    if (!isObject(value)) return value;
    const known: Record<string, unknown> = {};
    for (const key in value) {
      const wanted = spellings.get(plainKey(key));
      if (wanted !== undefined) known[wanted] ??= value[key];
    }
    return known;
  };
  return v.pipe(v.unknown(), v.transform(respell), v.object(entries) as v.GenericSchema<unknown, Output<Entries>>);
}

export const arrayOf = <Schema extends v.GenericSchema>(
  item: Schema,
): v.GenericSchema<unknown, v.InferOutput<Schema>[]> =>
  v.nullish(v.array(item), []) as v.GenericSchema<unknown, v.InferOutput<Schema>[]>;

export const list = <Entries extends v.ObjectEntries>(entries: Entries): v.GenericSchema<unknown, Output<Entries>[]> =>
  arrayOf(fields(entries));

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
export const flag = maybe(v.boolean());
/** A channel's number or name. */
export const channelName = maybe(v.pipe(v.union([text, v.number()]), v.transform(String)));

/** Some tools write an array as a string that holds it. */
export const perhapsQuoted = <Schema extends v.GenericSchema>(
  schema: Schema,
): v.GenericSchema<unknown, v.InferOutput<Schema>> => v.union([schema, v.pipe(v.string(), v.parseJson(), schema)]);
