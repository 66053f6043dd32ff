// SIMD kernels of the sequence network, in AssemblyScript.

export { adam } from "./adam";
export { addEmbedding } from "./embed";
export { multiply, packColumns, packRows } from "./products";
export { stepBackward, stepForward } from "./steps";
