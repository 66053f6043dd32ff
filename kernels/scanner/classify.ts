import { ASCII_AT, CODES_AT, KINDS_AT } from "../../src/generated/scanner-memory";
import { CLASS_MASK, FOLDED_SHIFT } from "../../src/text/kernel/classes";
import { Block } from "./codes";
import { infoOf } from "./host";
import { LANES, lookUpRow } from "./vectors";
import { codes, infos, isHighSurrogate, kinds, Region } from "./window";

// Gives each character of the window its class.

/** The class of each ASCII character, once it has been seen. */
const asciiClasses = changetype<Region<u8>>(ASCII_AT);

function isLowSurrogate(code: i32): bool {
  return (code & 0xfc00) === 0xdc00;
}

function codePointOf(high: i32, low: i32): i32 {
  return 0x10000 + ((high & 0x3ff) << 10) + (low & 0x3ff);
}

/** Asks JavaScript about a character that has not been seen before, and returns its class. */
function askHost(at: i32, length: i32): i32 {
  const code = codes[at];
  const isPair = isHighSurrogate(code) && at + 1 < length && isLowSurrogate(codes[at + 1]);
  const info = infoOf(isPair ? codePointOf(code, codes[at + 1]) : code);
  // The class of half a pair depends on the other half, so it is not kept.
  infos[code] = isHighSurrogate(code) ? code << FOLDED_SHIFT : info;
  if (code < Block.pastAscii) asciiClasses[code] = info & CLASS_MASK;
  return info & CLASS_MASK;
}

function classifyOneByOne(from: i32, to: i32, length: i32): void {
  for (let at = from; at < to; at++) {
    const known = infos[codes[at]] & CLASS_MASK;
    kinds[at] = known === 0 ? askHost(at, length) : known;
  }
}

function classifyAscii(characters: v128): v128 {
  const low = v128.or(
    v128.or(lookUpRow(ASCII_AT, 0, characters), lookUpRow(ASCII_AT, 1, characters)),
    v128.or(lookUpRow(ASCII_AT, 2, characters), lookUpRow(ASCII_AT, 3, characters)),
  );
  const high = v128.or(
    v128.or(lookUpRow(ASCII_AT, 4, characters), lookUpRow(ASCII_AT, 5, characters)),
    v128.or(lookUpRow(ASCII_AT, 6, characters), lookUpRow(ASCII_AT, 7, characters)),
  );
  return v128.or(low, high);
}

/** The lowest bytes of four characters' infos. */
function fourInfos(at: i32): i32 {
  return (
    (infos[codes[at]] & 0xff) |
    ((infos[codes[at + 1]] & 0xff) << 8) |
    ((infos[codes[at + 2]] & 0xff) << 16) |
    (infos[codes[at + 3]] << 24)
  );
}

/**
 * Stops at sixteen characters of which one is new, and returns where they start. With no call in it, this loop keeps
 * all that it needs in registers.
 */
function classifyKnown(from: i32, length: i32): i32 {
  let at = from;
  for (; at < length; at += LANES) {
    const first = v128.load(2 * at, CODES_AT);
    const second = v128.load(2 * at + LANES, CODES_AT);
    const isAscii = !v128.any_true(v128.and(v128.or(first, second), i16x8.splat(<i16>-Block.pastAscii)));
    const classes = isAscii
      ? classifyAscii(i8x16.narrow_i16x8_u(first, second))
      : v128.and(
          i32x4(fourInfos(at), fourInfos(at + 4), fourInfos(at + 8), fourInfos(at + 12)),
          i8x16.splat(<i8>CLASS_MASK),
        );
    v128.store(at, classes, KINDS_AT);
    if (i8x16.all_true(classes)) continue;
    if (at + ctz(i8x16.bitmask(i8x16.eq(classes, i8x16.splat(0)))) < length) break;
  }
  return at;
}

export function classify(length: i32): void {
  if (ASC_FEATURE_SIMD) {
    for (let at = classifyKnown(0, length); at < length; at = classifyKnown(at + LANES, length))
      classifyOneByOne(at, min(length, at + LANES), length);
  } else classifyOneByOne(0, length, length);
}
