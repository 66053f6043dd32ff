import { EndmarkError } from "../errors.js";

// A model file: a fixed prefix, a JSON header, then the arrays that the header points to.

export const MAGIC = "ENDMARK\n";
/** The newest format that this release reads. */
export const FORMAT_VERSION = 2;
/** Byte offsets of the prefix's little-endian 32-bit fields. The checksum covers all that follows it. */
export const FIELDS = { version: 8, fileLength: 12, checksum: 16, headerLength: 20 } as const;
export const PREFIX_LENGTH = 24;

export const ARRAY_TYPES = { int8: Int8Array, int16: Int16Array, int32: Int32Array, float32: Float32Array } as const;

export const aligned = (length: number): number => Math.ceil(length / 4) * 4;

export const badModel = (cause: string): EndmarkError => new EndmarkError("BAD_MODEL", cause);

/** Returns the header with views of the file's arrays in place. It trusts the prefix; `readModel` checks that first. */
export function unpack(file: Uint8Array): unknown {
  const bytes = file.byteOffset % 4 === 0 ? file : new Uint8Array(file);
  const headerEnd = PREFIX_LENGTH + new DataView(bytes.buffer, bytes.byteOffset).getUint32(FIELDS.headerLength, true);
  return JSON.parse(new TextDecoder().decode(bytes.subarray(PREFIX_LENGTH, headerEnd)), (_, value) => {
    if (typeof value?.$array !== "string") return value;
    const Type = ARRAY_TYPES[value.$array as keyof typeof ARRAY_TYPES];
    const start = aligned(headerEnd) + value.offset;
    if (!(value.offset >= 0 && start + value.length * Type.BYTES_PER_ELEMENT <= bytes.length))
      throw new RangeError("an array lies outside the file");
    return new Type(bytes.buffer as ArrayBuffer, bytes.byteOffset + start, value.length);
  });
}
