// The scanner of written text, in AssemblyScript: it finds the gaps where a sentence might end, reads their atoms,
// and runs a model's linear stages. src/text/kernel/scanner-kernel.ts is its other side.
import "../generated/size-checks";

export { classify } from "./classify";
export { useLexicon } from "./lexicon";
export { begin, scan, usePages } from "./scan";
export { useGate } from "./skip";
export { hashWord, wordEnd } from "./tokens";
export { read } from "./wide";
