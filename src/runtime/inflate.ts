// Node's build has inflate-node.ts instead.
export { inflateSync as inflate } from "fflate/browser";
