import crc32 from "crc-32";
import { badOption } from "../errors.js";
import { ARRAY_TYPES, aligned, badModel, FIELDS, FORMAT_VERSION, MAGIC, PREFIX_LENGTH, unpack } from "./container.js";
import type { ModelData } from "./data.js";
import { checkModel } from "./schema.js";

const checksumOf = (bytes: Uint8Array): number => crc32.buf(bytes.subarray(FIELDS.checksum + 4));

/** A file takes the oldest format that can hold it, so that older releases open all that they can. */
const formatOf = ({ gate }: ModelData): number => (gate ? 2 : 1);

export function writeModel(model: ModelData): Uint8Array {
  const arrays: { bytes: Uint8Array; offset: number }[] = [];
  let size = 0;
  const json = JSON.stringify(model, (_, value) => {
    const type = Object.entries(ARRAY_TYPES).find(([, Type]) => value instanceof Type)?.[0];
    if (!type) return value;
    const offset = size;
    arrays.push({ bytes: new Uint8Array(value.buffer, value.byteOffset, value.byteLength), offset });
    size += aligned(value.byteLength);
    return { $array: type, offset, length: value.length };
  });
  const header = new TextEncoder().encode(json);
  const arraysStart = aligned(PREFIX_LENGTH + header.length);
  const file = new Uint8Array(arraysStart + size);
  const view = new DataView(file.buffer);
  file.set(new TextEncoder().encode(MAGIC));
  view.setUint32(FIELDS.version, formatOf(model), true);
  view.setUint32(FIELDS.fileLength, file.length, true);
  view.setUint32(FIELDS.headerLength, header.length, true);
  file.set(header, PREFIX_LENGTH);
  for (const { bytes, offset } of arrays) file.set(bytes, arraysStart + offset);
  view.setInt32(FIELDS.checksum, checksumOf(file), true);
  return file;
}

/** Reads a model file from any source, and checks it throughout. */
export function readModel(source: Uint8Array | ArrayBuffer, kind?: ModelData["kind"]): ModelData {
  if (!ArrayBuffer.isView(source) && !(source instanceof ArrayBuffer))
    throw badOption("pass the model file's bytes, as a Uint8Array or an ArrayBuffer");
  // The copy is ours, so the caller may reuse its bytes.
  const file = source instanceof ArrayBuffer ? new Uint8Array(source.slice(0)) : new Uint8Array(source);
  if (String.fromCharCode(...file.subarray(0, MAGIC.length)) !== MAGIC)
    throw badModel("this is not an endmark model; make one with `endmark train`");
  const cutOff = badModel(`the model file is cut off after ${file.length} bytes; copy or train it again`);
  if (file.length < PREFIX_LENGTH) throw cutOff;
  const view = new DataView(file.buffer);
  const version = view.getUint32(FIELDS.version, true);
  if (version > FORMAT_VERSION)
    throw badModel(
      `the model has format ${version}, newer than this release reads (${FORMAT_VERSION}); upgrade endmark`,
    );
  const length = view.getUint32(FIELDS.fileLength, true);
  if (file.length < length) throw cutOff;
  if (version === 0 || file.length > length || view.getInt32(FIELDS.checksum, true) !== checksumOf(file)) {
    throw badModel("the model file was altered or damaged: its checksum does not match; copy or train it again");
  }
  let model: ModelData;
  try {
    model = checkModel(unpack(file));
  } catch (error) {
    throw badModel(
      `the model file is not valid (${(error as Error).message.split("\n")[0].slice(0, 120)}); train it again`,
    );
  }
  if (kind && model.kind !== kind) throw badModel(`this is a ${model.kind} model, and a ${kind} model is needed`);
  return model;
}
