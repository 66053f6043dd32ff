import { ATOMS_AT, CODES_AT, INFOS_AT, KINDS_AT } from "../../src/generated/scanner-memory";
import {
  BREAK,
  CLASS_MASK,
  CLOSE_QUOTE,
  DOT,
  FOLDED_SHIFT,
  HAN,
  PHRASAL,
  QUOTE,
  SPACE,
  STOP,
} from "../../src/text/kernel/classes";
import { Code } from "./codes";
import { infoOf } from "./host";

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
  return info & CLASS_MASK;
}

export function classify(length: i32): void {
  let at = 0;
  while (at < length) {
    // With no call in it, this loop keeps all that it needs in registers.
    for (; at + 4 <= length; at += 4) {
      const a = infos[codes[at]] & CLASS_MASK;
      const b = infos[codes[at + 1]] & CLASS_MASK;
      const c = infos[codes[at + 2]] & CLASS_MASK;
      const d = infos[codes[at + 3]] & CLASS_MASK;
      if (a * b * c * d === 0) break;
      store<i32>(at, a | (b << 8) | (c << 16) | (d << 24), KINDS_AT, 1);
    }
    if (at === length) return;
    const known = infos[codes[at]] & CLASS_MASK;
    kinds[at] = known === 0 ? askHost(at, length) : known;
    at++;
  }
}

/** How many line breaks the white space at `at` adds: none for the second half of CRLF, two for a paragraph separator. */
export function breaksAt(at: i32): i32 {
  if (kinds[at] !== BREAK) return 0;
  if (codes[at] === Code.paragraphSeparator) return 2;
  return codes[at] === Code.lineFeed && at > 0 && codes[at - 1] === Code.carriageReturn ? 0 : 1;
}
