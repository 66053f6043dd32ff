import { ATOMS_AT, CODES_AT, INFOS_AT, KINDS_AT } from "../../src/generated/scanner-memory";
import { BREAK, CLOSE_QUOTE, DIGIT, DOT, HAN, PHRASAL, QUOTE, SPACE, STOP } from "../../src/text/kernel/classes";
import { Code } from "./codes";
import { LANES, nonLettersFrom } from "./vectors";

/** An array at a fixed address, with no bounds checks. */
@unmanaged
export class Region<T> {
  @inline
  @operator("[]")
  get(index: i32): i32 {
    return <i32>load<T>(changetype<usize>(this) + ((<usize>index) << alignof<T>()));
  }

  @inline
  @operator("[]=")
  set(index: i32, value: i32): void {
    store<T>(changetype<usize>(this) + ((<usize>index) << alignof<T>()), <T>value);
  }
}

export const atoms = changetype<Region<i32>>(ATOMS_AT);
/** The stretch of text being scanned, and each character's class. */
export const codes = changetype<Region<u16>>(CODES_AT);
export const kinds = changetype<Region<u8>>(KINDS_AT);
/** By UTF-16 unit, once it has been seen. */
export const infos = changetype<Region<i32>>(INFOS_AT);

export function isWordClass(kind: i32): bool {
  return kind <= PHRASAL;
}

export function isUnspaced(kind: i32): bool {
  return <u32>(kind - HAN) <= <u32>(PHRASAL - HAN);
}

export function isWhite(kind: i32): bool {
  return <u32>(kind - SPACE) <= <u32>(BREAK - SPACE);
}

export function isTerminal(kind: i32): bool {
  return <u32>(kind - DOT) <= <u32>(STOP - DOT);
}

export function isQuote(kind: i32): bool {
  return kind >= QUOTE && kind <= CLOSE_QUOTE;
}

export function isHighSurrogate(code: i32): bool {
  return (code & 0xfc00) === 0xd800;
}

/** Where the letters and digits of spaced scripts that start at `from` end. It is `limit` at the latest. */
export function lettersEnd(from: i32, limit: i32): i32 {
  let at = from;
  if (ASC_FEATURE_SIMD) {
    for (; at < limit; at += LANES) {
      const others = nonLettersFrom(at);
      if (others !== 0) return min(limit, at + ctz(others));
    }
    return limit;
  }
  while (at < limit && kinds[at] <= DIGIT) at++;
  return at;
}

/** Where those that end at `to` start. It is `floor` at the earliest. */
export function lettersStart(to: i32, floor: i32): i32 {
  let at = to;
  if (ASC_FEATURE_SIMD) {
    for (; at > floor; at -= LANES) {
      const others = nonLettersFrom(at - LANES);
      if (others !== 0) return max(floor, at - clz(others << LANES));
    }
    return floor;
  }
  while (at > floor && kinds[at - 1] <= DIGIT) at--;
  return at;
}

/** How many line breaks the white space at `at` adds: none for the second half of CRLF, two for a paragraph separator. */
export function breaksAt(at: i32): i32 {
  if (kinds[at] !== BREAK) return 0;
  if (codes[at] === Code.paragraphSeparator) return 2;
  return codes[at] === Code.lineFeed && at > 0 && codes[at - 1] === Code.carriageReturn ? 0 : 1;
}
