import type { FieldType } from "./schema.js";

/** A record in the scanner's memory. The build generates one for each of the schema's `STRUCTS`. */
export interface Struct<Field extends string> {
  readonly bytes: number;
  readonly fields: Readonly<Record<Field, { readonly type: FieldType; readonly offset: number }>>;
}

/** WebAssembly's memory is little-endian on every machine. */
const LITTLE_ENDIAN = true;

export function writeStruct<Field extends string>(
  memory: DataView,
  address: number,
  { fields }: Struct<Field>,
  values: Readonly<Record<NoInfer<Field>, number>>,
): void {
  for (const name of Object.keys(fields) as Field[]) {
    const { type, offset } = fields[name];
    if (type === "f64") memory.setFloat64(address + offset, values[name], LITTLE_ENDIAN);
    else memory.setInt32(address + offset, values[name], LITTLE_ENDIAN);
  }
}

export function readField<Field extends string>(
  memory: DataView,
  address: number,
  { fields }: Struct<Field>,
  name: NoInfer<Field>,
): number {
  const { type, offset } = fields[name];
  return type === "f64"
    ? memory.getFloat64(address + offset, LITTLE_ENDIAN)
    : memory.getInt32(address + offset, LITTLE_ENDIAN);
}
