export { inflateRawSync as inflate } from "node:zlib";
