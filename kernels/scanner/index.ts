// The scanner of written text, in AssemblyScript: it finds the gaps where a sentence might end, reads their atoms,
// and runs a model's linear stages. src/text/kernel/scanner-kernel.ts is its other side.
import "../generated/size-checks";

export { readFar } from "./gap";
export { useLexicon } from "./lexicon";
export { scan } from "./scan";
export { useStages } from "./stages";
export { hashWord, wordEnd } from "./tokens";
export { classify } from "./window";
