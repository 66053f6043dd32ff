import { readFileSync } from "node:fs";

/** The weights in a LIBLINEAR model file, turned to favour label 1. The bias is last. */
export function liblinearWeights(path) {
  const [header, body] = readFileSync(path, "utf8").split("\nw\n");
  const sign = /^label 1/m.test(header) ? 1 : -1;
  return body
    .trim()
    .split("\n")
    .map((weight) => sign * Number(weight));
}
