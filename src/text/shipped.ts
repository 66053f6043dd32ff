import { unpack } from "../model/container.js";
import type { ModelData } from "../model/data.js";
import { textModelBytes } from "../model/text-bytes.js";
import { Cascade } from "./cascade.js";

let cascade: Cascade | undefined;

/** The model inside the package. The tests check its file, so start-up need not. */
export function shippedCascade(): Cascade {
  cascade ??= new Cascade(unpack(textModelBytes()) as ModelData);
  return cascade;
}
