import { createHash } from "node:crypto";

/** SHA-256 over the training documents, for a model's record of what it learnt from. */
export function fingerprint(documents: Iterable<unknown>): string {
  const hash = createHash("sha256");
  for (const document of documents) hash.update(`${JSON.stringify(document)}\n`);
  return hash.digest("hex");
}
